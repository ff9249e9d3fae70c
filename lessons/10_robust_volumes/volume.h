// A mesh's shadow volume: its silhouette, extruded, and closed at both ends. It takes no GL.
//
// The light is in the mesh's space. As for glLightfv, w is 1 for a lamp and 0 for the sun.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "mesh.h"

namespace robust_volumes {

struct Surface {
  std::vector<glm::vec4> points;
  std::vector<Triangle> triangles;  // counter-clockwise, seen from outside the volume
};

struct Volume {
  Surface sides;
  Surface frontCap;
  Surface backCap;
};

// For each triangle: +1 if it faces the light, -1 if it must be turned over, or 0 to leave it out.
using Facings = std::vector<std::int16_t>;

inline glm::vec3 towardsLight(const glm::vec3& point, const glm::vec4& light) {
  return glm::vec3(light) - light.w * point;
}

Volume buildVolume(const Mesh& mesh, const glm::vec4& light);

// Its steps, in order.
Facings findFacings(const Mesh& mesh, const glm::vec4& light);
std::vector<Edge> findSilhouette(const Mesh& mesh, const Facings& facings);
Surface extrude(const Mesh& mesh, const std::vector<Edge>& edges, const glm::vec4& light);
void addCaps(const Mesh& mesh, const Facings& facings, const glm::vec4& light, Volume& volume);

// Ends the volume just under a plane, instead of at infinity. It stays closed, and every count
// above the plane stays as it was. Nothing changes unless a lamp is higher than the whole mesh.
void stopAtFloor(const Mesh& mesh, const glm::vec4& light, const glm::vec4& floor, Volume& volume);

}  // namespace robust_volumes
