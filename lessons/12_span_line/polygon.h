// Flat polygons in world space, and how to cut one with a plane.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace span_line {

// A point nearer to a plane than this lies in it, whatever rounding says.
constexpr double kInPlane = 1e-9;

using Outline = std::vector<glm::dvec3>;

// One face of a closed solid. It may be concave, and it may pierce other polygons.
// (Windows has taken the name Polygon.)
struct Polygon3 {
  Outline corners;   // counter-clockwise, seen from outside
  glm::dvec4 plane;  // the unit normal, which points outside, and an offset
  glm::dvec3 hub;    // a point near its middle, where its lit colour is worked out
  glm::vec3 colour;
};
using Polygons = std::vector<Polygon3>;

// Works out the plane and the hub. The corners must enclose some area.
Polygon3 makePolygon(Outline corners, const glm::vec3& colour);

inline double heightAbove(const glm::dvec4& plane, const glm::dvec3& point) {
  return glm::dot(glm::dvec3(plane), point) + plane.w;
}

inline bool faces(const Polygon3& polygon, const glm::dvec3& point) {
  return heightAbove(polygon.plane, point) > kInPlane;
}

// Does any corner stand clear of the plane, on its front?
bool reachesAbove(const glm::dvec4& plane, const Outline& outline);

// Cuts off what lies behind the plane. That may leave nothing.
void clip(Outline& outline, const glm::dvec4& plane);

}  // namespace span_line
