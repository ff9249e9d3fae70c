#include "scene.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/texture.h"

namespace {

const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kDiffuse(0.92f, 0.85f, 0.70f, 1);
const glm::vec3 kRoomHalfSize(4.5f, 2, 4.5f);
const glm::vec3 kRed(0.85f, 0.36f, 0.25f);
const glm::vec3 kBlue(0.25f, 0.55f, 0.85f);
const glm::vec3 kYellow(0.95f, 0.72f, 0.2f);
const glm::vec3 kGreen(0.3f, 0.68f, 0.48f);
const glm::vec3 kPlaster(0.74f, 0.70f, 0.66f);
const glm::vec3 kWhite(1);

Part cube;
std::vector<Part> furniture;
std::vector<Part> room;

glm::mat4 place(glm::vec3 position, float angle = 0, glm::vec3 axis = {0, 1, 0}) {
  return glm::rotate(glm::translate(glm::mat4(1), position), angle, axis);
}

// The rectangle centre +- u +- v, which faces along u x v.
struct Panel {
  glm::vec3 centre;
  glm::vec3 u;
  glm::vec3 v;
};

// GL lights vertices only, so the lamp's pool of light shows only on a panel cut into cells.
void drawPanel(const Panel& panel, float textureRepeats) {
  const glm::ivec2 cells = glm::ceil(2.f * glm::vec2(glm::length(panel.u), glm::length(panel.v)));
  glNormal3fv(glm::value_ptr(glm::normalize(glm::cross(panel.u, panel.v))));
  for (int row = 0; row < cells.y; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = 0; column <= cells.x; ++column) {
      for (const int edge : {row + 1, row}) {
        const glm::vec2 at = glm::vec2(column, edge) / glm::vec2(cells);
        const glm::vec3 point = panel.centre + (2 * at.s - 1) * panel.u + (2 * at.t - 1) * panel.v;
        glTexCoord2fv(glm::value_ptr(textureRepeats * at));
        glVertex3fv(glm::value_ptr(point));
      }
    }
    glEnd();
  }
}

GLuint compile(const std::vector<Panel>& panels, float textureRepeats) {
  const GLuint list = glGenLists(1);
  glNewList(list, GL_COMPILE);
  for (const Panel& panel : panels) drawPanel(panel, textureRepeats);
  glEndList();
  return list;
}

// A box's six sides, facing out.
std::vector<Panel> sidesOf(glm::vec3 halfSize) {
  const glm::mat3 axes = glm::scale(glm::mat4(1), halfSize);
  std::vector<Panel> sides;
  for (const float sign : {1.f, -1.f}) {
    for (int i = 0; i < 3; ++i) {
      sides.push_back({sign * axes[i], sign * axes[(i + 1) % 3], axes[(i + 2) % 3]});
    }
  }
  return sides;
}

Part box(glm::vec3 colour, const glm::mat4& placement, glm::vec3 halfSize, GLuint texture = 0) {
  return {compile(sidesOf(halfSize), 1), placement, glm::length(halfSize), colour, texture};
}

// With u and v exchanged the sides face in, so culling removes those between the eye and the room.
void buildRoom() {
  const GLuint tiles = texture::load("tiles.png");
  for (const Panel& side : sidesOf(kRoomHalfSize)) {
    const bool isFloor = side.centre.y < 0;
    const GLuint shape = compile({{glm::vec3(0), side.v, side.u}}, 4.5f);
    const glm::mat4 placement = place(side.centre + glm::vec3(0, kRoomHalfSize.y, 0));
    const float radius = glm::length(side.u + side.v);
    room.push_back({shape, placement, radius, isFloor ? kWhite : kPlaster, isFloor ? tiles : 0});
  }
}

void buildTable() {
  furniture.push_back(box(kYellow, place({0, 0.7f, 0}), {0.7f, 0.05f, 0.7f}));
  for (const float x : {-0.58f, 0.58f}) {
    for (const float z : {-0.58f, 0.58f}) {
      furniture.push_back(box(kYellow, place({x, 0.325f, z}), {0.06f, 0.325f, 0.06f}));
    }
  }
}

// A red screen, a green fence, and a beam under the ceiling.
void buildWoodwork() {
  for (const float along : {-1.6f, -0.8f, 0.f, 0.8f, 1.6f}) {
    furniture.push_back(box(kRed, place({along, 1.3f, -2.9f}), {0.11f, 1.3f, 0.11f}));
    furniture.push_back(box(kGreen, place({-2.9f, 0.8f, along}), {0.06f, 0.8f, 0.14f}));
  }
  furniture.push_back(box(kRed, place({0, 2.72f, -2.9f}), {2, 0.12f, 0.16f}));
  furniture.push_back(box(kGreen, place({-3, 1.25f, 0}), {0.04f, 0.09f, 2}));
  furniture.push_back(box(kYellow, place({0, 3.7f, -0.4f}), {kRoomHalfSize.x, 0.08f, 0.08f}));
}

void buildCrates() {
  const GLuint crate = texture::load("crate.png");
  furniture.push_back(box(kWhite, place({3.1f, 0.5f, -1}, 0.3f), glm::vec3(0.5f), crate));
  furniture.push_back(box(kWhite, place({3.1f, 1.35f, -1}, 0.8f), glm::vec3(0.35f), crate));
  furniture.push_back(box(kWhite, place({-0.6f, 0.35f, 3}, 0.5f), glm::vec3(0.35f), crate));
}

void drawPart(const Part& part, const glm::vec3& tint) {
  if (part.texture != 0) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, part.texture);
  }
  glColor3fv(glm::value_ptr(tint * part.colour));
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(part.placement));
  glCallList(part.shape);
  glPopMatrix();
  if (part.texture != 0) glDisable(GL_TEXTURE_2D);
}

}  // namespace

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  cube = box(kBlue, glm::mat4(1), glm::vec3(0.3f));
  buildTable();
  buildWoodwork();
  buildCrates();
  buildRoom();
}

std::vector<Part> castersAt(float phase) {
  std::vector<Part> parts = furniture;
  parts.push_back(cube);
  parts.back().placement = place({0, 1.45f, 0}, -2 * phase, {1, 2, 0.5f});
  return parts;
}

// The room comes last, so that it fails the depth test behind the casters.
std::vector<Part> sceneAt(float phase) {
  std::vector<Part> parts = castersAt(phase);
  parts.insert(parts.end(), room.begin(), room.end());
  return parts;
}

void drawParts(const std::vector<Part>& parts, const glm::vec3& tint) {
  glEnable(GL_CULL_FACE);
  for (const Part& part : parts) drawPart(part, tint);
  glDisable(GL_CULL_FACE);
}
