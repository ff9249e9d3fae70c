// Visible surfaces without a depth buffer: one scan line at a time, from edge to edge.
#pragma once

#include <vector>

#include "edges.h"

namespace span_line {

// The pixels of scan line `y` from `left` up to, but not including, `right`.
struct Span {
  int y;
  int left;
  int right;
};
using Spans = std::vector<Span>;

// Adds a span at the end, or lengthens the last one if the two touch.
inline void append(Spans& spans, const Span& span) {
  if (!spans.empty() && spans.back().y == span.y && spans.back().right == span.left) {
    spans.back().right = span.right;
  } else {
    spans.push_back(span);
  }
}

// For each polygon, the spans in which it is the nearest: bottom to top, and left to right.
std::vector<Spans> findVisibleSpans(const Polygons& scene, const View& view);

}  // namespace span_line
