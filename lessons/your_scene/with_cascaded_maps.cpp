// Your scene, under a sun that circles it, with lesson 13's cascaded shadow maps.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>

#include "cascaded_maps.h"
#include "scene.h"

namespace {

const cascaded_maps::Sphere kCasterBounds{{0, 2.5f, 0}, 4.8f};
cascaded_maps::Cascades cascades{{6, 30, 2}};  // from 6 to 30 units away, in two slices
bool shadowsOn = true;

glm::vec4 lightAt(float seconds) {
  const float angle = 0.2f * seconds - 1.2f;
  return {8 * std::sin(angle), 9, 8 * std::cos(angle), 0};  // w = 0: the sun
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const glm::vec4 light = lightAt(seconds);
  const auto casters = [seconds] { drawCasters(seconds); };
  const auto scene = [&] {
    casters();
    drawGround();
  };

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  if (shadowsOn) {
    cascaded_maps::draw(cascades, kCasterBounds, casters, scene);
  } else {
    scene();
  }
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
}

void tick(int) {
  glutPostRedisplay();
  glutTimerFunc(16, tick, 0);
}

void initLighting() {
  const GLfloat sky[] = {0.4f, 0.42f, 0.52f, 1};
  const GLfloat lamp[] = {0.8f, 0.75f, 0.6f, 1};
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
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("Your scene");
  initLighting();
  initScene();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
