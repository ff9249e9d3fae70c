// From pixels to rays, and from their colours to the window. Pixels count from the bottom left.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <vector>

#include "shadow_rays.h"

namespace shadow_rays {

// A pinhole, which sees what GL would with these matrices: a lookAt and a perspective.
struct Camera {
  Camera(const glm::mat4& view, const glm::mat4& projection, glm::ivec2 windowSize);
  Ray rayThrough(const Floats& x, const Floats& y) const;

  glm::vec3 eye;
  glm::vec3 right;   // from one pixel to the next
  glm::vec3 up;      // from one row to the next
  glm::vec3 corner;  // from the eye to the middle of pixel (0, 0)
};

// The pixels from `low` up to, but not including, `high`.
struct Tile {
  glm::ivec2 low;
  glm::ivec2 high;
};

// Cuts the window into small tiles, and shares them among the CPU's cores.
void forEachTile(glm::ivec2 windowSize, const std::function<void(const Tile&)>& work);

struct Picture {
  void resize(glm::ivec2 windowSize);
  // Gives each pixel of the tile the colour of its ray.
  void paint(const Camera& camera, const Tile& tile,
             const std::function<Vectors(const Ray&)>& colourOf);
  void fill(const Tile& tile, const glm::vec3& colour);
  glm::ivec3 at(glm::ivec2 pixel) const;  // from 0 to 255
  // Copies it over the whole viewport.
  void show() const;

  glm::ivec2 size{0};
  int rowLength = 0;  // a whole number of batches
  std::vector<std::uint32_t> pixels;
};

}  // namespace shadow_rays
