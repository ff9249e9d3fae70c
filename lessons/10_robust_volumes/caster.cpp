#include "caster.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "volume.h"

namespace {

// The knot winds twice round the axis of a torus, and three times through its hole.
constexpr double kTurnsRound = 2, kTurnsThrough = 3;
constexpr double kTorusRadius = 2, kTorusThickness = 1, kTubeRadius = 0.48;
constexpr double kRingsPerSide = 8.75;  // which makes the tube's quads about square

glm::dvec3 spine(double angle) {
  const double radius = kTorusRadius + kTorusThickness * std::cos(kTurnsThrough * angle);
  return {radius * std::sin(kTurnsRound * angle), radius * std::cos(kTurnsRound * angle),
          kTorusThickness * std::sin(kTurnsThrough * angle)};
}

// Each ring is the last one, slid along the spine without twisting. That keeps the quads flat and
// the silhouette smooth. There is one ring too many: the last lies on the first, but turned.
std::vector<glm::dvec3> tubePoints(int rings, int sides) {
  constexpr double kTurn = glm::two_pi<double>();
  const double step = kTurn / rings;
  std::vector<glm::dvec3> points;
  glm::dvec3 normal(0, 1, 0);
  for (int ring = 0; ring <= rings; ++ring) {
    const glm::dvec3 centre = spine(ring * step);
    const glm::dvec3 tangent = glm::normalize(spine((ring + 1) * step) - spine((ring - 1) * step));
    const glm::dvec3 across = glm::normalize(glm::cross(tangent, normal));
    normal = glm::cross(across, tangent);
    for (int side = 0; side < sides; ++side) {
      const double angle = kTurn * side / sides;
      points.push_back(centre +
                       kTubeRadius * (std::cos(angle) * normal + std::sin(angle) * across));
    }
  }
  return points;
}

// The middle of a triangle high up and close to the axis, which stays almost still as it turns.
glm::vec3 findOpaquePoint(const Mesh& mesh) {
  const auto middle = [&](const Triangle& t) {
    return (mesh.points[t[0]] + mesh.points[t[1]] + mesh.points[t[2]]) / 3.f;
  };
  const auto isHigher = [&](const Triangle& a, const Triangle& b) {
    const glm::vec3 top(0, 2, 0);
    return glm::distance(middle(a), top) < glm::distance(middle(b), top);
  };
  return middle(*std::min_element(mesh.triangles.begin(), mesh.triangles.end(), isHigher));
}

}  // namespace

Caster makeCaster(Model model) {
  Soup soup;
  for (const auto& [a, b, c] : model.triangles) {
    soup.push_back({model.points[a], model.points[b], model.points[c]});
  }
  Caster caster{std::move(model), buildMesh(std::move(soup))};
  caster.opaquePoint = findOpaquePoint(caster.mesh);
  return caster;
}

Caster makeKnot(int triangles, bool damaged) {
  const int sides = int(std::lround(std::sqrt(triangles / (2 * kRingsPerSide))));
  const int rings = triangles / (2 * sides);
  const std::vector<glm::dvec3> points = tubePoints(rings, sides);
  // To close the tube, the first ring stands in for the last, starting from its nearest point.
  const auto isNearer = [&](const glm::dvec3& a, const glm::dvec3& b) {
    return glm::distance(a, points[rings * sides]) < glm::distance(b, points[rings * sides]);
  };
  const auto shift = std::min_element(&points[0], &points[sides], isNearer) - &points[0];
  const auto at = [&](int ring, int side) {
    return ring < rings ? points[ring * sides + side % sides] : points[(side + shift) % sides];
  };
  std::vector<Facet> facets;
  for (int ring = 0; ring < rings; ++ring) {
    const int stretch = 25 * ring / rings;
    for (int side = 0; side < sides; ++side) {
      if (damaged && stretch % 4 == 2 && 2 * side < sides) continue;
      glm::dvec3 left = at(ring, side + 1), right = at(ring + 1, side);
      if (damaged && stretch % 3 == 1) std::swap(left, right);
      facets.push_back({{{at(ring, side)}, {left}, {at(ring + 1, side + 1)}}});
      facets.push_back({{{at(ring, side)}, {at(ring + 1, side + 1)}, {right}}});
    }
  }
  Caster knot = makeCaster(makeModel(std::move(facets)));
  knot.hidesBackFaces = !damaged;
  knot.opaquePoint = {0, 0.92f * knot.model.subject.high.y,
                      0};  // the middle of the top loop's tube
  return knot;
}

glm::mat4 placeOverFloor(float turnRadians) {
  constexpr float kFirstTurnRadians = -0.7f;
  return glm::rotate(glm::mat4(1), kFirstTurnRadians + turnRadians, {0, 1, 0});
}

// Follows a blocked ray most of the way down to the floor, but not out of sight of the model.
glm::vec3 pointInShadow(const Caster& caster, const glm::mat4& placement, const glm::vec4& light) {
  constexpr float kFarthest = 3;
  constexpr float kLowestEye = 0.14f;  // Any lower, and the near plane would cut the floor.
  const glm::vec3 blocker = placement * glm::vec4(caster.opaquePoint, 1);
  const glm::vec3 away = -glm::normalize(towardsLight(blocker, light));
  const float drop = std::min(0.8f * blocker.y, blocker.y - kLowestEye);
  return blocker + away * drop / std::max(-away.y, drop / kFarthest);
}
