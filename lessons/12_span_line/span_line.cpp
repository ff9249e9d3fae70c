#include "span_line.h"

#include <algorithm>

namespace span_line {
namespace {

// Only what lies between the receiver's plane and the light's height can block a ray.
void projectOntoPlane(Outline& caster, const glm::dvec4& plane, const glm::dvec3& light) {
  clip(caster, plane);
  clip(caster, ceilingOver(plane, light));
  flatten(caster, plane, light);
}

// There are nearly always two, which need no general sort.
void sortCrossings(std::vector<int>& crossings) {
  if (crossings.size() == 2) {
    const int left = std::min(crossings[0], crossings[1]);
    crossings[1] = std::max(crossings[0], crossings[1]);
    crossings[0] = left;
  } else {
    std::sort(crossings.begin(), crossings.end());
  }
}

// Tries the span against each cut from `first` on. What no cut covers stays lit.
void splitSpan(const Span& span, const Spans& cuts, size_t first, Spans& shadowed) {
  for (size_t i = first; i < cuts.size(); ++i) {
    switch (coverOf(span, cuts[i])) {
      case Cover::None: break;
      case Cover::Whole: append(shadowed, span); return;
      case Cover::Part:
        const int border = cuts[i].left > span.left ? cuts[i].left : cuts[i].right;
        splitSpan({span.y, span.left, border}, cuts, i, shadowed);
        splitSpan({span.y, border, span.right}, cuts, i, shadowed);
        return;
    }
  }
}

}  // namespace

// A corner as high as the light has its shadow at infinity, so the ceiling is a little lower.
glm::dvec4 ceilingOver(const glm::dvec4& plane, const glm::dvec3& light) {
  constexpr double kNearlyAll = 1 - 1e-6;
  return glm::dvec4(0, 0, 0, kNearlyAll * heightAbove(plane, light)) - plane;
}

void flatten(Outline& outline, const glm::dvec4& plane, const glm::dvec3& light) {
  const double lightHeight = heightAbove(plane, light);
  for (glm::dvec3& corner : outline) {
    const double stretch = lightHeight / (lightHeight - heightAbove(plane, corner));
    corner = light + stretch * (corner - light);
  }
}

// Only the lines that cross both the shadow and the receiver are visited. A line enters the shadow
// at one edge and leaves at the next, more than once if the shadow is concave.
void addCuts(const Edges& shadow, const Spans& receiver, const View& view, Cuts& cuts) {
  int bottom = view.size.y;
  int top = 0;
  for (const Edge& edge : shadow) {
    bottom = std::min(bottom, edge.bottom);
    top = std::max(top, edge.top);
  }
  bottom = std::max(bottom, receiver.front().y);
  top = std::min(top, receiver.back().y + 1);
  if (bottom >= top) return;

  std::vector<int> crossings;
  crossings.reserve(shadow.size());
  for (int y = bottom; y < top; ++y) {
    crossings.clear();
    for (const Edge& edge : shadow) {
      if (y >= edge.bottom && y < edge.top) crossings.push_back(edge.pixelAt(y, view));
    }
    sortCrossings(crossings);
    for (size_t i = 1; i < crossings.size(); i += 2) {
      if (crossings[i - 1] < crossings[i]) cuts[y].push_back({y, crossings[i - 1], crossings[i]});
    }
  }
}

Cover coverOf(const Span& span, const Span& cut) {
  if (cut.right <= span.left || cut.left >= span.right) return Cover::None;
  if (cut.left <= span.left && cut.right >= span.right) return Cover::Whole;
  return Cover::Part;
}

Spans splitSpans(const Spans& receiver, Cuts& cuts) {
  Spans shadowed;
  for (const Span& span : receiver) splitSpan(span, cuts[span.y], 0, shadowed);
  for (int y = receiver.front().y; y <= receiver.back().y; ++y) cuts[y].clear();
  return shadowed;
}

Findings findSpans(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light,
                   const View& view) {
  Findings found{findVisibleSpans(scene, view), std::vector<Spans>(scene.size())};
  Cuts cuts(view.size.y);
  Outline outline;
  Edges edges;
  for (size_t i = 0; i < scene.size(); ++i) {
    const Spans& receiver = found.visible[i];
    if (receiver.empty() || pairs[i].empty()) continue;
    for (const int caster : pairs[i]) {
      outline = scene[caster].corners;
      projectOntoPlane(outline, scene[i].plane, light);
      findEdges(outline, view, edges);
      addCuts(edges, receiver, view, cuts);
    }
    found.shadowed[i] = splitSpans(receiver, cuts);
  }
  return found;
}

}  // namespace span_line
