#include "scene.h"

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/texture.h"

namespace {

const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kDiffuse(0.92f, 0.85f, 0.70f, 1);
constexpr float kTextureRepeat = 2;  // in world units

GLuint tiles = 0;
GLuint ring = 0;
GLuint cube = 0;

glm::mat4 place(glm::vec3 centre, glm::vec3 size, float angle = 0, glm::vec3 axis = {0, 1, 0}) {
  return glm::scale(glm::rotate(glm::translate(glm::mat4(1), centre), angle, axis), size);
}

void drawPlaced(GLuint shape, const glm::mat4& placement, const glm::vec3& colour) {
  glColor3fv(glm::value_ptr(colour));
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(placement));
  glCallList(shape);
  glPopMatrix();
}

void drawCells(const Receiver& receiver, glm::vec2 size, glm::ivec2 cells) {
  for (int row = 0; row < cells.y; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = 0; column <= cells.x; ++column) {
      for (const int edge : {row + 1, row}) {
        const glm::vec2 at = glm::vec2(column, edge) / glm::vec2(cells);
        const glm::vec3 point = receiver.corner + at.s * receiver.across + at.t * receiver.along;
        glTexCoord2fv(glm::value_ptr(at * size / kTextureRepeat));
        glVertex3fv(glm::value_ptr(point));
      }
    }
    glEnd();
  }
}

}  // namespace

glm::vec4 planeOf(const Receiver& receiver) {
  const glm::vec3 normal = glm::normalize(glm::cross(receiver.across, receiver.along));
  return {normal, -glm::dot(normal, receiver.corner)};
}

std::vector<Box> boxesAt(float phase) {
  const glm::vec3 red(0.85f, 0.36f, 0.25f);
  const glm::vec3 blue(0.25f, 0.55f, 0.85f);
  const glm::vec3 green(0.3f, 0.68f, 0.48f);
  const glm::vec3 cubeCentre(-0.6f, 1.1f + 0.25f * glm::sin(2 * phase), 3.2f);
  const glm::vec3 postHinge(0.5f, 0, -0.866f);
  return {{place({-3.7f, 1, 0.2f}, {0.5f, 2, 0.6f}), red},
          {place({-2.1f, 1, 0.2f}, {0.5f, 2, 0.6f}), red},
          {place({-2.9f, 2.2f, 0.2f}, {2.6f, 0.4f, 0.8f}), red},
          {place(cubeCentre, glm::vec3(0.9f), phase, {1, 2, 0.5f}), blue},
          {place({2.3f, 0.1f, 1.8f}, {0.7f, 2.8f, 0.7f}, glm::radians(30.f), postHinge), green}};
}

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  tiles = texture::load("tiles.png");

  ring = glGenLists(1);
  glNewList(ring, GL_COMPILE);
  glutSolidTorus(0.22, 0.95, 10, 28);
  glEndList();

  cube = glGenLists(1);
  glNewList(cube, GL_COMPILE);
  glutSolidCube(1);
  glEndList();
}

void drawCasters(float phase) {
  for (const Box& box : boxesAt(phase)) drawPlaced(cube, box.placement, box.colour);
  drawPlaced(ring, place({0.9f, 2.2f, -0.2f}, glm::vec3(1), phase - 0.9f), {0.95f, 0.72f, 0.2f});
}

// GL lights vertices only, so a lamp's pool of light shows only on a receiver cut into cells. The
// sun gives it all one shade, which is quicker to fill.
void drawReceiver(const Receiver& receiver, const glm::vec4& light) {
  const bool isLamp = light.w != 0;
  const glm::vec2 size(glm::length(receiver.across), glm::length(receiver.along));
  glPushAttrib(GL_ENABLE_BIT);
  glShadeModel(isLamp ? GL_SMOOTH : GL_FLAT);
  if (receiver.isTiled) glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, tiles);
  glColor3fv(glm::value_ptr(receiver.colour));
  glNormal3fv(glm::value_ptr(planeOf(receiver)));
  drawCells(receiver, size, isLamp ? glm::ceil(size) : glm::vec2(1));
  glShadeModel(GL_SMOOTH);
  glPopAttrib();
}
