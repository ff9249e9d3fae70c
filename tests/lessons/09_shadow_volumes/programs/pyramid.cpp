// Somebody else's program, with nothing of lesson 09 but its technique: a pyramid of triangles,
// wound both ways, under a five-sided roof.
// Keys: `s` shadows, `p` the sun, `e` an eye under the roof, `o` an eye on a volume's side, `x`
// awkward state for the counting, `m` a mirrored camera, `c` a clip plane, `r` drawing code that
// reloads the camera, `t` a floor of many quads, `i` a parallel projection.
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/09_shadow_volumes/shadow_volumes.h"

namespace {

const shadow_volumes::Casters kCasters = {
    {{{-1, 0, 1}, {1, 0, 1}, {0, 1.5f, 0}}},
    {{{1, 0, -1}, {1, 0, 1}, {0, 1.5f, 0}}},
    {{{1, 0, -1}, {-1, 0, -1}, {0, 1.5f, 0}}},
    {{{-1, 0, 1}, {-1, 0, -1}, {0, 1.5f, 0}}},
    {{{0, 3, 0}, {0, 3, 2}, {1, 3, 3}, {2, 3, 2}, {2, 3, 0}}},
};

glm::vec4 light(1, 6, 2, 1);
glm::vec3 eye(3, 4, 6);
float mirror = 1;
int tiles = 1;
bool reloadsCamera = false;
bool shadowsOn = true;

void placeCamera() {
  glLoadIdentity();
  glScalef(mirror, 1, 1);
  gluLookAt(eye.x, eye.y, eye.z, 0, 0, 0, 0, 1, 0);
}

void drawFloor() {
  const float side = 20.f / tiles;
  for (int i = 0; i < tiles * tiles; ++i) {
    const glm::vec2 low = side * glm::vec2(i / tiles, i % tiles) - 10.f;
    glBegin(GL_QUADS);
    glVertex3f(low.x, 0, low.y);
    glVertex3f(low.x, 0, low.y + side);
    glVertex3f(low.x + side, 0, low.y + side);
    glVertex3f(low.x + side, 0, low.y);
    glEnd();
  }
}

void drawScene() {
  if (reloadsCamera) placeCamera();
  glNormal3f(0, 1, 0);
  glColor3f(0.9f, 0.5f, 0.3f);
  for (const auto& polygon : kCasters) {
    glBegin(GL_TRIANGLE_FAN);
    for (const glm::vec3& corner : polygon.corners) glVertex3fv(glm::value_ptr(corner));
    glEnd();
  }
  glColor3f(0.8f, 0.8f, 0.8f);
  drawFloor();
  if (reloadsCamera) glTranslatef(1, 0, 0);
}

void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  placeCamera();
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  if (shadowsOn) {
    shadow_volumes::draw(kCasters, drawScene);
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

// It cuts the sides of the roof's volume, but no caster.
void clipFloor() {
  const GLdouble plane[] = {1, 0, 0, 1.001};
  placeCamera();
  glClipPlane(GL_CLIP_PLANE0, plane);
  glEnable(GL_CLIP_PLANE0);
}

void lookInParallel() {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(-4, 4, -3, 3, 1, 20);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'p') light.w = 0;
  if (key == 'e') eye = {1.2f, 2, 2.2f};
  if (key == 'o') eye = {2.5f, 1.5f, 1};  // in line with the lamp and the roof's edge
  if (key == 'm') mirror = -1;
  if (key == 'c') clipFloor();
  if (key == 'r') reloadsCamera = true;
  if (key == 't') tiles = 64;
  if (key == 'i') lookInParallel();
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
