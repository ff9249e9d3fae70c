#include "faster.h"

#include <GL/glew.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <limits>
#include <vector>

namespace faster {

// Walk round the triangles as they are wound, turning none: every edge must cancel.
bool isClosed(const Mesh& mesh) {
  return robust_volumes::findSilhouette(mesh, Facings(mesh.triangles.size(), 1)).empty();
}

bool areOutside(const Box& bounds, const Viewer& viewer, const glm::vec4& light) {
  const auto clearance = [&](const glm::vec3& point) {
    return glm::distance(point, glm::clamp(point, bounds.low, bounds.high));
  };
  return clearance(viewer.eye) > viewer.reach && (light.w == 0 || clearance(light) > 0);
}

void dropBackHalf(Facings& facings) {
  for (auto& facing : facings) facing = facing > 0 ? 1 : 0;
}

// A mesh with twice as many walks as edges, no two of them alike, has one each way on every edge.
Hinges findHinges(const Mesh& mesh) {
  if (3 * mesh.triangles.size() != 2 * mesh.edges.size()) return {};
  constexpr Index kNone = std::numeric_limits<Index>::max();
  Hinges hinges(mesh.edges.size(), {kNone, kNone});
  for (Index t = 0; t < mesh.triangles.size(); ++t) {
    for (const Index walk : mesh.walksOf[t]) {
      Index& walker = walk % 2 == 0 ? hinges[walk / 2].along : hinges[walk / 2].against;
      if (walker != kNone) return {};
      walker = t;
    }
  }
  return hinges;
}

std::vector<Edge> findSilhouette(const Mesh& mesh, const Hinges& hinges, const Facings& facings) {
  if (hinges.empty()) return robust_volumes::findSilhouette(mesh, facings);
  std::vector<Index> folds;
  const std::size_t count = hinges.size();
  for (std::size_t e = 0; e < count; ++e) {
    if (facings[hinges[e].along] != facings[hinges[e].against]) folds.push_back(Index(e));
  }
  std::vector<Edge> silhouette;
  for (const Index e : folds) {
    const auto [from, to] = mesh.edges[e];
    int sum = facings[hinges[e].along] - facings[hinges[e].against];
    for (; sum > 0; --sum) silhouette.push_back({from, to});
    for (; sum < 0; ++sum) silhouette.push_back({to, from});
  }
  return silhouette;
}

// False only if the way from the eye to the light keeps clear of the sphere round the bounds.
bool shadowMayReach(const Box& bounds, const Viewer& viewer, const glm::vec4& light) {
  const glm::vec3 way = robust_volumes::towardsLight(viewer.eye, light);
  const glm::vec3 toCentre = bounds.centre() - viewer.eye;
  float nearest = std::max(0.f, glm::dot(toCentre, way) / std::max(glm::dot(way, way), 1e-12f));
  if (light.w != 0) nearest = std::min(nearest, 1.f);  // The way ends at the lamp.
  return glm::distance(nearest * way, toCentre) <= bounds.radius() + viewer.reach;
}

void switchToZPass(float lowestY) {
  // With both reversed, the faces in front of the pixel count, and a front face adds 1.
  glDepthFunc(GL_GEQUAL);
  glFrontFace(GL_CW);
  // What lies under the scene is in front of nothing.
  const GLdouble justUnder[] = {0, 1, 0, 0.01 - lowestY};
  glClipPlane(GL_CLIP_PLANE0, justUnder);
  glEnable(GL_CLIP_PLANE0);
}

// GL lights vertices, so it is their normals that decide. On a back face it reverses them.
Selection findLitTriangles(const Model& model, bool isCulled, const glm::vec3& eye,
                           const glm::vec4& light) {
  const std::vector<Model::Vertex>& vertices = model.vertices;
  std::vector<float> cosines(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    cosines[i] =
        glm::dot(vertices[i].normal, robust_volumes::towardsLight(vertices[i].position, light));
  }
  const auto showsLight = [&](const Model::Indices& triangle) {
    const auto [a, b, c] = triangle;
    const bool frontIsLit = std::max({cosines[a], cosines[b], cosines[c]}) > 0;
    const bool backIsLit = !isCulled && std::min({cosines[a], cosines[b], cosines[c]}) < 0;
    if (frontIsLit == backIsLit) return frontIsLit;
    const glm::vec3& corner = vertices[a].position;
    const glm::vec3 normal =
        glm::cross(vertices[b].position - corner, vertices[c].position - corner);
    return glm::dot(normal, eye - corner) > 0 ? frontIsLit : backIsLit;
  };
  Selection lit;
  for (const Model::Batch& batch : model.batches) {
    std::vector<Model::Indices>& kept = lit.emplace_back();
    std::copy_if(batch.triangles.begin(), batch.triangles.end(), std::back_inserter(kept),
                 showsLight);
  }
  return lit;
}

}  // namespace faster
