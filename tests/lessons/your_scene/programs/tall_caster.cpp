// Lessons 03's and 04's techniques in a world of large units, seen from above without perspective.
// The ground has an alpha of 0, and the caster switches the depth test on. `b` changes technique.
#include <GL/glew.h>
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/03_planar_shadow/planar_shadow.h"
#include "lessons/04_soft_shadow/soft_shadow.h"
#include "tests/lessons/level_square.h"

namespace {

Mask mask;
bool isSoft = false;

void drawGround() {
  glColor4f(1, 1, 1, 0);
  drawSquare({0, 0, 0}, 1000);
}

void drawCaster() {
  glEnable(GL_DEPTH_TEST);
  drawSquare({-400, 500, 0}, 100);
}

void display() {
  const glm::vec4 lamp(-800, 1000, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(0, 0, 0, 0, -1, 0, 0, 0, -1);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(lamp));
  if (isSoft) {
    drawWithSoftShadow(mask, samplePanel(lamp, 50, 3), drawGround, drawCaster);
  } else {
    drawWithPlanarShadow({0, 1, 0, 0}, lamp, drawGround, drawCaster);
  }
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 'b') isSoft = !isSoft;
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(200, 200);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("A tall caster");
  glewInit();
  mask = makeMask({{-1000, 0, 1000}, {2000, 0, 0}, {0, 0, -2000}}, 128);
  glMatrixMode(GL_PROJECTION);
  glOrtho(-1000, 1000, -1000, 1000, -1000, 1000);
  glMatrixMode(GL_MODELVIEW);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
