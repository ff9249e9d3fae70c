#include "scene.h"

#include <GL/glew.h>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/texture.h"

namespace {

constexpr float kTurn = glm::two_pi<float>();
const glm::vec4 kAmbient(0.32f, 0.35f, 0.44f, 1);

GLuint tiles = 0;
GLuint floorCells = 0;

struct Shape {
  const char* name;
  glm::vec3 colour;
  glm::mat4 placement;
};

glm::mat4 place(glm::vec3 position, float angle = 0, glm::vec3 axis = {0, 1, 0}) {
  return glm::rotate(glm::translate(glm::mat4(1), position), angle, axis);
}

void addQuad(Quads& quads, const Shape& shape, std::array<glm::vec3, 4> corners) {
  for (glm::vec3& corner : corners) corner = shape.placement * glm::vec4(corner, 1);
  const glm::vec3 normal = glm::cross(corners[2] - corners[0], corners[3] - corners[1]);
  quads.push_back({corners, glm::normalize(normal), shape.colour, shape.name});
}

void addBox(Quads& quads, const Shape& shape, glm::vec3 low, glm::vec3 high) {
  // Bits 0, 1 and 2 of a corner's number choose between low and high for x, y and z.
  const glm::ivec4 faces[] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                              {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  const auto corner = [&](int n) { return glm::mix(low, high, glm::bvec3(n & 1, n & 2, n & 4)); };
  for (const glm::ivec4& face : faces) {
    addQuad(quads, shape, {corner(face[0]), corner(face[1]), corner(face[2]), corner(face[3])});
  }
}

void addRing(Quads& quads, const Shape& shape, int sides) {
  constexpr float kRadius = 0.9f;
  constexpr float kThickness = 0.26f;
  const int segments = 3 * sides;
  const auto corner = [&](int segment, int side) {
    const float round = kTurn * (segment % segments) / segments;
    const float over = kTurn * (side % sides) / sides;
    const float reach = kRadius + kThickness * glm::cos(over);
    return glm::vec3(reach * glm::cos(round), reach * glm::sin(round), kThickness * glm::sin(over));
  };
  for (int i = 0; i < segments; ++i) {
    for (int j = 0; j < sides; ++j) {
      addQuad(quads, shape,
              {corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)});
    }
  }
}

void addPanel(Quads& quads, const Shape& shape) {
  addQuad(quads, shape, {{{-1.1f, 0, 0}, {1.1f, 0, 0}, {1.1f, 2, 0}, {-1.1f, 2, 0}}});
  quads.back().isSheet = true;
}

// As triangles: given GL_QUADS, a driver may cut along either diagonal, and need not choose alike
// in two passes, whose depths would then differ.
void drawQuads(const Quads& quads) {
  glBegin(GL_TRIANGLES);
  for (const Quad& quad : quads) {
    glColor3fv(glm::value_ptr(quad.colour));
    glNormal3fv(glm::value_ptr(quad.normal));
    for (const int i : {0, 1, 2, 0, 2, 3}) glVertex3fv(glm::value_ptr(quad.corners[i]));
  }
  glEnd();
}

// GL lights vertices only, so a lamp's pool of light shows only on a floor cut into cells.
void drawFloorCells() {
  constexpr int kHalfSize = 7;
  constexpr float kTextureRepeat = 2;  // in world units
  glColor3f(1, 1, 1);
  glNormal3f(0, 1, 0);
  for (int row = -kHalfSize; row < kHalfSize; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int x = -kHalfSize; x <= kHalfSize; ++x) {
      for (const int z : {row, row + 1}) {
        glTexCoord2f(x / kTextureRepeat, z / kTextureRepeat);
        glVertex3i(x, 0, z);
      }
    }
    glEnd();
  }
}

}  // namespace

Quads quadsAt(float phase, int ringSides) {
  Quads quads;
  const Shape arch{"arch", {0.9f, 0.38f, 0.26f}, place({0, 0, -1.6f})};
  addBox(quads, arch, {-2.4f, 0, -0.3f}, {-1.9f, 2, 0.3f});
  addBox(quads, arch, {-0.5f, 0, -0.3f}, {0, 2, 0.3f});
  addBox(quads, arch, {-2.65f, 2, -0.4f}, {0.25f, 2.4f, 0.4f});

  const Shape steps{"steps", {0.34f, 0.76f, 0.54f}, place({1.9f, 0, -0.3f}, 0.4f)};
  for (const float step : {0.f, 1.f, 2.f}) {
    addBox(quads, steps, {0.7f * step, 0, -1.3f}, {0.7f * (step + 1), 0.45f * (step + 1), 1.3f});
  }

  const Shape cube{"cube", {0.28f, 0.6f, 0.95f}, place(kCubeCentre, phase, {1, 2, 0.5f})};
  const glm::vec3 halfSize(kCubeRadius / glm::sqrt(3.f));
  addBox(quads, cube, -halfSize, halfSize);

  addRing(quads, {"ring", {1, 0.77f, 0.22f}, place({0.5f, 1.35f, 0.7f}, phase - 1.2f)}, ringSides);
  addPanel(quads, {"panel", {0.78f, 0.55f, 0.9f}, place({-4.2f, 0, -1.7f}, 0.9f)});
  return quads;
}

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  tiles = texture::load("tiles.png");

  floorCells = glGenLists(1);
  glNewList(floorCells, GL_COMPILE);
  drawFloorCells();
  glEndList();
}

// Nothing is culled: the panel has two sides, and the wheel can take the eye into a solid.
void drawScene(const Quads& quads) {
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT);
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
  drawQuads(quads);

  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_FALSE);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, tiles);
  glCallList(floorCells);
  glPopAttrib();
}
