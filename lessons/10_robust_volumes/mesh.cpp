#include "mesh.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace robust_volumes {
namespace {

// Numbers keys 0, 1, 2... as it first meets them. It is a hash table in flat arrays, which take a
// fraction of the time and memory of std::unordered_map's millions of nodes.
class Numbering {
 public:
  explicit Numbering(std::size_t expectedKeys) : newestInBucket_(expectedKeys | 1, kNone) {}

  Index numberOf(const glm::ivec3& key) {
    const glm::uvec3 bits(key);
    const Index hash = bits.x + 19349663 * bits.y + 83492791 * bits.z;
    Index& newest = newestInBucket_[hash % newestInBucket_.size()];
    for (Index i = newest; i != kNone; i = entries_[i].older) {
      if (entries_[i].key == key) return i;
    }
    entries_.push_back({key, newest});
    newest = Index(entries_.size() - 1);
    return newest;
  }

 private:
  static constexpr Index kNone = std::numeric_limits<Index>::max();
  struct Entry {
    glm::ivec3 key;
    Index older;  // in the same bucket
  };
  std::vector<Index> newestInBucket_;
  std::vector<Entry> entries_;
};

// An edge may have any number of triangles: they name it, and it does not name them.
void findEdges(Mesh& mesh) {
  Numbering known(2 * mesh.triangles.size());
  const auto walkBetween = [&](Index a, Index b) {
    const Edge edge{std::min(a, b), std::max(a, b)};
    const Index number = known.numberOf({edge.to, edge.to - edge.from, 0});
    if (number == mesh.edges.size()) mesh.edges.push_back(edge);
    return a < b ? 2 * number : 2 * number + 1;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    mesh.walksOf.push_back({walkBetween(a, b), walkBetween(b, c), walkBetween(c, a)});
  }
}

void findPlanes(Mesh& mesh) {
  for (const auto& [a, b, c] : mesh.triangles) {
    const glm::vec3& corner = mesh.points[a];
    const glm::vec3 normal = glm::cross(mesh.points[b] - corner, mesh.points[c] - corner);
    mesh.planes.emplace_back(normal, -glm::dot(normal, corner));
  }
}

}  // namespace

Mesh buildMesh(std::vector<glm::vec3> points, std::vector<Triangle> triangles) {
  const auto isLine = [](const Triangle& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
  };
  triangles.erase(std::remove_if(triangles.begin(), triangles.end(), isLine), triangles.end());
  Mesh mesh;
  mesh.points = std::move(points);
  mesh.triangles = std::move(triangles);
  findEdges(mesh);
  findPlanes(mesh);
  return mesh;
}

Mesh weldMesh(const std::vector<glm::vec3>& corners, float cellSize) {
  Numbering cells(corners.size() / 3);
  std::vector<glm::vec3> points;
  const auto pointAt = [&](const glm::vec3& corner) {
    const Index number = cells.numberOf(glm::i64vec3(glm::floor(corner / cellSize + 0.5f)));
    if (number == points.size()) points.push_back(corner);
    return number;
  };
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    triangles.push_back({pointAt(corners[i]), pointAt(corners[i + 1]), pointAt(corners[i + 2])});
  }
  return buildMesh(std::move(points), std::move(triangles));
}

}  // namespace robust_volumes
