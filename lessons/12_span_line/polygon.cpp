#include "polygon.h"

#include <utility>

namespace span_line {

Polygon3 makePolygon(Outline corners, const glm::vec3& colour) {
  glm::dvec3 hub(0);
  for (const glm::dvec3& corner : corners) hub += corner;
  hub /= double(corners.size());

  // A sum over all edges, since any one corner of a concave outline may turn the wrong way.
  glm::dvec3 normal(0);
  glm::dvec3 previous = corners.back();
  for (const glm::dvec3& corner : corners) {
    normal += glm::cross(previous - hub, corner - hub);
    previous = corner;
  }
  normal = glm::normalize(normal);
  return {std::move(corners), {normal, -glm::dot(normal, hub)}, hub, colour};
}

bool reachesAbove(const glm::dvec4& plane, const Outline& outline) {
  for (const glm::dvec3& corner : outline) {
    if (heightAbove(plane, corner) > kInPlane) return true;
  }
  return false;
}

// A concave outline that falls into pieces stays joined by edges that run along the cut and back.
// They enclose nothing, so they do no harm.
void clip(Outline& outline, const glm::dvec4& plane) {
  if (!reachesAbove(plane, outline)) outline.clear();
  if (!reachesAbove(-plane, outline)) return;
  Outline kept;
  kept.reserve(outline.size() + 1);
  glm::dvec3 a = outline.back();
  for (const glm::dvec3& b : outline) {
    const double heightA = heightAbove(plane, a);
    const double heightB = heightAbove(plane, b);
    if ((heightA >= 0) != (heightB >= 0)) {
      kept.push_back((heightA * b - heightB * a) / (heightA - heightB));
    }
    if (heightB >= 0) kept.push_back(b);
    a = b;
  }
  outline.swap(kept);
}

}  // namespace span_line
