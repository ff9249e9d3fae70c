#include "volume.h"

#include <algorithm>
#include <cstddef>

namespace robust_volumes {
namespace {

// Where the ray from the light through this point ends.
glm::vec4 atInfinity(const glm::vec3& point, const glm::vec4& light) {
  return {-towardsLight(point, light), 0};
}

}  // namespace

Volume buildVolume(const Mesh& mesh, const glm::vec4& light) {
  const Facings facings = findFacings(mesh, light);
  Volume volume;
  volume.sides = extrude(mesh, findSilhouette(mesh, facings), light);
  addCaps(mesh, facings, light, volume);
  return volume;
}

Facings findFacings(const Mesh& mesh, const glm::vec4& light) {
  Facings facings(mesh.planes.size());
  for (std::size_t t = 0; t < facings.size(); ++t) {
    facings[t] = glm::dot(mesh.planes[t], light) > 0 ? 1 : -1;
  }
  return facings;
}

std::vector<Edge> findSilhouette(const Mesh& mesh, const Facings& facings) {
  // Walk round each triangle. One that is turned over goes backwards, which counts as -1.
  std::vector<std::int16_t> walks(2 * mesh.edges.size());
  for (std::size_t t = 0; t < facings.size(); ++t) {
    const std::int16_t facing = facings[t];
    for (const Index walk : mesh.walksOf[t]) walks[walk] += facing;
  }

  // Inside a sheet, walks along an edge cancel walks against it. Few edges have any left.
  std::vector<Index> uncancelled;
  for (std::size_t e = 0; e < walks.size() / 2; ++e) {
    if (walks[2 * e] != walks[2 * e + 1]) uncancelled.push_back(Index(e));
  }

  // Each walk that is left needs a side.
  std::vector<Edge> silhouette;
  for (const std::size_t e : uncancelled) {
    const auto [from, to] = mesh.edges[e];
    int sum = walks[2 * e] - walks[2 * e + 1];
    for (; sum > 0; --sum) silhouette.push_back({from, to});
    for (; sum < 0; ++sum) silhouette.push_back({to, from});
  }
  return silhouette;
}

Surface extrude(const Mesh& mesh, const std::vector<Edge>& edges, const glm::vec4& light) {
  Surface sides;
  sides.points.reserve(4 * edges.size());
  for (const auto& [from, to] : edges) {
    const Index first = Index(sides.points.size());
    sides.points.emplace_back(mesh.points[to], 1);
    sides.points.emplace_back(mesh.points[from], 1);
    sides.points.push_back(atInfinity(mesh.points[from], light));
    sides.points.push_back(atInfinity(mesh.points[to], light));
    sides.triangles.push_back({first, first + 1, first + 2});
    if (light.w != 0) sides.triangles.push_back({first, first + 2, first + 3});
  }
  return sides;
}

void addCaps(const Mesh& mesh, const Facings& facings, const glm::vec4& light, Volume& volume) {
  Surface& front = volume.frontCap;
  front.triangles.reserve(facings.size());
  for (const glm::vec3& point : mesh.points) front.points.emplace_back(point, 1);
  for (std::size_t t = 0; t < facings.size(); ++t) {
    const auto [a, b, c] = mesh.triangles[t];
    if (facings[t] > 0) front.triangles.push_back({a, b, c});
    if (facings[t] < 0) front.triangles.push_back({c, b, a});
  }
  if (light.w == 0) return;  // The sun's rays all end at one point, which closes the volume.

  Surface& back = volume.backCap;
  for (const glm::vec3& point : mesh.points) back.points.push_back(atInfinity(point, light));
  for (const auto& [a, b, c] : front.triangles) back.triangles.push_back({c, b, a});
}

void stopAtFloor(const Mesh& mesh, const glm::vec4& light, const glm::vec4& floor, Volume& volume) {
  constexpr float kLittleMore = 1.01f;  // The back cap must not fight with the floor.
  const float drop = kLittleMore * glm::dot(floor, light);
  const auto castsDownwards = [&](const glm::vec3& point) {
    return glm::dot(floor, atInfinity(point, light)) < 0;
  };
  if (light.w == 0 || drop <= 0) return;
  if (!std::all_of(mesh.points.begin(), mesh.points.end(), castsDownwards)) return;

  // Adding the lamp s times to the end of a ray slides it back: from infinity at s = 0, to the
  // caster at s = 1. On the way it lies -(floor . end) / s below the lamp.
  for (Surface* surface : {&volume.sides, &volume.backCap}) {
    for (glm::vec4& end : surface->points) {
      if (end.w == 0) end += std::min(-glm::dot(floor, end) / drop, 1.f) * light;
    }
  }
}

}  // namespace robust_volumes
