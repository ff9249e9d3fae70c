#include "shape_maker.h"

#include <algorithm>
#include <limits>

#include "../messages.h"
#include "files.h"
#include "polygons.h"

void checkTriangleCount(std::size_t count) {
  constexpr std::size_t kMaxTriangles = 5'000'000;
  if (count <= kMaxTriangles) return;
  refuse("the model is over the limit of " + std::to_string(kMaxTriangles) + " triangles");
}

std::size_t ShapeMaker::partFor(ImageFile image) {
  if (image.name.empty()) return kUntextured;
  const auto [entry, isNew] = partsByImage_.try_emplace(image.name, kUntextured);
  if (!isNew) return entry->second;
  if (image.bytes.empty()) image.bytes = readNeighbour(file_, image.name);
  if (image.bytes.empty()) return kUntextured;
  entry->second = parts_.size();
  parts_.push_back({{}, std::move(image)});
  return entry->second;
}

void ShapeMaker::addFace(std::vector<Corner>& polygon, std::size_t part) {
  if (polygon.size() < 3) return;  // Points and lines cast no shadow.
  const auto isFinite = [](const Corner& corner) {
    return glm::length(corner.position) <= std::numeric_limits<float>::max();
  };
  if (!std::all_of(polygon.begin(), polygon.end(), isFinite)) {
    refuse("a coordinate is not a finite number");
  }
  triangles_ += polygon.size() - 2;
  checkTriangleCount(triangles_);
  triangulate(polygon, parts_[part].facets);
}
