// Step 5: the spans become pixels, which is all that GL sees of the scene.
#pragma once

#include <glm/glm.hpp>

#include "span_line.h"

namespace span_line {

struct Palette {
  glm::vec3 ambient;
  glm::vec3 diffuse;
  glm::vec3 background;
};

// Replaces every pixel of the viewport, which has the view's size. The window needs no depth or
// stencil buffer. All state but the raster position is left as it was found.
void paintSpans(const Polygons& scene, const Findings& found, const glm::dvec3& light,
                const Palette& palette, const View& view);

}  // namespace span_line
