// The form in which the algorithm takes a scene: flat faces in world space.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace weiler_atherton {

// Closed loops in one plane. Seen from the front, holes go clockwise and the rest the other way.
using Loop = std::vector<glm::dvec3>;
using Loops = std::vector<Loop>;

struct Face {
  Loops loops;
  glm::dvec4 plane;  // dot(plane, (P, 1)) is P's distance in front of the face
  glm::vec3 colour;
};
using Faces = std::vector<Face>;

// A face whose plane is worked out from its first loop, which must enclose some area.
inline Face makeFace(const Loops& loops, const glm::vec3& colour) {
  // A sum over all edges, since any one corner of a concave loop may turn the wrong way.
  const Loop& outline = loops[0];
  glm::dvec3 normal(0);
  for (size_t i = 0; i < outline.size(); ++i) {
    normal += glm::cross(outline[i], outline[(i + 1) % outline.size()]);
  }
  normal = glm::normalize(normal);
  return {loops, {normal, -glm::dot(normal, outline[0])}, colour};
}

}  // namespace weiler_atherton
