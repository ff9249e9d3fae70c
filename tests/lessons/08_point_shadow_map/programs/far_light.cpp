// Lesson 08's technique over the garden. `f` takes the lamp about three times as far off, and `p`
// changes it for the sun. It is placed before the camera, and its w is not 1.
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/08_point_shadow_map/point_shadow_map.h"
#include "lessons/your_scene/scene.h"

namespace {

point_shadow_map::PointShadowMap maps;
bool shadowsOn = true;
glm::vec4 light(-6, 10, -22, 2);

void display() {
  const auto casters = [] { drawCasters(0); };
  const auto scene = [] {
    drawCasters(0);
    drawGround();
  };
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  if (shadowsOn) {
    point_shadow_map::draw(maps, {{0, 2.5f, 0}, 4.8f}, casters, scene);
  } else {
    scene();
  }
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'f') light += glm::vec4(2 * light.x, 2 * light.y, 0, 0);
  if (key == 'p') light = {-1, 1, 0, 0};
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(480, 360);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("A far light");
  glMatrixMode(GL_PROJECTION);
  gluPerspective(40, 4.0 / 3, 1, 100);
  glMatrixMode(GL_MODELVIEW);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  initScene();
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
