// Weiler and Atherton's visible-surface algorithm: what can be seen, as polygons instead of pixels.
#pragma once

#include <vector>

#include "view.h"

namespace weiler_atherton {

// A part of one face, on the grid of some view.
struct Fragment {
  size_t face;
  Shape shape;
};

// The parts of the faces that nothing hides. They cover the picture of the scene exactly once.
// shapes[i] is faces[i] as `view` projects it, after snap().
std::vector<Fragment> findVisible(const Faces& faces, const std::vector<Shape>& shapes,
                                  const View& view);

}  // namespace weiler_atherton
