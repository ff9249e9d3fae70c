// The chapter's example: the scene of lessons/your_scene, a red pane, and lesson 14's technique.
#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>

#include "lessons/14_coloured_shadows/coloured_shadows.h"
#include "lessons/your_scene/scene.h"

namespace {

ShadowMap map;
bool shadowsOn = true;
bool glassOn = true;
bool projectorOn = false;

void drawGlass() {
  if (!glassOn) return;
  glPushMatrix();
  glTranslatef(2.5f, 1.5f, 4.5f);
  glColor3f(1, 0.2f, 0.2f);
  glRectf(-1, -1, 1, 1);
  glPopMatrix();
}

void placeLight() {
  const glm::vec4 sun(-2, 3, 2, 0);
  const glm::vec4 projector(0, 1.5f, 3.5f, 1);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(projectorOn ? projector : sun));
  map.isLitOutside = !projectorOn;
  if (projectorOn) {
    aimProjector(map, projector, {-4, 1.5f, 3.5f}, 80, 20);
  } else {
    aimSun(map, sun, {{0, 2.5f, 0}, 7}, 20);
  }
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const auto opaque = [seconds] {
    drawCasters(seconds);
    drawGround();
  };

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  placeLight();
  if (shadowsOn) {
    captureMap(map, opaque);
    captureFilter(map, drawGlass);
    drawDimPass(opaque);
    addLitPass(map, opaque);
  } else {
    opaque();
  }
  multiplyByGlass(drawGlass);
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(width) / std::max(height, 1), 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 27 || key == 'q') std::exit(EXIT_SUCCESS);  // 27 is Esc
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'g') glassOn = !glassOn;
  if (key == 'p') projectorOn = !projectorOn;
}

void tick(int) {
  glutPostRedisplay();
  glutTimerFunc(16, tick, 0);
}

void initLighting() {
  const GLfloat sky[] = {0.3f, 0.32f, 0.4f, 1};
  const GLfloat lamp[] = {0.7f, 0.68f, 0.6f, 1};
  glClearColor(0.62f, 0.76f, 0.9f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, sky);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, lamp);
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
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("A red pane");
  glewInit();
  map = makeShadowMap(2048);
  initLighting();
  initScene();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
