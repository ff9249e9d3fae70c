// Flat polygons with whole-number coordinates, so that each test on them is exact.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace weiler_atherton {

// Coordinates run from -kGridLimit to kGridLimit, which keeps cross() well within 64 bits.
constexpr std::int64_t kGridLimit = 1 << 26;

struct Point {
  std::int64_t x;
  std::int64_t y;
};

// A closed loop. The polygon is on its left: outlines go counter-clockwise, and holes clockwise.
using Contour = std::vector<Point>;

// A polygon, perhaps with holes. (Windows has taken the name Polygon.)
using Shape = std::vector<Contour>;

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
inline bool operator<(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }
inline std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

// Positive if b points to the left of a, negative if to the right, and zero if they are parallel.
inline std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

// An upright rectangle, borders included. It starts empty.
struct Box {
  Point low{INT64_MAX, INT64_MAX};
  Point high{INT64_MIN, INT64_MIN};

  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
};

}  // namespace weiler_atherton
