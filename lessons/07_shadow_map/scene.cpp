#include "scene.h"

#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cstddef>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/texture.h"

namespace {

const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kDiffuse(0.92f, 0.85f, 0.70f, 1);
constexpr int kColumns = 6;
constexpr int kRoundSides = 24;

GLuint tiles = 0;
GLuint floorShape = 0;
GLuint steps = 0;
GLuint colonnade = 0;
GLuint ring = 0;
GLuint cube = 0;

glm::mat4 place(glm::vec3 position, float angle = 0, glm::vec3 axis = {0, 1, 0}) {
  return glm::rotate(glm::translate(glm::mat4(1), position), angle, axis);
}

// Turns (radius, height) round the y axis, by `step` of the `count` steps in a whole turn.
glm::vec3 spin(glm::vec2 point, int step, int count) {
  const float angle = glm::two_pi<float>() * (step % count) / count;
  return {point.x * glm::sin(angle), point.y, point.x * glm::cos(angle)};
}

// A lathe. The outline goes up the outside of a solid, and each segment sweeps a band.
void drawTurned(const std::vector<glm::vec2>& outline, int sides) {
  for (std::size_t band = 0; band + 1 < outline.size(); ++band) {
    const glm::vec2 along = glm::normalize(outline[band + 1] - outline[band]);
    glBegin(GL_TRIANGLE_STRIP);
    for (int side = 0; side <= sides; ++side) {
      glNormal3fv(glm::value_ptr(spin({along.y, -along.x}, side, sides)));
      glVertex3fv(glm::value_ptr(spin(outline[band + 1], side, sides)));
      glVertex3fv(glm::value_ptr(spin(outline[band], side, sides)));
    }
    glEnd();
  }
}

void drawSteps() {
  drawTurned({{2.9f, 0}, {2.9f, 0.2f}, {2.5f, 0.2f}, {2.5f, 0.4f}, {0, 0.4f}}, kRoundSides);
}

void drawColonnade() {
  for (int column = 0; column < kColumns; ++column) {
    glPushMatrix();
    glMultMatrixf(glm::value_ptr(place(spin({2.05f, 0}, 2 * column + 1, 2 * kColumns))));
    drawTurned({{0.2f, 0.4f}, {0.16f, 2.75f}}, 12);
    glPopMatrix();
  }
  drawTurned({{1.8f, 2.75f}, {2.3f, 2.75f}, {2.3f, 3}, {1.8f, 3}, {1.8f, 2.75f}}, kRoundSides);
}

// GL lights vertices only, so the lamp's pool of light shows only on a floor cut into cells.
void drawFloor() {
  constexpr int kHalfCells = 6;
  constexpr float kCellSize = 2;
  glNormal3f(0, 1, 0);
  for (int row = -kHalfCells; row < kHalfCells; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = -kHalfCells; column <= kHalfCells; ++column) {
      for (const int edge : {row, row + 1}) {
        glTexCoord2i(column, edge);
        glVertex3f(kCellSize * column, 0, kCellSize * edge);
      }
    }
    glEnd();
  }
}

GLuint compile(void (*draw)()) {
  const GLuint list = glGenLists(1);
  glNewList(list, GL_COMPILE);
  draw();
  glEndList();
  return list;
}

}  // namespace

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  tiles = texture::load("tiles.png");
  floorShape = compile(drawFloor);
  steps = compile(drawSteps);
  colonnade = compile(drawColonnade);
  ring = compile([] { glutSolidTorus(0.16, 0.9, 8, kRoundSides); });
  cube = compile([] { glutSolidCube(0.66); });
}

std::vector<Part> castersAt(float phase) {
  const glm::vec3 middle(0, 1.6f, 0);
  const glm::mat4 temple = place({0, 0, 0}, phase / kColumns);
  return {{colonnade, temple, {0.85f, 0.36f, 0.25f}},
          {ring, place(middle, phase - 1.3f), {0.95f, 0.72f, 0.2f}},
          {cube, place(middle, -2 * phase, {1, 2, 0.5f}), {0.25f, 0.55f, 0.85f}},
          {steps, temple, {0.72f, 0.74f, 0.70f}}};
}

// The floor comes last, so that it fails the depth test behind the casters.
std::vector<Part> sceneAt(float phase) {
  std::vector<Part> parts = castersAt(phase);
  parts.push_back({floorShape, glm::mat4(1), {1, 1, 1}, tiles});
  return parts;
}

// No part's back can be seen, from the eye or from the light.
void drawPart(const Part& part) {
  glEnable(GL_CULL_FACE);
  if (part.texture != 0) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, part.texture);
  }
  glColor3fv(glm::value_ptr(part.colour));
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(part.placement));
  glCallList(part.shape);
  glPopMatrix();
  if (part.texture != 0) glDisable(GL_TEXTURE_2D);
  glDisable(GL_CULL_FACE);
}

void drawParts(const std::vector<Part>& parts) {
  for (const Part& part : parts) drawPart(part);
}
