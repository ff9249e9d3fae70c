#include "patches.h"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace {

constexpr float kPatchSize = 16;

// A box is out of sight if it lies wholly behind one of the six planes -w <= x, y, z <= w.
bool isOutOfSight(const glm::vec3& centre, const glm::vec3& halfSize, const glm::mat4& toClip) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.f, 1.f}) {
      const glm::vec4 plane = glm::row(toClip, 3) + side * glm::row(toClip, axis);
      const glm::vec3 bestCorner = centre + halfSize * glm::sign(glm::vec3(plane));
      if (glm::dot(plane, glm::vec4(bestCorner, 1)) < 0) return true;
    }
  }
  return false;
}

}  // namespace

void Patches::addTriangle(const std::array<Vertex, 3>& corners) {
  const glm::ivec3 cell = glm::floor(corners[0].position / kPatchSize);
  std::vector<Vertex>& vertices = patches_[{cell.x, cell.z}].vertices;
  vertices.insert(vertices.end(), corners.begin(), corners.end());
}

void Patches::addQuad(const std::array<Vertex, 4>& corners) {
  addTriangle({corners[0], corners[1], corners[2]});
  addTriangle({corners[0], corners[2], corners[3]});
}

void Patches::compile() {
  constexpr float kSlack = 0.1f;  // for rounding, at the cut between two slices
  for (auto& [cell, patch] : patches_) {
    glm::vec3 low = patch.vertices[0].position;
    glm::vec3 high = low;
    patch.list = glGenLists(1);
    glNewList(patch.list, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    for (const Vertex& vertex : patch.vertices) {
      glColor3fv(glm::value_ptr(vertex.colour));
      glNormal3fv(glm::value_ptr(vertex.normal));
      glTexCoord2fv(glm::value_ptr(vertex.texCoord));
      glVertex3fv(glm::value_ptr(vertex.position));
      low = glm::min(low, vertex.position);
      high = glm::max(high, vertex.position);
    }
    glEnd();
    glEndList();
    patch.centre = (low + high) / 2.f;
    patch.halfSize = (high - low) / 2.f + kSlack;
  }
}

void Patches::addBoxCorners(std::vector<glm::vec3>& corners) const {
  for (const auto& [cell, patch] : patches_) {
    for (int bits = 0; bits < 8; ++bits) {
      const glm::vec3 signs = 2.f * glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 1.f;
      corners.push_back(patch.centre + signs * patch.halfSize);
    }
  }
}

void Patches::draw(const glm::mat4& worldToClip) const {
  std::vector<std::pair<float, GLuint>> byDepth;
  for (const auto& [cell, patch] : patches_) {
    if (isOutOfSight(patch.centre, patch.halfSize, worldToClip)) continue;
    byDepth.emplace_back((worldToClip * glm::vec4(patch.centre, 1)).z, patch.list);
  }
  std::sort(byDepth.begin(), byDepth.end());
  for (const auto& [depth, list] : byDepth) glCallList(list);
}
