#include "snap.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <utility>

#include "clip.h"

namespace weiler_atherton {
namespace {

struct Edge {
  Point from;
  Point along;
  Box box;
};

Edge edgeOf(const Contour& contour, size_t i) {
  const Point from = contour[i];
  const Point to = contour[(i + 1) % contour.size()];
  Edge edge{from, to - from, {}};
  edge.box.add(from);
  edge.box.add(to);
  return edge;
}

// length * part / whole, to the nearest whole number, with halves going up. The product needs more
// than 64 bits, so doubles make a guess. Its remainder is small, and so survives the wrapping round
// of unsigned arithmetic.
std::int64_t scale(std::int64_t length, std::int64_t part, std::int64_t whole) {
  const auto guess = std::int64_t(std::floor(double(length) * double(part) / double(whole)));
  const auto remainder = std::int64_t(std::uint64_t(length) * part - std::uint64_t(guess) * whole);
  return 2 * remainder >= whole ? guess + 1 : guess;
}

// Edges that only touch, or that overlap, meet at a corner, and need no new point.
void addCrossing(const Edge& a, const Edge& b, std::vector<Point>& points) {
  const std::int64_t turn = cross(a.along, b.along);
  const std::int64_t sign = turn < 0 ? -1 : 1;
  const std::int64_t whole = sign * turn;
  const std::int64_t partOfA = sign * cross(b.from - a.from, b.along);
  const std::int64_t partOfB = sign * cross(b.from - a.from, a.along);
  if (partOfA <= 0 || partOfA >= whole || partOfB <= 0 || partOfB >= whole) return;
  points.push_back(a.from +
                   Point{scale(a.along.x, partOfA, whole), scale(a.along.y, partOfA, whole)});
}

// Sorted, and each only once.
std::vector<Point> findCornersAndCrossings(const std::vector<Shape>& polygons) {
  std::vector<Edge> edges;
  for (const Shape& polygon : polygons) {
    for (const Contour& contour : polygon) {
      for (size_t i = 0; i < contour.size(); ++i) edges.push_back(edgeOf(contour, i));
    }
  }
  std::sort(edges.begin(), edges.end(),
            [](const Edge& a, const Edge& b) { return a.box.low.x < b.box.low.x; });
  std::vector<Point> points;
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    points.push_back(a->from);
    for (auto b = a + 1; b != edges.end() && b->box.low.x <= a->box.high.x; ++b) {
      if (a->box.meets(b->box)) addCrossing(*a, *b, points);
    }
  }
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

// Does the edge's line pass through the square of this width round `centre`? Of its four corners
// the square owns the lower left one only, just as halves round up.
bool passesThrough(const Edge& edge, Point centre, std::int64_t width) {
  const std::int64_t offset = 2 * cross(edge.along, centre - edge.from);
  return std::abs(offset) < width * (std::abs(edge.along.x) + std::abs(edge.along.y)) ||
         offset == cross(edge.along, {width, width});
}

// The edge's start, then in order those of the sorted `points` that it passes on its way.
Contour findStops(const Edge& edge, const std::vector<Point>& points, std::int64_t reach) {
  const Box nearby{edge.box.low - Point{reach, reach}, edge.box.high + Point{reach, reach}};
  const auto progress = [&](Point point) { return dot(point - edge.from, edge.along); };
  Contour stops = {edge.from};
  for (auto point = std::lower_bound(points.begin(), points.end(), nearby.low);
       point != points.end() && point->x <= nearby.high.x; ++point) {
    if (!nearby.meets({*point, *point}) || !passesThrough(edge, *point, 2 * reach + 1)) continue;
    const bool between = progress(*point) > 0 && progress(*point) < dot(edge.along, edge.along);
    if (between) stops.push_back(*point);
  }
  // Ties must fall the same way for a neighbour that runs along this edge in the other direction.
  std::sort(stops.begin(), stops.end(), [&](Point a, Point b) {
    return progress(a) != progress(b) ? progress(a) < progress(b) : cross(edge.along, b - a) > 0;
  });
  return stops;
}

// Reroutes each edge through the points that it passes. Edges of no length drop out.
void bendEdges(std::vector<Shape>& polygons, const std::vector<Point>& points, std::int64_t reach) {
  for (Shape& polygon : polygons) {
    Shape bent;
    for (const Contour& contour : polygon) {
      Contour route;
      for (size_t i = 0; i < contour.size(); ++i) {
        const Edge edge = edgeOf(contour, i);
        if (edge.along == Point{0, 0}) continue;
        const Contour stops = findStops(edge, points, reach);
        route.insert(route.end(), stops.begin(), stops.end());
      }
      if (!route.empty()) bent.push_back(std::move(route));
    }
    polygon = std::move(bent);
  }
}

// The known corner within reach of `corner`. If there is none, `corner` becomes known.
Point mergeCorner(Point corner, std::set<Point>& known, std::int64_t reach) {
  const Box nearby{corner - Point{reach, reach}, corner + Point{reach, reach}};
  for (auto other = known.lower_bound(nearby.low);
       other != known.end() && other->x <= nearby.high.x; ++other) {
    if (nearby.meets({*other, *other})) return *other;
  }
  known.insert(corner);
  return corner;
}

}  // namespace

// Snap rounding. To round a crossing alone would bend its two edges, perhaps across a third. So
// every edge that passes through the crossing's grid square bends with them.
void snap(std::vector<Shape>& polygons) {
  bendEdges(polygons, findCornersAndCrossings(polygons), 0);
  for (Shape& polygon : polygons) polygon = untangle(polygon);
}

void weld(std::vector<Shape>& polygons, std::int64_t reach) {
  std::set<Point> corners;
  for (Shape& polygon : polygons) {
    for (Contour& contour : polygon) {
      for (Point& corner : contour) corner = mergeCorner(corner, corners, reach);
    }
  }
  bendEdges(polygons, {corners.begin(), corners.end()}, reach);
}

}  // namespace weiler_atherton
