#include "edges.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace span_line {
namespace {

glm::dvec2 toWindow(const glm::dvec3& point, const View& view) {
  const glm::dvec4 image = view.worldToWindow * glm::dvec4(point, 1);
  return glm::dvec2(image) / image.w;
}

}  // namespace

View::View(const glm::dmat4& worldToClip, const glm::dvec3& eyePosition, glm::ivec2 windowSize)
    : eye(eyePosition), size(windowSize) {
  const glm::dvec2 half = glm::dvec2(size) / 2.0;
  const glm::dmat4 viewport = glm::scale(glm::translate(glm::dmat4(1), {half - 0.5, 0}), {half, 1});
  worldToWindow = viewport * worldToClip;
  nearPlane = glm::row(worldToClip, 2) + glm::row(worldToClip, 3);  // GL keeps z >= -w
}

void findEdges(Outline& outline, const View& view, Edges& edges) {
  clip(outline, view.nearPlane);
  edges.clear();
  if (outline.empty()) return;
  glm::dvec2 previous = toWindow(outline.back(), view);
  for (const glm::dvec3& corner : outline) {
    // Always from the lower end, so that neighbours round a shared edge alike and leave no crack.
    const glm::dvec2 next = toWindow(corner, view);
    const glm::dvec2 low = next.y < previous.y ? next : previous;
    const glm::dvec2 high = next.y < previous.y ? previous : next;
    previous = next;
    const int bottom = firstPixel(low.y, view.size.y);
    const int top = firstPixel(high.y, view.size.y);
    if (bottom >= top) continue;
    const double slope = (high.x - low.x) / (high.y - low.y);
    edges.push_back({bottom, top, low.x + slope * (bottom - low.y), slope});
  }
}

}  // namespace span_line
