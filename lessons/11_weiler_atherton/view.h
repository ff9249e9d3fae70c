// Takes faces from the world to the flat grid that the eye or a light sees, and back again.
#pragma once

#include <glm/glm.hpp>

#include "face.h"
#include "polygon.h"

namespace weiler_atherton {

// A point of the grid as GL's device coordinates, which run from -1 to 1.
inline glm::dvec2 toDevice(Point point) {
  return glm::dvec2(point.x, point.y) / double(kGridLimit);
}

// The depth over a flat face is linear in device coordinates, even in perspective.
struct Depth {
  glm::dvec2 slope;
  double atCentre;

  double at(Point point) const { return glm::dot(slope, toDevice(point)) + atCentre; }
};

class View {
 public:
  explicit View(const glm::dmat4& worldToClip);

  // The part of the face within the view. It is empty if the face is edge-on or turned away.
  Shape project(const Face& face) const;

  // These two are for planes that face the viewer.
  Depth depthOf(const glm::dvec4& plane) const;
  Loops unproject(const Shape& shape, const glm::dvec4& plane) const;

 private:
  glm::dmat4 worldToClip_;
  glm::dmat4 clipToWorld_;
};

}  // namespace weiler_atherton
