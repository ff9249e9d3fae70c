// Gives welded triangles their vertices for lighting: wound alike, and smooth but at creases.
#include <algorithm>
#include <utility>

#include "steps.h"
#include "table.h"

namespace {

constexpr float kCreaseCosine = 0.77f;  // Faces more than 40 degrees apart keep a sharp edge.

// Side 3t + i runs from corner i of triangle t.
// Gives each side the other one on its edge, or kNone.
std::vector<Number> pairSides(const std::vector<Model::Indices>& triangles) {
  const auto edgeOf = [&](Number side) {
    const Number from = triangles[side / 3][side % 3];
    const Number to = triangles[side / 3][(side + 1) % 3];
    return Key(std::min(from, to), std::max(from, to), 0);
  };
  std::vector<Number> twins(3 * triangles.size(), kNone);
  HashTable sides(twins.size());
  for (Number side = 0; side < twins.size(); ++side) {
    const Key edge = edgeOf(side);
    const Number other = sides.find(edge, [&](Number i) { return edgeOf(i) == edge; });
    sides.addNext(edge);
    if (other == kNone || twins[other] != kNone) continue;
    twins[other] = side;
    twins[side] = other;
  }
  return twins;
}

// Says which triangles to turn over, so that each is wound like its neighbours.
std::vector<bool> findTurned(const std::vector<Model::Indices>& triangles) {
  const std::vector<Number> twins = pairSides(triangles);
  std::vector<bool> turned(triangles.size());
  std::vector<bool> seen(triangles.size());
  std::vector<Number> waiting;
  for (Number seed = 0; seed < triangles.size(); ++seed) {
    if (!seen[seed]) waiting.push_back(seed);
    seen[seed] = true;
    while (!waiting.empty()) {
      const Number triangle = waiting.back();
      waiting.pop_back();
      for (Number i = 0; i < 3; ++i) {
        const Number twin = twins[3 * triangle + i];
        if (twin == kNone || seen[twin / 3]) continue;
        const bool runsTheSameWay = triangles[twin / 3][twin % 3] == triangles[triangle][i];
        turned[twin / 3] = turned[triangle] != runsTheSameWay;
        seen[twin / 3] = true;
        waiting.push_back(twin / 3);
      }
    }
  }
  return turned;
}

glm::vec3 unitOrUp(const glm::dvec3& vector) {
  return glm::length(vector) > 0 ? glm::normalize(vector) : glm::dvec3(0, 1, 0);
}

// A point has one normal for each smooth patch that meets there, and one vertex for each colour
// and texture coordinate in that patch.
class VertexMaker {
 public:
  explicit VertexMaker(Model& model)
      : model_(model), patchTable_(2 * model.points.size()), vertexTable_(model.triangles.size()) {}

  Number vertexFor(Number point, const glm::dvec3& faceNormal, const Corner& corner) {
    const Number patch = joinPatch(point, faceNormal);
    const glm::u8vec4 colour = packed(corner.colour);
    const glm::uvec2 texBits = glm::floatBitsToUint(corner.texCoord);
    const Key key(patch, texBits.s + colour.r + 256 * colour.g, texBits.t + colour.b);
    const auto isSame = [&](Number i) {
      const Model::Vertex& vertex = model_.vertices[i];
      return patchOf_[i] == patch && vertex.colour == colour &&
             glm::floatBitsToUint(vertex.texCoord) == texBits;
    };
    if (const Number found = vertexTable_.find(key, isSame); found != kNone) return found;
    model_.vertices.push_back(
        {{}, {}, corner.texCoord, colour, point, corner.colour == kPlainColour});
    patchOf_.push_back(patch);
    return vertexTable_.addNext(key);
  }

  void setNormals() {
    for (std::size_t i = 0; i < patchOf_.size(); ++i) {
      model_.vertices[i].normal = unitOrUp(patches_[patchOf_[i]].normalSum);
    }
  }

 private:
  struct Patch {
    Number point;
    glm::dvec3 normalSum;
  };

  Number joinPatch(Number point, const glm::dvec3& normal) {
    const auto isSmooth = [&](Number i) {
      return patches_[i].point == point &&
             glm::dot(unitOrUp(patches_[i].normalSum), unitOrUp(normal)) > kCreaseCosine;
    };
    if (const Number found = patchTable_.find({point, 0, 0}, isSmooth); found != kNone) {
      patches_[found].normalSum += normal;
      return found;
    }
    patches_.push_back({point, normal});
    return patchTable_.addNext({point, 0, 0});
  }

  Model& model_;
  std::vector<Patch> patches_;
  std::vector<Number> patchOf_;  // for each vertex
  HashTable patchTable_;
  HashTable vertexTable_;
};

}  // namespace

void buildSurface(Shape shape, Model& model) {
  const std::vector<bool> turned = findTurned(model.triangles);
  VertexMaker maker(model);
  std::size_t triangle = 0;
  for (Shape::Part& part : shape.parts) {
    Model::Batch batch{{}, std::move(part.image)};
    for (Facet& facet : part.facets) {
      Model::Indices points = model.triangles[triangle];
      if (turned[triangle++]) {
        std::swap(points[1], points[2]);
        std::swap(facet[1], facet[2]);
      }
      const auto& [a, b, c] = facet;
      const glm::dvec3 normal = glm::cross(b.position - a.position, c.position - a.position);
      batch.triangles.push_back({maker.vertexFor(points[0], normal, a),
                                 maker.vertexFor(points[1], normal, b),
                                 maker.vertexFor(points[2], normal, c)});
    }
    if (!batch.triangles.empty()) model.batches.push_back(std::move(batch));
  }
  maker.setNormals();
}
