// Assignment 1: give the lawn its shadows, by flattening the casters onto it.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace {

using Lamp = std::array<GLfloat, 4>;  // x, y, z and w, in the world

bool shadowsOn = true;
float seconds = 0;  // read once a frame, so that every pass draws the same moment

Lamp lampNow() {
  const float angle = 0.8f * seconds - 1;
  return {7 * std::sin(angle), 8, 7 * std::cos(angle), 1};
}

// The lawn, in the plane y = 0.
void drawGround() {
  constexpr int kHalfWidth = 5;
  glColor3f(0.45f, 0.68f, 0.3f);
  glNormal3f(0, 1, 0);
  for (int x = -kHalfWidth; x < kHalfWidth; ++x) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int z = -kHalfWidth; z <= kHalfWidth; ++z) {
      glVertex3i(x + 1, 0, z);
      glVertex3i(x, 0, z);
    }
    glEnd();
  }
}

void drawTree() {
  glPushMatrix();
  glTranslatef(-2, 0, -1.5f);
  glRotatef(-90, 1, 0, 0);
  glColor3f(0.45f, 0.3f, 0.2f);
  glutSolidCone(0.3, 3, 16, 1);
  glTranslatef(0, 0, 2.6f);
  glColor3f(0.2f, 0.5f, 0.25f);
  glutSolidSphere(1.1, 32, 16);
  glPopMatrix();
}

void drawHoop() {
  glPushMatrix();
  glTranslatef(0.6f, 1.5f, -0.8f);
  glRotatef(40 * seconds, 0, 1, 0);
  glColor3f(0.9f, 0.35f, 0.2f);
  glutSolidTorus(0.22, 0.9, 12, 32);
  glPopMatrix();
}

void drawTeapot() {
  glPushMatrix();
  glTranslatef(2, 0.8f, 2);
  glColor3f(0.3f, 0.45f, 0.85f);
  glutSolidTeapot(0.9);
  glPopMatrix();
}

void drawCasters() {
  drawTree();
  drawHoop();
  drawTeapot();
}

void drawScene() {
  drawGround();
  drawCasters();
}

// YOUR WORK STARTS HERE.

// The buffers are clear, the modelview matrix is the camera's, and GL_LIGHT0 is at `lamp`.
void drawWithShadows([[maybe_unused]] const Lamp& lamp) { drawScene(); }

// YOUR WORK ENDS HERE.

void display() {
  seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const Lamp lamp = lampNow();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(2, 8, 12, 0, 0.3, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, lamp.data());
  if (shadowsOn) {
    drawWithShadows(lamp);
  } else {
    drawScene();
  }
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(42, double(width) / std::max(height, 1), 0.5, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's' || key == 'S') shadowsOn = !shadowsOn;
  if (key == 27 || key == 'q' || key == 'Q') std::exit(EXIT_SUCCESS);  // 27 is Esc
}

void tick(int) {
  glutPostRedisplay();
  glutTimerFunc(16, tick, 0);
}

void initLighting() {
  const GLfloat ambient[] = {0.4f, 0.42f, 0.52f, 1};
  const GLfloat diffuse[] = {0.8f, 0.75f, 0.6f, 1};
  glClearColor(0.62f, 0.76f, 0.9f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, diffuse);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("Flatten it yourself");
  initLighting();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
