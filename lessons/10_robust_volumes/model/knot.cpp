#include "knot.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/constants.hpp>
#include <utility>
#include <vector>

namespace {

// The knot winds twice round the axis of a torus, and three times through its hole.
constexpr double kTurnsRound = 2;
constexpr double kTurnsThrough = 3;
constexpr double kTorusRadius = 2;
constexpr double kTorusThickness = 1;
constexpr double kTubeRadius = 0.48;
constexpr double kRingsPerSide = 8.75;  // which makes the tube's quads about square
constexpr double kTurn = glm::two_pi<double>();

glm::dvec3 spine(double angle) {
  const double radius = kTorusRadius + kTorusThickness * std::cos(kTurnsThrough * angle);
  return {radius * std::sin(kTurnsRound * angle), radius * std::cos(kTurnsRound * angle),
          kTorusThickness * std::sin(kTurnsThrough * angle)};
}

glm::vec3 colourAt(double angle) {
  const glm::dvec3 wave = glm::cos(angle + kTurn * glm::dvec3(0, 0.3, 0.55));
  return glm::dvec3(0.6, 0.53, 0.52) + glm::dvec3(0.33, 0.2, 0.32) * wave;
}

// Each ring is the last one, slid along the spine without twisting. That keeps the quads flat and
// the silhouette smooth. There is one ring too many: the last lies on the first, but turned.
std::vector<Corner> tubeCorners(int rings, int sides) {
  const double step = kTurn / rings;
  std::vector<Corner> corners;
  glm::dvec3 normal(0, 1, 0);
  for (int ring = 0; ring <= rings; ++ring) {
    const glm::dvec3 centre = spine(ring * step);
    const glm::dvec3 tangent = glm::normalize(spine((ring + 1) * step) - spine((ring - 1) * step));
    const glm::dvec3 across = glm::normalize(glm::cross(tangent, normal));
    const glm::vec3 colour = colourAt(ring * step);
    normal = glm::cross(across, tangent);
    for (int side = 0; side < sides; ++side) {
      const double angle = kTurn * side / sides;
      const glm::dvec3 outwards = std::cos(angle) * normal + std::sin(angle) * across;
      corners.push_back({centre + kTubeRadius * outwards, colour});
    }
  }
  return corners;
}

// The first ring stands in for the last, starting from its nearest corner.
void closeTube(std::vector<Corner>& corners, int sides) {
  const auto first = corners.begin();
  const auto last = corners.end() - sides;
  const auto isNearer = [&](const Corner& a, const Corner& b) {
    return glm::distance(a.position, last->position) < glm::distance(b.position, last->position);
  };
  std::rotate_copy(first, std::min_element(first, first + sides, isNearer), first + sides, last);
}

}  // namespace

Model makeKnot(int triangles, bool damaged) {
  const int sides = int(std::lround(std::sqrt(triangles / (2 * kRingsPerSide))));
  const int rings = triangles / (2 * sides);
  std::vector<Corner> corners = tubeCorners(rings, sides);
  closeTube(corners, sides);
  const auto at = [&](int ring, int side) { return corners[ring * sides + side % sides]; };

  std::vector<Facet> facets;
  facets.reserve(triangles);
  for (int ring = 0; ring < rings; ++ring) {
    const int stretch = 25 * ring / rings;
    for (int side = 0; side < sides; ++side) {
      if (damaged && stretch % 4 == 2 && 2 * side < sides) continue;
      Corner left = at(ring, side + 1);
      Corner right = at(ring + 1, side);
      if (damaged && stretch % 3 == 1) std::swap(left, right);
      facets.push_back({at(ring, side), left, at(ring + 1, side + 1)});
      facets.push_back({at(ring, side), at(ring + 1, side + 1), right});
    }
  }
  return makeModel(std::move(facets));
}
