// The colours of a verdict's picture.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

constexpr glm::u8vec4 kFalseColour{255, 0, 0, 255};
constexpr glm::u8vec4 kMissedColour{0, 64, 255, 255};
constexpr glm::u8vec4 kShadeColour{255, 220, 0, 255};

// For a pixel with nothing wrong.
inline glm::u8vec4 greyFor(glm::u8vec4 pixel) {
  return glm::u8vec4(60 + (pixel.r + pixel.g + pixel.b) / 4);
}
