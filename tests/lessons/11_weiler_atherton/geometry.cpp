// The GL-free files, called directly: the clipper against Clipper, and visibility against Embree.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <optional>
#include <polyclipping/clipper.hpp>
#include <set>
#include <sstream>

#include "lessons/11_weiler_atherton/clip.h"
#include "lessons/11_weiler_atherton/snap.h"
#include "lessons/11_weiler_atherton/weiler_atherton.h"
#include "tests/rays/tracer.h"
#include "tests/support/random.h"

using namespace weiler_atherton;

namespace {

namespace lib = ClipperLib;

Shape joined(const std::vector<Shape>& pieces) {
  Shape all;
  for (const Shape& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  return all;
}

template <class Visit>
void forEachEdge(const Shape& polygon, const Visit& visit) {
  for (const Contour& contour : polygon) {
    for (size_t i = 0; i < contour.size(); ++i) {
      visit(contour[i], contour[(i + 1) % contour.size()]);
    }
  }
}

std::int64_t twiceArea(const Shape& polygon) {
  std::int64_t sum = 0;
  forEachEdge(polygon, [&](Point a, Point b) { sum += cross(a, b); });
  return sum;
}

double perimeter(const Shape& polygon) {
  double sum = 0;
  forEachEdge(polygon, [&](Point a, Point b) { sum += std::sqrt(double(dot(b - a, b - a))); });
  return sum;
}

// Each edge counts +1 one way and -1 the other, so edges between neighbouring pieces cancel.
std::map<std::pair<Point, Point>, int> netBoundary(const Shape& polygon) {
  std::map<std::pair<Point, Point>, int> net;
  forEachEdge(polygon, [&](Point a, Point b) {
    const std::pair<Point, Point> edge = std::minmax(a, b);
    if ((net[edge] += a < b ? 1 : -1) == 0) net.erase(edge);
  });
  return net;
}

// Clipper rounds its crossings too, so it works on a grid that is this much finer.
constexpr lib::cInt kFiner = 1 << 20;

lib::Paths toPaths(const Shape& polygon) {
  lib::Paths paths;
  for (const Contour& contour : polygon) {
    lib::Path& path = paths.emplace_back();
    for (const Point point : contour) path.emplace_back(kFiner * point.x, kFiner * point.y);
  }
  return paths;
}

double clipperArea(lib::ClipType operation, const Shape& a, const Shape& b) {
  lib::Clipper clipper;
  clipper.AddPaths(toPaths(a), lib::ptSubject, true);
  clipper.AddPaths(toPaths(b), lib::ptClip, true);
  lib::Paths result;
  clipper.Execute(operation, result, lib::pftPositive, lib::pftPositive);
  double area = 0;
  for (const lib::Path& path : result) area += lib::Area(path);
  return area / kFiner / kFiner;
}

// The same area, slowly and simply. Between one corner or crossing and the next, from left to
// right, the edges bound trapezoids, and each of those is measured at its middle.
double slabArea(lib::ClipType operation, const Shape& a, const Shape& b) {
  using Real = long double;
  struct Line {
    Real left;
    Real right;
    Real atZero;
    Real slope;
    glm::ivec2 winding;  // what crossing it upwards adds, for a and for b
    Real at(Real x) const { return atZero + slope * x; }
  };
  std::vector<Line> lines;
  std::set<Real> cuts;
  for (const int which : {0, 1}) {
    forEachEdge(which == 0 ? a : b, [&](Point p, Point q) {
      if (p.x == q.x) return;
      const Real slope = Real(q.y - p.y) / (q.x - p.x);
      Line line{
          Real(std::min(p.x, q.x)), Real(std::max(p.x, q.x)), p.y - slope * p.x, slope, {0, 0}};
      line.winding[which] = p.x < q.x ? 1 : -1;
      cuts.insert({line.left, line.right});
      for (const Line& other : lines) {
        if (other.slope != slope) cuts.insert((other.atZero - line.atZero) / (slope - other.slope));
      }
      lines.push_back(line);
    });
  }
  Real area = 0;
  Real left = -kGridLimit;
  for (const Real right : cuts) {
    const Real x = (left + right) / 2;
    std::sort(lines.begin(), lines.end(),
              [&](const Line& u, const Line& v) { return u.at(x) < v.at(x); });
    glm::ivec2 winding(0);
    Real below = 0;
    for (const Line& line : lines) {
      if (x <= line.left || x > line.right) continue;
      const bool counts = winding.x > 0 && (winding.y > 0) == (operation == lib::ctIntersection);
      if (counts) area += (line.at(x) - below) * (right - left);
      winding += line.winding;
      below = line.at(x);
    }
    left = right;
  }
  return double(area);
}

Contour box(std::int64_t left, std::int64_t bottom, std::int64_t right, std::int64_t top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

Contour reversed(const Contour& contour) { return {contour.rbegin(), contour.rend()}; }

// Rectangles and scribbles that may cross themselves. The clockwise ones make holes.
Shape randomPolygon(Random& random, int limit, int spacing) {
  const auto number = [&] { return std::int64_t(spacing) * random.integer(-limit, limit); };
  Shape polygon(random.integer(1, 3));
  for (Contour& contour : polygon) {
    if (random.chance(0.3)) {
      const Point a{number(), number()};
      const Point b{number(), number()};
      contour = box(a.x, a.y, b.x, b.y);
    } else {
      for (int i = random.integer(3, 7); i > 0; --i) contour.push_back({number(), number()});
    }
  }
  if (twiceArea({polygon[0]}) < 0) polygon[0] = reversed(polygon[0]);
  return polygon;
}

// In turn: anywhere on the grid; on a coarse lattice, where corners and edges often coincide; and
// within a few grid units, where rounding moves every crossing.
std::vector<Shape> randomPair(Random& random, int kind) {
  const int limit = kind == 0 ? int(kGridLimit) : random.integer(1, kind == 1 ? 4 : 12);
  const int spacing = kind == 1 ? int(kGridLimit) / limit : 1;
  const Shape subject = randomPolygon(random, limit, spacing);
  Shape cutter = random.chance(0.1) ? subject : randomPolygon(random, limit, spacing);
  if (random.chance(0.1)) cutter.push_back(reversed(subject[0]));
  return {subject, cutter};
}

std::string describe(const std::vector<Shape>& polygons) {
  std::ostringstream text;
  for (const Shape& polygon : polygons) {
    for (const Contour& contour : polygon) {
      for (const Point point : contour) text << point.x << ',' << point.y << ' ';
      text << "; ";
    }
    text << '\n';
  }
  return text.str();
}

// Empty if the pieces have all the properties; else the first one that they lack. Clipper itself
// errs on about one case in 100,000, so where it disagrees there is an appeal to slabArea().
std::string findFault(const std::vector<Shape>& given, const std::vector<Shape>& snapped,
                      const Pieces& pieces, int& appeals) {
  const Shape& subject = snapped[0];
  const Shape& cutter = snapped[1];
  const Shape inside = joined(pieces.inside);
  const Shape outside = joined(pieces.outside);
  const Shape both = joined({inside, outside});
  if (netBoundary(both) != netBoundary(subject)) return "inside plus outside is not the subject";

  const double length = perimeter(joined(given));
  const auto agrees = [&](const Shape& ours, lib::ClipType operation, const Shape& a,
                          const Shape& b, double margin) {
    const double area = double(twiceArea(ours)) / 2;
    if (std::abs(area - clipperArea(operation, a, b)) <= margin) return true;
    ++appeals;
    return std::abs(area - slabArea(operation, a, b)) <= margin;
  };
  const double exact = 4 * length / kFiner;
  // Taking nothing away leaves the area that is covered, however many times.
  const auto coversOnce = [&](const Shape& ours) {
    return agrees(ours, lib::ctDifference, ours, {}, exact);
  };
  if (!agrees(inside, lib::ctIntersection, subject, cutter, exact)) return "wrong area inside";
  if (!agrees(outside, lib::ctDifference, subject, cutter, exact)) return "wrong area outside";
  if (!coversOnce(both)) return "pieces overlap";
  // Snapping moves an edge by at most half of a grid square's diagonal.
  if (!agrees(inside, lib::ctIntersection, given[0], given[1], 0.71 * length)) {
    return "snapping changed the area";
  }
  for (const auto* side : {&pieces.inside, &pieces.outside}) {
    for (const Shape& piece : *side) {
      for (size_t i = 0; i < piece.size(); ++i) {
        if ((twiceArea({piece[i]}) > 0) != (i == 0)) return "a piece is not an outline and holes";
      }
      if (piece.size() > 1 && !coversOnce(piece)) {
        return "a hole lies outside its piece";
      }
    }
  }
  return "";
}

// Each piece as its area, negative for each of its holes: {{8, -1}} is one piece with one hole.
using Areas = std::multiset<std::vector<double>>;
Areas areas(const std::vector<Shape>& pieces) {
  Areas result;
  for (const Shape& piece : pieces) {
    std::vector<double> contours;
    for (const Contour& contour : piece) contours.push_back(double(twiceArea({contour})) / 2);
    result.insert(contours);
  }
  return result;
}

void checkClip(const char* name, std::vector<Shape> pair, const Areas& inside,
               const Areas& outside) {
  INFO(std::string(name));
  snap(pair);
  const Pieces pieces = clip(pair[0], pair[1]);
  CHECK(areas(pieces.inside) == inside);
  CHECK(areas(pieces.outside) == outside);
}

struct Sight {
  std::vector<Shape> shapes;
  std::vector<Fragment> visible;
};

Sight look(const std::vector<Face>& faces, const glm::dmat4& worldToClip) {
  const View view(worldToClip);
  Sight sight;
  for (const Face& face : faces) sight.shapes.push_back(view.project(face));
  snap(sight.shapes);
  sight.visible = findVisible(faces, sight.shapes, view);
  return sight;
}

// The faces whose fragments hold the point. None if it is too close to an edge to tell.
std::optional<std::vector<size_t>> facesAtPoint(const Sight& sight, glm::dvec2 device) {
  const glm::dvec2 point = device * double(kGridLimit);
  std::vector<size_t> found;
  bool clear = true;
  for (const Fragment& fragment : sight.visible) {
    bool inside = false;
    forEachEdge(fragment.shape, [&](Point from, Point to) {
      const glm::dvec2 a = glm::dvec2(from.x, from.y) - point;
      const glm::dvec2 b = glm::dvec2(to.x, to.y) - point;
      const double share = glm::clamp(glm::dot(a, a - b) / glm::dot(a - b, a - b), 0.0, 1.0);
      clear &= glm::length(glm::mix(a, b, share)) > 1e-4 * kGridLimit;
      inside ^= (a.y > 0) != (b.y > 0) && glm::mix(a.x, b.x, a.y / (a.y - b.y)) > 0;
    });
    if (inside) found.push_back(fragment.face);
  }
  return clear ? std::optional(found) : std::nullopt;
}

// Unit cubes in some cells of a lattice, with all six faces each, so that very many edges coincide.
std::vector<Face> randomCubes(Random& random) {
  const glm::dmat3 axes(1);
  std::vector<Face> faces;
  for (int cell = 0; cell < 27; ++cell) {
    if (!random.chance(0.35)) continue;
    const glm::dvec3 centre(glm::ivec3(cell, cell / 3, cell / 9) % 3 - 1);
    for (int i = 0; i < 6; ++i) {
      const glm::dvec3 out = (i < 3 ? 0.5 : -0.5) * axes[i % 3];
      const glm::dvec3 v = 0.5 * axes[(i + 1) % 3];
      const glm::dvec3 u = 2.0 * glm::cross(v, out);
      const glm::dvec3 c = centre + out;
      faces.push_back(makeFace({{c - u - v, c + u - v, c + u + v, c - u + v}}, {}));
    }
  }
  return faces;
}

// Compares the visible fragments with random rays through the view. Faces must be quadrilaterals.
int countWrongRays(const std::vector<Face>& faces, const glm::dmat4& worldToClip, Random& random,
                   int& hits) {
  const glm::dmat4 clipToWorld = glm::inverse(worldToClip);
  const auto toWorld = [&](glm::dvec2 device, double depth) {
    const glm::dvec4 point = clipToWorld * glm::dvec4(device, depth, 1);
    return glm::dvec3(point) / point.w;
  };
  std::vector<Tracer::Triangle> triangles;
  std::vector<size_t> owners;
  for (size_t i = 0; i < faces.size(); ++i) {
    if ((faces[i].plane * clipToWorld).z >= 0) continue;
    const Loop& quad = faces[i].loops[0];
    for (const int corner : {1, 2}) triangles.push_back({quad[0], quad[corner], quad[corner + 1]});
    owners.insert(owners.end(), 2, i);
  }
  const Tracer tracer(triangles);
  const Sight sight = look(faces, worldToClip);
  int wrong = 0;
  for (int ray = 0; ray < 200; ++ray) {
    const glm::dvec2 device{random.real(-1, 1), random.real(-1, 1)};
    const auto found = facesAtPoint(sight, device);
    if (!found) continue;
    const glm::dvec3 start = toWorld(device, -1);
    std::vector<size_t> expected;
    if (const auto hit = tracer.firstHit(start, toWorld(device, 1) - start, 0, 1)) {
      expected.push_back(owners[hit->triangle]);
      ++hits;
    }
    wrong += *found != expected;
  }
  return wrong;
}

// Looks down the z axis at x and y from -8 to 8. A larger z is nearer.
const glm::dmat4 kFromAbove = glm::ortho(-8.0, 8.0, -8.0, 8.0, -8.0, 8.0);

std::vector<size_t> seenAt(const Sight& sight, glm::dvec2 point) {
  return facesAtPoint(sight, point / 8.0).value_or(std::vector<size_t>{});
}

}  // namespace

TEST_CASE("the clipper's special cases") {
  const Shape square = {box(0, 0, 4, 4)};
  const Shape ring = {box(0, 0, 6, 6), reversed(box(1, 1, 5, 5))};
  const Shape u = {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}};
  checkClip("plain crossing", {square, {box(2, 2, 6, 6)}}, {{4}}, {{12}});
  checkClip("apart", {square, {box(5, 5, 6, 6)}}, {}, {{16}});
  checkClip("cutter within", {square, {box(1, 1, 2, 2)}}, {{1}}, {{16, -1}});
  checkClip("subject within", {square, {box(-1, -1, 5, 5)}}, {{16}}, {});
  checkClip("identical", {ring, ring}, {{36, -16}}, {});
  checkClip("shared edge", {square, {box(4, 0, 8, 4)}}, {}, {{16}});
  checkClip("shared corner", {square, {box(4, 4, 8, 8)}}, {}, {{16}});
  checkClip("collinear overlap", {square, {box(1, 0, 3, 2)}}, {{4}}, {{12}});
  checkClip("concave", {u, {box(-1, 2, 4, 4)}}, {{1}, {1}}, {{5}});
  checkClip("fills the hole", {ring, {box(1, 1, 5, 5)}}, {}, {{36, -16}});
  checkClip("island in a hole", {{box(-1, -1, 7, 7)}, ring}, {{36, -16}}, {{64, -36}, {16}});
  checkClip("touches four sides", {square, {{{2, 0}, {4, 2}, {2, 4}, {0, 2}}}}, {{8}},
            {{2}, {2}, {2}, {2}});
  checkClip("edge-on", {square, {{{-1, 2}, {2, 2}, {5, 2}}}}, {}, {{16}});
  checkClip("empty subject", {{}, square}, {}, {});
}

TEST_CASE("random polygons clip as they do in Clipper") {
  Random random(amount("SHADOW_SEED", 1));
  const int cases = amount("SHADOW_CASES", 10000);
  int cut = 0;
  int withHoles = 0;
  int appeals = 0;
  for (int i = 0; i < cases; ++i) {
    const std::vector<Shape> given = randomPair(random, i % 3);
    std::vector<Shape> snapped = given;
    snap(snapped);
    const Pieces pieces = clip(snapped[0], snapped[1]);
    const std::string fault = findFault(given, snapped, pieces, appeals);
    if (!fault.empty()) FAIL_CHECK("case ", i, ": ", fault, "\n", describe(given));
    cut += !pieces.inside.empty() && !pieces.outside.empty();
    withHoles += joined(pieces.outside).size() > pieces.outside.size();
  }
  CHECK(appeals <= 2 + cases / 20000);
  CHECK(cut > cases / 2);
  CHECK(withHoles > cases / 50);
  MESSAGE(cases, " cases: ", cut, " cut in two or more, ", withHoles, " with holes, ", appeals,
          " appeals");
}

TEST_CASE("the slabs that hear appeals agree with Clipper on ordinary polygons") {
  Random random(1);
  for (int i = 0; i < 40; ++i) {
    const Shape a = randomPolygon(random, 1000, 1);
    const Shape b = randomPolygon(random, 1000, 1);
    const lib::ClipType operation = i % 2 ? lib::ctIntersection : lib::ctDifference;
    CHECK(std::abs(slabArea(operation, a, b) - clipperArea(operation, a, b)) < 0.01);
  }
}

TEST_CASE("welding closes a hairline gap, and leaves a real one") {
  for (const int gap : {3, 9}) {
    std::vector<Shape> pair = {{box(0, 0, 1000, 1000)}, {box(gap, gap, 1000 - gap, 500)}};
    weld(pair, 4);
    snap(pair);
    const Pieces pieces = clip(pair[0], pair[1]);
    REQUIRE(pieces.outside.size() == 1);
    CHECK(pieces.outside[0].size() == (gap < 4 ? 1 : 2));  // a notch, or else a hole
  }
}

TEST_CASE("three slats in a cyclic overlap are resolved, and only by subdivision") {
  std::vector<Face> slats;
  std::vector<glm::dvec2> crossings;  // where each slat's high end lies over the next one's low end
  for (int i = 0; i < 3; ++i) {
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(120.0 * i), {0, 0, 1}));
    Loop slat = {{-6, -2.5, -1}, {6, -2.5, 1}, {6, -1.5, 1}, {-6, -1.5, -1}};
    for (glm::dvec3& corner : slat) corner = turn * corner;
    slats.push_back(makeFace({slat}, {}));
    crossings.emplace_back(turn * glm::dvec3(2 * std::sqrt(3.0), -2, 0));
  }
  const auto countRight = [&] {
    const Sight sight = look(slats, kFromAbove);
    int right = 0;
    for (size_t i = 0; i < 3; ++i) right += seenAt(sight, crossings[i]) == std::vector{i};
    return right;
  };
  CHECK(countRight() == 3);

  // With one depth for each slat, any sort seems right, and nothing is subdivided.
  for (Face& slat : slats) slat.plane = {0, 0, 1, 1};
  CHECK(countRight() < 3);
}

TEST_CASE("two faces can each be in front of the other") {
  // A slat threaded through a U: under its left arm, and over its right one.
  const Loop u = {{-3, -3, 0}, {3, -3, 0},  {3, 3, 0},  {1, 3, 0},
                  {1, -1, 0},  {-1, -1, 0}, {-1, 3, 0}, {-3, 3, 0}};
  const Loop slat = {{-5, 0, -1}, {5, 0, 1}, {5, 2, 1}, {-5, 2, -1}};
  const Sight sight = look({makeFace({u}, {}), makeFace({slat}, {})}, kFromAbove);
  CHECK(seenAt(sight, {-2, 1}) == std::vector<size_t>{0});
  CHECK(seenAt(sight, {2, 1}) == std::vector<size_t>{1});
}

TEST_CASE("of identical faces, exactly one is seen") {
  const Face face = makeFace({{{-3, -3, 0}, {3, -3, 1}, {0, 3, 2}}}, {});
  const Sight sight = look({face, face, face}, kFromAbove);
  REQUIRE(sight.visible.size() == 1);
  CHECK(twiceArea(sight.visible[0].shape) == twiceArea(sight.shapes[0]));
}

TEST_CASE("among stacked cubes, seen edge-on and from within, the fragments are what rays hit") {
  Random random(amount("SHADOW_SEED", 1));
  const int scenes = amount("SHADOW_CASES", 10000) / 50;
  int hits = 0;
  for (int scene = 0; scene < scenes; ++scene) {
    // Half-units put the eye in the planes of faces, and along diagonals through their corners.
    const auto coordinate = [&] { return random.integer(-6, 6) / 2.0; };
    glm::dvec3 eye{coordinate(), coordinate(), coordinate()};
    if (eye.x == 0 && eye.z == 0) eye.z = 4;
    const glm::dmat4 projection = scene % 2 ? glm::perspective(1.2, 1.0, 0.45, 20.0)
                                            : glm::ortho(-2.0, 2.0, -2.0, 2.0, 0.45, 20.0);
    const glm::dmat4 worldToClip = projection * glm::lookAt(eye, {0, 0, 0}, {0, 1, 0});
    INFO("scene ", scene);
    CHECK(countWrongRays(randomCubes(random), worldToClip, random, hits) == 0);
  }
  CHECK(hits > 50 * scenes);
}

TEST_CASE("in a scene of any size and place, the floor's details are the floor less the shadow") {
  const Lights lights = {{0, 1, 0}, {1, 2, -1}, {0, 100, -1}};
  for (const double unit : {0.01, 1.0, 1000.0}) {
    const glm::dvec3 middle = unit * glm::dvec3(40, -7, 25);
    const auto square = [&](double halfSide, double height) {
      Loop corners = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
      for (glm::dvec3& corner : corners) {
        corner = middle + unit * (halfSide * corner + glm::dvec3(0, height, 0));
      }
      return makeFace({corners}, {});
    };
    const glm::dmat4 camera = glm::perspective(1.0, 1.0, unit, 100 * unit) *
                              glm::lookAt(middle + 12 * unit, middle, {0, 1, 0});
    const Solution solution = solve({square(5, 0), square(1, 2)}, lights, camera);
    std::vector<double> litAreas(lights.size());
    for (const Detail& detail : solution.details) {
      if (detail.parent != 0) continue;
      for (const Loop& loop : detail.face.loops) {
        for (size_t i = 0; i < loop.size(); ++i) {
          litAreas[detail.light] += glm::cross(loop[i], loop[(i + 1) % loop.size()]).y / 2;
        }
      }
    }
    for (const double area : litAreas)
      CHECK(area / unit / unit == doctest::Approx(10 * 10 - 2 * 2));
  }
}

TEST_CASE("an empty scene has no patches") {
  CHECK(solve({}, {{0, 1, 0}}, kFromAbove).patches.empty());
}
