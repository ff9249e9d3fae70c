// The Weiler-Atherton polygon clipper, for concave polygons with holes.
#pragma once

#include <vector>

#include "polygon.h"

namespace weiler_atherton {

// Each piece is one outline, followed by its holes.
struct Pieces {
  std::vector<Shape> inside;
  std::vector<Shape> outside;
};

// Cuts `subject` along the boundary of `cutter`. Both must come from one call of snap(), or be
// pieces of polygons that do: then their edges meet only at corners, or coincide from end to end.
Pieces clip(const Shape& subject, const Shape& cutter);

// The boundary of the area that the contours wind round counter-clockwise. Their edges must meet
// as for clip(), but they may cross, double back or repeat each other.
Shape untangle(const Shape& contours);

}  // namespace weiler_atherton
