// A second scene, unlike the garden: display lists, vertex arrays, GLU's quadrics, mirrored and
// half-buried parts, a single quad, culling of its own, and a ground of one untextured polygon.
#include <GL/glut.h>

#include <cmath>

#include "lessons/your_scene/scene.h"

namespace {

// The first colour drawn is also the last, which shows up a stale material after glPopAttrib.
const GLfloat kStone[] = {0.8f, 0.78f, 0.74f};

GLuint wheel = 0;
GLUquadric* quadric = nullptr;

void drawAwning() {
  static const GLfloat corners[][3] = {{-3, 3, 1}, {-1.2f, 3, 1}, {-1.2f, 4, -1}, {-3, 4, -1}};
  glColor3fv(kStone);
  glNormal3f(0, 0.894f, 0.447f);
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(3, GL_FLOAT, 0, corners);
  glDrawArrays(GL_QUADS, 0, 4);
  glDisableClientState(GL_VERTEX_ARRAY);
}

void drawChimney() {
  glPushMatrix();
  glTranslatef(-1.8f, -1, 2);
  glRotatef(-75, 1, 0, 0);
  glColor3f(0.7f, 0.4f, 0.8f);
  gluCylinder(quadric, 0.6, 0.35, 3, 24, 1);
  glPopMatrix();
}

void drawWheel(float seconds, float side) {
  glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT);
  glEnable(GL_CULL_FACE);
  glFrontFace(side > 0 ? GL_CCW : GL_CW);
  glPushMatrix();
  glTranslatef(1.6f, 1.6f, 0);
  glScalef(1, 1, side);
  glTranslatef(0, 0, 1.4f);
  glRotatef(40 * seconds, 0.3f, 1, 0.2f);
  glCallList(wheel);
  glPopMatrix();
  glPopAttrib();
}

}  // namespace

void initScene() {
  glEnable(GL_ALPHA_TEST);  // as programs do that have a cut-out somewhere
  glAlphaFunc(GL_GREATER, 0.5f);
  quadric = gluNewQuadric();
  wheel = glGenLists(1);
  glNewList(wheel, GL_COMPILE);
  glColor3f(0.2f, 0.7f, 0.7f);
  glutSolidTorus(0.25, 0.9, 16, 32);
  glColor3f(0.9f, 0.5f, 0.2f);
  glutSolidCube(0.6);
  glEndList();
}

void drawCasters(float seconds) {
  drawAwning();
  drawChimney();
  drawWheel(seconds, 1);
  drawWheel(seconds, -1);
}

void drawGround() {
  glColor3fv(kStone);
  glNormal3f(0, 1, 0);
  glBegin(GL_POLYGON);
  for (int i = 0; i < 6; ++i) glVertex3f(6 * std::sin(1.047f * i), 0, 6 * std::cos(1.047f * i));
  glEnd();
}
