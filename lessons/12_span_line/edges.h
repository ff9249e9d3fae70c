// From an outline in world space to its edges in the window, ready to be cut by scan lines.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "polygon.h"

namespace span_line {

// In window space, pixel centres have whole coordinates, and y counts scan lines from the bottom.
struct View {
  // `worldToClip` is a perspective projection times the view.
  View(const glm::dmat4& worldToClip, const glm::dvec3& eyePosition, glm::ivec2 windowSize);

  glm::dmat4 worldToWindow;  // before the division by w
  glm::dvec4 nearPlane;
  glm::dvec3 eye;
  glm::ivec2 size;
};

// The first pixel centre at or after `position`, kept between 0 and `limit`. Left and bottom edges
// thus own the centres that they touch, and right and top edges don't: neighbours never overlap.
inline int firstPixel(double position, int limit) {
  if (!(position > 0)) return 0;
  if (position > limit) return limit;
  const int whole = int(position);
  return whole + (whole < position);
}

// It crosses the scan lines from `bottom` up to, but not including, `top`.
struct Edge {
  int bottom;
  int top;
  double bottomX;
  double slope;

  int pixelAt(int y, const View& view) const {
    return firstPixel(bottomX + slope * (y - bottom), view.size.x);
  }
};
using Edges = std::vector<Edge>;

// Clips the outline at the near plane, and replaces `edges` by those that cross a scan line.
void findEdges(Outline& outline, const View& view, Edges& edges);

}  // namespace span_line
