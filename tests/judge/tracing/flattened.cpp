#include "tests/judge/tracing/flattened.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "tests/judge/tracing/scene.h"

namespace {

using Batch = Recording::Batch;

// A floor may be a cube that is scaled flat, but that is there with shadows off too.
bool isShadow(const Batch& batch, const Recording& without) {
  const auto isSame = [&](const Batch& other) { return other.modelview == batch.modelview; };
  return batch.projection == without.projection && isFlattened(batch) &&
         std::none_of(without.batches.begin(), without.batches.end(), isSame);
}

glm::vec4 planeOf(const Recording::Triangle& triangle, glm::vec4 eye) {
  const glm::vec3 normal = glm::normalize(areaNormal(triangle));
  const glm::vec4 plane(normal, -glm::dot(normal, triangle.corners[0]));
  return glm::dot(plane, eye) < 0 ? -plane : plane;
}

}  // namespace

Flattened::Flattened(const Recording& withShadows, const Recording& without) {
  constexpr size_t kEnoughPlanes = 8;
  std::vector<bool> isChosen;
  for (const Batch& batch : withShadows.batches) {
    isChosen.push_back(isShadow(batch, without));
    if (isChosen.back()) batches.push_back(batch);
  }
  // The largest triangles come first, since their planes are the most exact.
  std::multimap<float, const Recording::Triangle*, std::greater<>> byArea;
  for (const Recording::Triangle& triangle : withShadows.triangles) {
    const float area = glm::length(areaNormal(triangle));
    if (area > 0 && isChosen[triangle.batch]) byArea.emplace(area, &triangle);
  }
  const glm::vec4 eye = -glm::inverse(without.projection)[2];
  for (const auto& entry : byArea) {
    const Recording::Triangle& triangle = *entry.second;
    const auto holdsIt = [&](glm::vec4 plane) {
      return std::abs(glm::dot(plane, glm::vec4(triangle.corners[0], 1))) < 1e-3f * without.reach;
    };
    if (planes.size() < kEnoughPlanes && std::none_of(planes.begin(), planes.end(), holdsIt)) {
      planes.push_back(planeOf(triangle, eye));
    }
  }
}
