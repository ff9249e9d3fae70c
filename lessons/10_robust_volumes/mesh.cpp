#include "mesh.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

namespace {

constexpr float kWeldDistance = 1e-5f;  // of the model's radius: far less than a pixel
constexpr float kCellSize = 12 * kWeldDistance;
constexpr Index kNone = std::numeric_limits<Index>::max();

// A hash table of the numbers 0, 1, 2..., which index an array of the caller's. Its two flat arrays
// take a fraction of the time and memory of std::unordered_map's millions of nodes.
class Table {
 public:
  explicit Table(size_t buckets) : newest_(buckets + 1, kNone) {}

  template <class Test>
  Index find(const glm::uvec3& key, const Test& matches) const {
    Index item = newest_[bucketOf(key)];
    while (item != kNone && !matches(item)) item = older_[item];
    return item;
  }

  Index addNext(const glm::uvec3& key) {
    Index& newest = newest_[bucketOf(key)];
    older_.push_back(newest);
    newest = Index(older_.size() - 1);
    return newest;
  }

 private:
  size_t bucketOf(const glm::uvec3& key) const {
    return (key.x * 73856093ULL + key.y * 19349663ULL + key.z * 83492791ULL) % newest_.size();
  }

  std::vector<Index> newest_, older_;
};

template <class Vector>
Vector normalOf(const Vector& a, const Vector& b, const Vector& c) {
  return glm::cross(b - a, c - a);
}

// They come out first, so that a stray one far away cannot spoil the fit.
void dropTrianglesOfNoArea(Soup& soup) {
  const auto hasNoArea = [](const auto& corners) {
    const auto& [a, b, c] = corners;
    return glm::length(normalOf(a, b, c)) <= 1e-12 * glm::distance(a, b) * glm::distance(a, c);
  };
  soup.erase(std::remove_if(soup.begin(), soup.end(), hasNoArea), soup.end());
}

glm::uvec3 cellOf(const glm::vec3& point) {
  return glm::i64vec3(glm::floor(point / kCellSize)) + glm::int64(1 << 30);
}

// Points are filed under the cells of a fine grid. Two that are a hair apart may still lie in
// different cells, so every cell within reach is searched.
Index findOrAddPoint(const glm::vec3& corner, std::vector<glm::vec3>& points, Table& grid) {
  const auto isClose = [&](Index i) { return glm::distance(points[i], corner) < kWeldDistance; };
  const glm::uvec3 low = cellOf(corner - kWeldDistance), high = cellOf(corner + kWeldDistance);
  for (unsigned x = low.x; x <= high.x; ++x) {
    for (unsigned y = low.y; y <= high.y; ++y) {
      for (unsigned z = low.z; z <= high.z; ++z) {
        if (const Index found = grid.find({x, y, z}, isClose); found != kNone) return found;
      }
    }
  }
  points.push_back(corner);
  return grid.addNext(cellOf(corner));
}

void weld(const Soup& soup, Mesh& mesh) {
  Table grid(2 * soup.size());
  for (const auto& corners : soup) {
    const Index a = findOrAddPoint(corners[0], mesh.points, grid);
    const Index b = findOrAddPoint(corners[1], mesh.points, grid);
    const Index c = findOrAddPoint(corners[2], mesh.points, grid);
    if (a == b || b == c || c == a) continue;  // Welding has shrunk it to a line.
    mesh.triangles.push_back({a, b, c});
    mesh.normals.push_back(normalOf(mesh.points[a], mesh.points[b], mesh.points[c]));
  }
}

// An edge may have any number of triangles: they name it, and it does not name them.
void findEdges(Mesh& mesh) {
  Table known(2 * mesh.triangles.size());
  const auto findOrAddEdge = [&](Index a, Index b) {
    const Index from = std::min(a, b), to = std::max(a, b);
    const auto isIt = [&](Index i) { return mesh.edges[i].from == from && mesh.edges[i].to == to; };
    if (const Index found = known.find({from, to, 0}, isIt); found != kNone) return found;
    mesh.edges.push_back({from, to});
    return known.addNext({from, to, 0});
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    mesh.edgesOf.push_back({findOrAddEdge(a, b), findOrAddEdge(b, c), findOrAddEdge(c, a)});
  }
}

}  // namespace

// Walks round each triangle, as it is wound (direction +1) or the other way (-1). Returns for each
// edge the walks along it, less the walks against it.
std::vector<int> sumEdges(const Mesh& mesh, const std::vector<int>& directions) {
  std::vector<int> sums(mesh.edges.size());
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const auto [a, b, c] = mesh.triangles[t];
    const auto [ab, bc, ca] = mesh.edgesOf[t];
    const int direction = directions[t];
    sums[ab] += a < b ? direction : -direction;
    sums[bc] += b < c ? direction : -direction;
    sums[ca] += c < a ? direction : -direction;
  }
  return sums;
}

Mesh buildMesh(Soup soup) {
  dropTrianglesOfNoArea(soup);
  Mesh mesh;
  weld(soup, mesh);
  findEdges(mesh);
  const std::vector<int> sums = sumEdges(mesh, std::vector<int>(mesh.triangles.size(), 1));
  mesh.closed = std::all_of(sums.begin(), sums.end(), [](int sum) { return sum == 0; });
  return mesh;
}
