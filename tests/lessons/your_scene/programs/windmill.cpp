// A windmill whose sails turn, each part with a mesh of its own. `m` mirrors the sails.
#include <GL/glut.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "lessons/10_robust_volumes/robust_volumes.h"

namespace {

constexpr float kReach = 10;
const glm::vec4 kGround(0, 1, 0, 0);
bool shadowsOn = true;
bool isMirrored = false;

void drawBox(const glm::vec3& centre, const glm::vec3& size) {
  glPushMatrix();
  glTranslatef(centre.x, centre.y, centre.z);
  glScalef(size.x, size.y, size.z);
  glutSolidCube(1);
  glPopMatrix();
}

void drawTower() {
  glColor3f(0.9f, 0.85f, 0.75f);
  drawBox({0, 2, 0}, {1, 4, 1});
}

// Round the origin.
void drawSails() {
  glColor3f(0.8f, 0.3f, 0.25f);
  drawBox({0, 0, 0}, {5, 0.9f, 0.1f});
  drawBox({0, 0, 0.15f}, {0.9f, 5, 0.1f});
}

void drawGround() {
  glColor3f(0.6f, 0.8f, 0.5f);
  drawBox({0, -0.5f, 0}, {16, 1, 16});
}

glm::mat4 sailsPlacement(float seconds) {
  const glm::mat4 hub = glm::translate(glm::mat4(1), glm::vec3(0, 3.2f, 0.7f));
  const glm::mat4 turned = glm::rotate(hub, seconds, glm::vec3(0, 0, 1));
  return glm::scale(turned, glm::vec3(isMirrored ? -1 : 1, 1, 1));
}

void drawScene(const glm::mat4& placement) {
  drawGround();
  drawTower();
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(placement));
  drawSails();
  glPopMatrix();
}

void drawWindmill(float seconds) {
  static const robust_volumes::Mesh tower = robust_volumes::captureMesh(drawTower, kReach);
  static const robust_volumes::Mesh sails = robust_volumes::captureMesh(drawSails, kReach);
  const glm::mat4 placement = sailsPlacement(seconds);
  const auto scene = [&] { drawScene(placement); };
  robust_volumes::draw({{tower}, {sails, placement}}, scene, kGround);
}

// The light is placed before the camera, so it is fixed to the eye.
void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const GLfloat light[] = {-6, 4, -2, 1};
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  glLightfv(GL_LIGHT0, GL_POSITION, light);
  gluLookAt(3, 8, 11, 1, 2, 0, 0, 1, 0);
  if (shadowsOn) {
    drawWindmill(seconds);
  } else {
    drawScene(sailsPlacement(seconds));
  }
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(width) / height, 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'm') isMirrored = !isMirrored;
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(640, 480);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("Windmill");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
