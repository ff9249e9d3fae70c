#include "pairs.h"

#include <algorithm>
#include <utility>

namespace span_line {
namespace {

// The points of the unit sphere that lie within `radius` of `centre`, in a straight line.
struct Cap {
  glm::dvec3 centre;
  double radius;
};

Cap capAround(const Outline& corners) {
  glm::dvec3 sum(0);
  for (const glm::dvec3& corner : corners) sum += corner;
  Cap cap{glm::normalize(sum), 0};
  for (const glm::dvec3& corner : corners) {
    // A cap larger than a hemisphere may hold the corners and yet miss the arcs between them.
    if (!(glm::dot(cap.centre, corner) > 0)) return {{0, 0, 1}, 2};
    cap.radius = std::max(cap.radius, glm::distance(cap.centre, corner));
  }
  return cap;
}

bool overlap(const Cap& a, const Cap& b) {
  const glm::dvec3 apart = a.centre - b.centre;
  return glm::dot(apart, apart) <= (a.radius + b.radius) * (a.radius + b.radius);
}

// A polygon, projected onto the unit sphere about the light. Its edges become arcs.
struct Patch {
  Cap cap;
  Outline corners;  // counter-clockwise, as the light sees them
  int polygon;
};

std::vector<Patch> projectOntoSphere(const Polygons& scene, const std::vector<int>& polygons,
                                     const glm::dvec3& light) {
  std::vector<Patch> patches;
  patches.reserve(polygons.size());
  for (const int i : polygons) {
    Outline corners = scene[i].corners;
    if (!faces(scene[i], light)) std::reverse(corners.begin(), corners.end());
    for (glm::dvec3& corner : corners) corner = glm::normalize(corner - light);
    patches.push_back({capAround(corners), std::move(corners), i});
  }
  return patches;
}

// A ray leaves the receiver by its front, and meets the caster's front.
bool faceEachOther(const Polygon3& a, const Polygon3& b) {
  return reachesAbove(a.plane, b.corners) && reachesAbove(b.plane, a.corners);
}

// Each arc lies in a plane through the light. Has one of those planes all of `other` on its
// outside, and none of `patch`? An arc at a dent fails the second test.
bool fencesOff(const Patch& patch, const Patch& other) {
  glm::dvec3 previous = patch.corners.back();
  for (const glm::dvec3& corner : patch.corners) {
    const glm::dvec3 outwards = glm::cross(previous, corner);
    double nearest = 1;
    for (const glm::dvec3& point : other.corners) {
      nearest = std::min(nearest, glm::dot(outwards, point));
    }
    if (nearest > kInPlane && !reachesAbove({outwards, 0}, patch.corners)) return true;
    previous = corner;
  }
  return false;
}

}  // namespace

Roles assignRoles(const Polygons& scene, const glm::dvec3& light) {
  Roles roles;
  for (int i = 0; i < int(scene.size()); ++i) {
    (faces(scene[i], light) ? roles.receivers : roles.casters).push_back(i);
  }
  return roles;
}

ShadowPairs findShadowPairs(const Polygons& scene, const glm::dvec3& light) {
  const Roles roles = assignRoles(scene, light);
  const std::vector<Patch> casters = projectOntoSphere(scene, roles.casters, light);
  ShadowPairs pairs(scene.size());
  for (const Patch& receiver : projectOntoSphere(scene, roles.receivers, light)) {
    const Cap cap = receiver.cap;
    for (const Patch& caster : casters) {
      if (!overlap(caster.cap, cap)) continue;
      if (!faceEachOther(scene[caster.polygon], scene[receiver.polygon])) continue;
      if (fencesOff(caster, receiver) || fencesOff(receiver, caster)) continue;
      pairs[receiver.polygon].push_back(caster.polygon);
    }
  }
  return pairs;
}

}  // namespace span_line
