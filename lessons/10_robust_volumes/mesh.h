// A mesh that knows its edges. Any triangles will do: open or closed, wound either way, with any
// number of them on one edge. Points stay where they are given.
#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace robust_volumes {

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

struct Edge {
  Index from;
  Index to;
};

struct Mesh {
  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;
  std::vector<Edge> edges;  // each from its lower-numbered point to its higher

  // For each triangle:
  std::vector<glm::vec4> planes;              // (normal, d), by its winding
  std::vector<std::array<Index, 3>> walksOf;  // 2e goes along edge e, and 2e + 1 against it.
};

// From triangles that already share their points.
Mesh buildMesh(std::vector<glm::vec3> points, std::vector<Triangle> triangles);

// From loose triangles, three corners to each. Corners in the same cell of a grid become one point,
// so `cellSize` should be far too small to see.
Mesh weldMesh(const std::vector<glm::vec3>& corners, float cellSize);

}  // namespace robust_volumes
