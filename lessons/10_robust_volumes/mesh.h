// Turns loose triangles into a mesh that knows its edges. No OpenGL here.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

// Triangles as a file gives them: any size, anywhere, wound either way, with nothing shared.
using Soup = std::vector<std::array<glm::dvec3, 3>>;

struct Edge {
  Index from, to;
};

struct Mesh {
  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;
  std::vector<glm::vec3> normals;  // one for each triangle, by its winding, twice its area long
  std::vector<Edge> edges;         // each from its lower index to its higher
  std::vector<std::array<Index, 3>> edgesOf;  // A triangle's edge i leaves its corner i.
  bool closed = false;                        // Each edge is walked as often back as forth.
};

// Welds the soup, and drops triangles of no area, all in linear time.
Mesh buildMesh(Soup soup);

std::vector<int> sumEdges(const Mesh& mesh, const std::vector<int>& directions);
