#include "robust_volumes.h"

#include <GL/glew.h>

#include <cstddef>

namespace {

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// Where the ray from the light through this point ends.
glm::vec4 atInfinity(const glm::vec3& point, const glm::vec4& light) {
  return {-towardsLight(point, light), 0};
}

}  // namespace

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

Volume buildVolume(const Mesh& mesh, const glm::vec4& light) {
  const Facings facings = findFacings(mesh, light);
  Volume volume;
  volume.sides = extrude(mesh, findSilhouette(mesh, facings), light);
  addCaps(mesh, facings, light, volume);
  return volume;
}

void drawSurface(const Surface& surface) {
  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  glInterleavedArrays(GL_V3F, 0, nullptr);  // switches the vertex array on, and the others off
  glVertexPointer(4, GL_FLOAT, 0, surface.points.data());
  glDrawElements(GL_TRIANGLES, GLsizei(3 * surface.triangles.size()), GL_UNSIGNED_INT,
                 surface.triangles.data());
  glPopClientAttrib();
}

void drawVolume(const Volume& volume) {
  drawSurface(volume.sides);
  drawSurface(volume.backCap);
  // The front cap lies exactly on the casters. The offset puts it just behind them.
  glEnable(GL_POLYGON_OFFSET_FILL);
  drawSurface(volume.frontCap);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void countCrossings(const Draw& drawClosedVolume) {
  // Only the stencil is written: the volume is tested against the scene's depth, but never seen.
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_LESS);
  glPolygonOffset(1, 64);
  glDisable(GL_LIGHTING);

  // Every face must count, even beyond the far plane.
  glDisable(GL_CULL_FACE);
  glDisable(GL_ALPHA_TEST);
  glEnable(GL_DEPTH_CLAMP);

  // Where the depth test fails, a back face adds 1 and a front face takes 1 away.
  glClear(GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
  glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
  drawClosedVolume();
  restoreState();
}

void shadeShadow(const Draw& drawScene) {
  const GLfloat black[] = {0, 0, 0, 1};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_NOTEQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  drawScene();
  restoreState();
}

void drawWithShadowVolume(const Mesh& casters, const glm::vec4& light, const Draw& drawScene) {
  const Volume volume = buildVolume(casters, light);
  drawScene();
  countCrossings([&] { drawVolume(volume); });
  shadeShadow(drawScene);
}
