// What a model is made from: loose triangles of any size, anywhere, wound either way.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <string>
#include <vector>

// Which of a shape's own axes points to the sky.
enum class Up { PlusY, PlusZ, PlusX, MinusY, MinusZ, MinusX };

inline const glm::vec3 kPlainColour(0.88f, 0.42f, 0.27f);

struct Corner {
  glm::dvec3 position{};
  glm::vec3 colour = kPlainColour;
  glm::vec2 texCoord{};
};
using Facet = std::array<Corner, 3>;

struct ImageFile {
  std::string name;
  std::string bytes;                     // empty for no texture
  glm::vec3 plainColour = kPlainColour;  // shown if the bytes cannot be decoded
};

struct Shape {
  struct Part {
    std::vector<Facet> facets;
    ImageFile image;
  };
  std::vector<Part> parts;
  Up up = Up::PlusY;
};
