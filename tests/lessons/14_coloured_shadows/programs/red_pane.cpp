// The chapter's example: the scene of lessons/your_scene, a red pane, and lesson 14's technique.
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

coloured_shadows::Maps maps;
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

struct Light {
  glm::vec4 position;
  coloured_shadows::Sphere bounds;
  float beamLength;
};
const Light kSun{{-2, 3, 2, 0}, {{0, 2.5f, 0}, 7}, 0};
const Light kProjector{{0, 1.5f, 3.5f, 1}, {{-1, 1.5f, 3.5f}, 0.64f}, 20};

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const Light& light = projectorOn ? kProjector : kSun;
  const auto opaque = [seconds] {
    drawCasters(seconds);
    drawGround();
  };

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light.position));
  maps.beamLength = light.beamLength;
  if (shadowsOn) {
    coloured_shadows::draw(maps, light.bounds, opaque, drawGlass);
  } else {
    opaque();
    coloured_shadows::multiplyByGlass(drawGlass);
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
  if (key == 'g') glassOn = !glassOn;
  if (key == 'p') projectorOn = !projectorOn;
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
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("A red pane");
  initLighting();
  initScene();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
