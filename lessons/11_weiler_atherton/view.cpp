#include "view.h"

#include <cmath>
#include <vector>

namespace weiler_atherton {
namespace {

constexpr double kEdgeOn = 1e-9;  // A face that turns less than this to the viewer has no area.

// Keeps what lies in front of a plane. A concave loop may fall into parts, which stay joined by
// edges that run there and back along the plane. snap() removes those.
std::vector<glm::dvec4> keepInFront(const std::vector<glm::dvec4>& loop, const glm::dvec4& plane) {
  std::vector<glm::dvec4> kept;
  for (size_t i = 0; i < loop.size(); ++i) {
    const glm::dvec4 a = loop[i];
    const glm::dvec4 b = loop[(i + 1) % loop.size()];
    const double heightA = glm::dot(plane, a);
    const double heightB = glm::dot(plane, b);
    if (heightA >= 0) kept.push_back(a);
    if ((heightA >= 0) != (heightB >= 0)) {
      kept.push_back((heightA * b - heightB * a) / (heightA - heightB));
    }
  }
  return kept;
}

// As GL does it: -w <= x, y, z <= w. What remains is safe to divide by w, and fits on the grid.
std::vector<glm::dvec4> keepInFrustum(std::vector<glm::dvec4> loop) {
  const glm::dmat4 axes(1);
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1, 1}) loop = keepInFront(loop, axes[3] + side * axes[axis]);
  }
  return loop;
}

}  // namespace

View::View(const glm::dmat4& worldToClip)
    : worldToClip_(worldToClip), clipToWorld_(glm::inverse(worldToClip)) {}

Shape View::project(const Face& face) const {
  // In clip space the viewer looks along +z, so a plane that faces it has a negative z.
  if ((face.plane * clipToWorld_).z > -kEdgeOn) return {};
  Shape shape;
  for (const Loop& loop : face.loops) {
    std::vector<glm::dvec4> corners;
    for (const glm::dvec3& corner : loop) corners.push_back(worldToClip_ * glm::dvec4(corner, 1));
    Contour& contour = shape.emplace_back();
    for (const glm::dvec4& corner : keepInFrustum(corners)) {
      const glm::dvec2 onGrid = glm::dvec2(corner) / corner.w * double(kGridLimit);
      contour.push_back({std::llround(onGrid.x), std::llround(onGrid.y)});
    }
  }
  return shape;
}

// In device coordinates the plane is ax + by + cz + d = 0. Solve that for z.
Depth View::depthOf(const glm::dvec4& plane) const {
  const glm::dvec4 inView = plane * clipToWorld_;
  return {-glm::dvec2(inView) / inView.z, -inView.w / inView.z};
}

Loops View::unproject(const Shape& shape, const glm::dvec4& plane) const {
  const Depth depth = depthOf(plane);
  Loops loops;
  for (const Contour& contour : shape) {
    Loop& loop = loops.emplace_back();
    for (const Point point : contour) {
      const glm::dvec4 corner = clipToWorld_ * glm::dvec4(toDevice(point), depth.at(point), 1);
      loop.push_back(glm::dvec3(corner) / corner.w);
    }
  }
  return loops;
}

}  // namespace weiler_atherton
