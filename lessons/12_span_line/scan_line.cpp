#include "scan_line.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace span_line {
namespace {

struct ActiveEdge {
  Edge edge;
  int polygon;
  int x;  // on the present scan line
};
using ActiveEdges = std::vector<ActiveEdge>;

// For each scan line, the edges that start on it. Polygons that face away from the eye have none.
std::vector<ActiveEdges> buildEdgeTable(const Polygons& scene, const View& view) {
  std::vector<ActiveEdges> table(view.size.y);
  Outline outline;
  Edges edges;
  for (int i = 0; i < int(scene.size()); ++i) {
    if (!faces(scene[i], view.eye)) continue;
    outline = scene[i].corners;
    findEdges(outline, view, edges);
    for (const Edge& edge : edges) table[edge.bottom].push_back({edge, i, 0});
  }
  return table;
}

// A plane is still a plane in window space, so a polygon's depth is dot(formula, (x, y, 1)).
std::vector<glm::dvec3> findDepthFormulas(const Polygons& scene, const View& view) {
  const glm::dmat4 windowToWorld = glm::inverse(view.worldToWindow);
  std::vector<glm::dvec3> formulas(scene.size());
  for (size_t i = 0; i < scene.size(); ++i) {
    const glm::dvec4 plane = scene[i].plane * windowToWorld;
    if (faces(scene[i], view.eye)) formulas[i] = glm::dvec3(plane.x, plane.y, plane.w) / -plane.z;
  }
  return formulas;
}

// Edges seldom change places from one line to the next, so an insertion sort has little to do.
void advanceTo(int y, const ActiveEdges& starting, const View& view, ActiveEdges& active) {
  const auto hasEnded = [y](const ActiveEdge& each) { return each.edge.top == y; };
  active.erase(std::remove_if(active.begin(), active.end(), hasEnded), active.end());
  active.insert(active.end(), starting.begin(), starting.end());
  for (size_t i = 0; i < active.size(); ++i) {
    ActiveEdge moving = active[i];
    moving.x = moving.edge.pixelAt(y, view);
    size_t place = i;
    while (place > 0 && active[place - 1].x > moving.x) {
      active[place] = active[place - 1];
      --place;
    }
    active[place] = moving;
  }
}

// A walk along a scan line, and what it has found so far.
struct Walk {
  std::vector<glm::dvec3> depthFormulas;
  std::vector<int> inside;  // the polygons that it has entered and not yet left
  std::vector<Spans> visible;
};

void enterOrLeave(int polygon, Walk& walk) {
  const auto found = std::find(walk.inside.begin(), walk.inside.end(), polygon);
  if (found == walk.inside.end()) {
    walk.inside.push_back(polygon);
  } else {
    *found = walk.inside.back();
    walk.inside.pop_back();
  }
}

// The polygons that are nearest to the eye at the span's first pixel, and at its last.
glm::ivec2 nearestAtEnds(const Span& span, const Walk& walk) {
  const glm::dvec2 ends(span.left, span.right - 1);
  glm::ivec2 nearest(walk.inside.front());
  glm::dvec2 least(std::numeric_limits<double>::infinity());
  for (const int polygon : walk.inside) {
    const glm::dvec3& formula = walk.depthFormulas[polygon];
    const glm::dvec2 depth = formula.x * ends + (formula.y * span.y + formula.z);
    nearest = glm::mix(nearest, glm::ivec2(polygon), glm::lessThan(depth, least));
    least = glm::min(least, depth);
  }
  return nearest;
}

// Depth is linear along a span, so a polygon that is nearest at both ends is nearest all the way.
// If the ends disagree, one polygon pierces another in between, and halving finds the place.
void giveToNearest(const Span& span, Walk& walk) {
  const glm::ivec2 nearest = nearestAtEnds(span, walk);
  if (nearest[0] != nearest[1]) {
    const int middle = (span.left + span.right) / 2;
    giveToNearest({span.y, span.left, middle}, walk);
    giveToNearest({span.y, middle, span.right}, walk);
  } else {
    append(walk.visible[nearest[0]], span);
  }
}

}  // namespace

std::vector<Spans> findVisibleSpans(const Polygons& scene, const View& view) {
  const std::vector<ActiveEdges> edgeTable = buildEdgeTable(scene, view);
  Walk walk{findDepthFormulas(scene, view), {}, std::vector<Spans>(scene.size())};
  ActiveEdges active;
  for (int y = 0; y < view.size.y; ++y) {
    advanceTo(y, edgeTable[y], view, active);
    int x = 0;
    for (const ActiveEdge& next : active) {
      if (next.x > x && !walk.inside.empty()) giveToNearest({y, x, next.x}, walk);
      enterOrLeave(next.polygon, walk);
      x = next.x;
    }
  }
  return std::move(walk.visible);
}

}  // namespace span_line
