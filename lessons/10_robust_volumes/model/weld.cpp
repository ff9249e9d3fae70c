// Joins loose triangles where their corners meet. Files repeat a point at every seam.
#include <utility>

#include "steps.h"
#include "table.h"

namespace {

constexpr double kWeldDistance = 1e-5;  // of the shape's usual radius: far less than a pixel
constexpr double kCellSize = 12 * kWeldDistance;

// Brings the shape to the origin and to a size of about 1, where floats hold it well.
void normalise(Shape& shape) {
  constexpr double kFarthest = 1e9;  // Lengths stay finite in floats, and cells' numbers in a Key.
  std::vector<glm::dvec3> samples;
  for (const Shape::Part& part : shape.parts) {
    for (const auto& [a, b, c] : part.facets) {
      samples.push_back((a.position + b.position + c.position) / 3.0);
    }
  }
  if (samples.empty()) return;
  const glm::dvec3 middle = medianOf(samples);
  samples.clear();
  for (const Shape::Part& part : shape.parts) {
    for (const auto& [a, b, c] : part.facets) {
      samples.push_back(glm::abs(a.position - middle) + glm::abs(b.position - middle) +
                        glm::abs(c.position - middle));
    }
  }
  const double radius = glm::length(medianOf(std::move(samples))) / 3;
  for (Shape::Part& part : shape.parts) {
    for (Facet& facet : part.facets) {
      for (Corner& corner : facet) {
        corner.position = glm::clamp((corner.position - middle) / radius, -kFarthest, kFarthest);
      }
    }
  }
}

glm::i64vec3 cellOf(const glm::dvec3& point) { return glm::floor(point / kCellSize + 0.5); }

// Points are filed under the cells of a fine grid. Two that are a hair apart may still lie in
// different cells, so every cell within reach is searched.
Number findOrAddPoint(const glm::vec3& corner, std::vector<glm::vec3>& points, HashTable& grid) {
  const auto isClose = [&](Number i) { return glm::distance(points[i], corner) < kWeldDistance; };
  const glm::i64vec3 low = cellOf(glm::dvec3(corner) - kWeldDistance);
  const glm::i64vec3 high = cellOf(glm::dvec3(corner) + kWeldDistance);
  for (auto x = low.x; x <= high.x; ++x) {
    for (auto y = low.y; y <= high.y; ++y) {
      for (auto z = low.z; z <= high.z; ++z) {
        if (const Number found = grid.find({x, y, z}, isClose); found != kNone) return found;
      }
    }
  }
  points.push_back(corner);
  return grid.addNext(cellOf(corner));
}

}  // namespace

void weld(Shape& shape, Model& model) {
  normalise(shape);
  std::size_t facets = 0;
  for (const Shape::Part& part : shape.parts) facets += part.facets.size();
  HashTable grid(2 * facets);
  for (Shape::Part& part : shape.parts) {
    std::size_t kept = 0;
    for (const Facet& facet : part.facets) {
      const Number a = findOrAddPoint(facet[0].position, model.points, grid);
      const Number b = findOrAddPoint(facet[1].position, model.points, grid);
      const Number c = findOrAddPoint(facet[2].position, model.points, grid);
      if (a == b || b == c || c == a) continue;  // Welding has shrunk it to a line.
      model.triangles.push_back({a, b, c});
      part.facets[kept++] = facet;
    }
    part.facets.resize(kept);
  }
}
