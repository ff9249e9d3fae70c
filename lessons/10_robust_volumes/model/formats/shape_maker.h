// Gathers faces and textures into a Shape, and holds every format to the same limits.
#pragma once

#include <filesystem>
#include <map>
#include <utility>

#include "../shape.h"

void checkTriangleCount(std::size_t count);

// It makes one part for each texture.
class ShapeMaker {
 public:
  static constexpr std::size_t kUntextured = 0;

  explicit ShapeMaker(std::filesystem::path file) : file_(std::move(file)) {}

  // An image with no bytes is read from the file of its name. If that fails, it is kUntextured.
  std::size_t partFor(ImageFile image);
  void addFace(std::vector<Corner>& polygon, std::size_t part = kUntextured);
  Shape finish(Up up = Up::PlusY) { return {std::move(parts_), up}; }

 private:
  std::filesystem::path file_;
  std::vector<Shape::Part> parts_ = std::vector<Shape::Part>(1);
  std::map<std::string, std::size_t> partsByImage_;
  std::size_t triangles_ = 0;
};
