#include "tests/judge/tracing/objects.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "tests/rays/truth.h"

namespace {

// For each triangle, the first one that it hangs together with.
std::vector<int> joinByCorners(const std::vector<Recording::Triangle>& triangles) {
  std::vector<std::tuple<float, float, float, int>> corners;
  for (size_t i = 0; i < triangles.size(); ++i) {
    for (const glm::vec3& at : triangles[i].corners) corners.emplace_back(at.x, at.y, at.z, i);
  }
  std::sort(corners.begin(), corners.end());

  std::vector<int> leader(triangles.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](int triangle) {
    while (leader[triangle] != triangle) triangle = leader[triangle] = leader[leader[triangle]];
    return triangle;
  };
  for (size_t i = 1; i < corners.size(); ++i) {
    const auto [x, y, z, triangle] = corners[i];
    const auto [lastX, lastY, lastZ, last] = corners[i - 1];
    if (x != lastX || y != lastY || z != lastZ) continue;
    const int one = find(triangle);
    const int other = find(last);
    leader[std::max(one, other)] = std::min(one, other);
  }
  for (size_t i = 0; i < leader.size(); ++i) leader[i] = find(int(i));
  return leader;
}

}  // namespace

bool Object::holds(glm::vec3 point, float margin) const {
  return glm::distance(point, glm::clamp(point, low, high)) <= margin;
}

Objects::Objects(const Recording& recording) : indexOf(joinByCorners(recording.triangles)) {
  std::vector<float> largestArea;
  for (size_t i = 0; i < indexOf.size(); ++i) {
    const bool isFirst = indexOf[i] == int(i);
    indexOf[i] = isFirst ? int(all.size()) : indexOf[indexOf[i]];
    if (isFirst) all.emplace_back();
    if (isFirst) largestArea.push_back(0);

    const Recording::Triangle& triangle = recording.triangles[i];
    Object& object = all[indexOf[i]];
    for (const glm::vec3& corner : triangle.corners) {
      object.low = glm::min(object.low, corner);
      object.high = glm::max(object.high, corner);
    }
    const glm::vec3 normal = areaNormal(triangle);
    const float area = glm::length(normal);
    if (area <= largestArea[indexOf[i]]) continue;
    largestArea[indexOf[i]] = area;
    object.plane = glm::vec4(normal, -glm::dot(normal, triangle.corners[0])) / area;
  }
  for (size_t i = 0; i < indexOf.size(); ++i) {
    Object& object = all[indexOf[i]];
    for (const glm::vec3& corner : recording.triangles[i].corners) {
      const float height = std::abs(glm::dot(object.plane, glm::vec4(corner, 1)));
      object.thickness = std::max(object.thickness, height);
    }
  }
}
