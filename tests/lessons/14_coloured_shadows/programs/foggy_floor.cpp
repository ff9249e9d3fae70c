// Lesson 14's technique under state that its own scene never sets: fog, separate highlights, the
// alpha test, and glass that has an alpha. Three squares hang in a row over a floor.
#include <GL/glew.h>
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/14_coloured_shadows/coloured_shadows.h"
#include "tests/lessons/level_square.h"

namespace {

ShadowMap map;
bool shadowsOn = true;

void drawOpaque() {
  glEnable(GL_ALPHA_TEST);
  glColor3f(0.6f, 0.6f, 0.6f);
  drawSquare({0, 0, 0}, 8);
  drawSquare({-2, 2, 0}, 0.5f);
  glDisable(GL_ALPHA_TEST);
}

void drawGlass() {
  glColor4f(1, 0.2f, 0.2f, 0.4f);
  drawSquare({0, 2, 0}, 0.5f);
  glColor3f(1, 1, 1);
  drawSquare({2, 2, 0}, 0.5f);
}

void display() {
  const glm::vec4 sun(0, 1, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(0, 6, 8, 0, 0, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(sun));
  if (shadowsOn) {
    aimSun(map, sun, {glm::vec3(0), 4}, 10);
    captureMap(map, drawOpaque);
    captureFilter(map, drawGlass);
    drawDimPass(drawOpaque);
    addLitPass(map, drawOpaque);
    multiplyByGlass(drawGlass);
  } else {
    drawOpaque();
  }
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  glutPostRedisplay();
}

void initState() {
  const GLfloat grey[] = {0.2f, 0.2f, 0.2f, 1};
  glMatrixMode(GL_PROJECTION);
  gluPerspective(40, 4.0 / 3, 1, 100);
  glMatrixMode(GL_MODELVIEW);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glAlphaFunc(GL_GREATER, 0.5f);
  glMaterialfv(GL_FRONT, GL_SPECULAR, grey);
  glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
  glEnable(GL_FOG);
  glFogf(GL_FOG_DENSITY, 0.06f);
  glFogfv(GL_FOG_COLOR, grey);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("A foggy floor");
  glewInit();
  map = makeShadowMap(512);
  initState();
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
