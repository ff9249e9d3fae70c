// Somebody else's program, with nothing of lesson 09 but its technique: a pyramid of triangles,
// wound both ways, under a five-sided roof.
// Keys: `s` shadows, `p` the sun, `e` an eye under the roof, `x` awkward state for the counting.
#include <GL/glew.h>
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/09_shadow_volumes/shadow_volumes.h"

namespace {

const Casters kCasters = {
    {{{-1, 0, 1}, {1, 0, 1}, {0, 1.5f, 0}}},
    {{{1, 0, -1}, {1, 0, 1}, {0, 1.5f, 0}}},
    {{{1, 0, -1}, {-1, 0, -1}, {0, 1.5f, 0}}},
    {{{-1, 0, 1}, {-1, 0, -1}, {0, 1.5f, 0}}},
    {{{0, 3, 0}, {0, 3, 2}, {1, 3, 3}, {2, 3, 2}, {2, 3, 0}}},
};

glm::vec4 light(1, 6, 2, 1);
glm::vec3 wantedEye(3, 4, 6);
bool shadowsOn = true;

void drawScene() {
  glNormal3f(0, 1, 0);
  glColor3f(0.9f, 0.5f, 0.3f);
  for (const CasterPolygon& polygon : kCasters) {
    glBegin(GL_TRIANGLE_FAN);
    for (const glm::vec3& corner : polygon.corners) glVertex3fv(glm::value_ptr(corner));
    glEnd();
  }
  glColor3f(0.8f, 0.8f, 0.8f);
  glBegin(GL_TRIANGLE_FAN);
  glVertex3f(-5, 0, -5);
  glVertex3f(-5, 0, 5);
  glVertex3f(5, 0, 5);
  glVertex3f(5, 0, -5);
  glEnd();
}

void display() {
  const Volumes volumes = shadowVolumes(kCasters, light);
  const glm::vec3 eye = nudgedClear(volumes, wantedEye);

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(eye.x, eye.y, eye.z, 0, 0, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  if (shadowsOn) {
    drawWithShadowVolumes(volumes, eye, drawScene);
  } else {
    drawScene();
  }
  glutSwapBuffers();
}

// None of this changes the scene's own picture.
void leaveAwkwardState() {
  glFrontFace(GL_CW);
  glCullFace(GL_FRONT_AND_BACK);
  glDepthFunc(GL_LEQUAL);
  glStencilMask(0);
  glStencilOp(GL_INVERT, GL_INVERT, GL_INVERT);
  glClearStencil(7);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'p') light.w = 0;
  if (key == 'e') wantedEye = {1.2f, 2, 2.2f};
  if (key == 'x') leaveAwkwardState();
  glutPostRedisplay();
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(400, 300);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("pyramid");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glMatrixMode(GL_PROJECTION);
  gluPerspective(60, 4.0 / 3, 0.5, 50);
  glMatrixMode(GL_MODELVIEW);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
