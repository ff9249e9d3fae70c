// The volume on its own, against rays. No window is opened.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <map>
#include <utility>
#include <vector>

#include "lessons/10_robust_volumes/faster.h"
#include "lessons/10_robust_volumes/model/knot.h"
#include "lessons/10_robust_volumes/textbook.h"
#include "lessons/10_robust_volumes/volume.h"
#include "tests/every_lesson/profile.h"
#include "tests/rays/tracer.h"

using namespace robust_volumes;

namespace {

using Corners = std::vector<glm::vec3>;
using Face = std::array<glm::vec4, 3>;
using Faces = std::vector<Face>;

const Box kBounds{glm::vec3(-1), glm::vec3(1)};
constexpr float kCellSize = 1e-5f;

glm::vec3 randomPoint(Random& random, double size) {
  return {random.real(-size, size), random.real(-size, size), random.real(-size, size)};
}

// With so few points to choose from, triangles share edges, repeat, cross and have no area.
// Tetrahedra, wound inwards or outwards, make a closed mesh.
Corners randomSoup(Random& random, bool closed) {
  Corners points(random.integer(4, 9));
  for (glm::vec3& point : points) point = randomPoint(random, 1);
  const auto pick = [&] { return points[random.integer(0, int(points.size()) - 1)]; };
  Corners soup;
  for (int count = random.integer(1, closed ? 6 : 24); count > 0; --count) {
    const auto [a, b, c, d] = std::array{pick(), pick(), pick(), pick()};
    soup.insert(soup.end(), {a, b, c});
    if (closed) soup.insert(soup.end(), {b, a, d, c, b, d, a, c, d});
  }
  return soup;
}

void addFaces(const Surface& surface, bool isClockwise, Faces& faces) {
  for (const auto& [a, b, c] : surface.triangles) {
    faces.push_back({surface.points[a], surface.points[b], surface.points[c]});
    if (isClockwise) std::swap(faces.back()[0], faces.back()[1]);
  }
}

Faces facesOf(const Volume& volume) {
  Faces faces;
  addFaces(volume.sides, false, faces);
  addFaces(volume.frontCap, false, faces);
  addFaces(volume.backCap, false, faces);
  return faces;
}

Faces facesOfVolume(const Mesh& mesh, const glm::vec4& light, bool half, bool eachPolygon) {
  Facings facings = findFacings(mesh, light);
  Volume volume = buildVolume(mesh, light);
  if (half) {
    faster::dropBackHalf(facings);
    volume = {extrude(mesh, findSilhouette(mesh, facings), light), {}, {}};
    addCaps(mesh, facings, light, volume);
  }
  if (!eachPolygon) return facesOf(volume);
  const textbook::Sides sides = textbook::extrudeEachPolygon(mesh, facings, light);
  volume.sides = sides.along;
  Faces faces = facesOf(volume);
  addFaces(sides.against, true, faces);
  return faces;
}

// Points are told apart by value, since a light at infinity sends them all to the same place.
bool edgesCancel(const Faces& faces) {
  using Point = std::array<float, 4>;
  const auto pointOf = [](const glm::vec4& p) { return Point{p.x, p.y, p.z, p.w}; };
  std::map<std::pair<Point, Point>, int> walks;
  for (const Face& face : faces) {
    for (int i = 0; i < 3; ++i) {
      const Point from = pointOf(face[i]);
      const Point to = pointOf(face[(i + 1) % 3]);
      ++walks[{from, to}];
      --walks[{to, from}];
    }
  }
  return std::all_of(walks.begin(), walks.end(), [](const auto& walk) { return walk.second == 0; });
}

// How often the volume wraps round the point: its faces' solid angles, in whole spheres.
double countAt(const Faces& faces, const glm::dvec3& point) {
  const auto towards = [&](const glm::dvec4& corner) {
    return glm::normalize(glm::dvec3(corner) - corner.w * point);
  };
  double halfAngles = 0;
  for (const Face& face : faces) {
    const auto [a, b, c] = std::array{towards(face[0]), towards(face[1]), towards(face[2])};
    halfAngles += std::atan2(glm::dot(a, glm::cross(b, c)),
                             1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return halfAngles / glm::radians(360.0);
}

std::vector<Tracer::Triangle> cornersOf(const Mesh& mesh) {
  std::vector<Tracer::Triangle> corners;
  corners.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    corners.push_back({mesh.points[a], mesh.points[b], mesh.points[c]});
  }
  return corners;
}

// Returns how many of the random points were in shadow.
int checkAgainstRays(const Mesh& mesh, const glm::vec4& light, bool half, Random& random) {
  const Faces faces = facesOfVolume(mesh, light, half, random.chance(0.2));
  REQUIRE(edgesCancel(faces));
  const Tracer tracer(cornersOf(mesh));
  const auto isBlocked = [&](const glm::vec3& from) {
    return tracer.isBlocked(from, glm::vec3(light) - light.w * from, 0, light.w ? 1 : INFINITY);
  };
  int shadowed = 0;
  for (int i = 0; i < 30; ++i) {
    const glm::vec3 point = randomPoint(random, 1.5);
    if (half && !faster::areOutside(kBounds, {point, 0}, light)) continue;
    const bool blocked = isBlocked(point);
    bool onEdge = false;  // where floats cannot decide
    for (int axis = 0; axis < 6; ++axis) {
      onEdge |= blocked != isBlocked(point + glm::mat3(axis < 3 ? 1e-4f : -1e-4f)[axis % 3]);
    }
    if (onEdge) continue;
    const long count = std::lround(countAt(faces, point));
    REQUIRE(count >= 0);
    REQUIRE((count != 0) == blocked);
    const faster::Viewer nearby{point + randomPoint(random, 0.2), 0.35f};
    if (blocked) REQUIRE(faster::shadowMayReach(kBounds, nearby, light));
    shadowed += blocked;
  }
  return shadowed;
}

Mesh knotMesh(int triangles, bool damaged) {
  const Model knot = makeKnot(triangles, damaged);
  return buildMesh(knot.points, knot.triangles);
}

}  // namespace

TEST_CASE("the volume of any soup is closed, and holds just the points that the light cannot see") {
  Random random(amount("SHADOW_SEED", 1));
  const int cases = amount("SHADOW_CASES", 1000);
  int shadowed = 0;
  for (int i = 0; i < cases; ++i) {
    INFO("case ", i);
    const bool closed = random.chance(0.4);
    const Mesh mesh = weldMesh(randomSoup(random, closed), kCellSize);
    if (closed) REQUIRE(faster::isClosed(mesh));
    const glm::vec3 position = randomPoint(random, random.chance(0.3) ? 0.5 : 3);
    const glm::vec4 light(position, random.integer(0, 1));
    const bool half = faster::isClosed(mesh) && random.chance(0.7) &&
                      faster::areOutside(kBounds, {glm::vec3(9), 0}, light);
    shadowed += checkAgainstRays(mesh, light, half, random);
  }
  CHECK(shadowed > cases);
}

TEST_CASE("hinges give the very same silhouette, and only a mesh that has them gets them") {
  Random random(amount("SHADOW_SEED", 1));
  const int cases = amount("SHADOW_CASES", 1000);
  int hinged = 0;
  for (int i = 0; i < cases; ++i) {
    INFO("case ", i);
    Corners soup = randomSoup(random, random.chance(0.7));
    if (random.chance(0.2)) std::swap(soup[0], soup[1]);
    const Mesh mesh = weldMesh(soup, kCellSize);
    const faster::Hinges hinges = faster::findHinges(mesh);
    Facings facings = findFacings(mesh, {randomPoint(random, 3), random.integer(0, 1)});
    if (random.chance(0.5)) faster::dropBackHalf(facings);
    const std::vector<Edge> walked = findSilhouette(mesh, facings);
    const std::vector<Edge> quick = faster::findSilhouette(mesh, hinges, facings);
    const auto isSame = [](Edge a, Edge b) { return a.from == b.from && a.to == b.to; };
    REQUIRE(std::equal(walked.begin(), walked.end(), quick.begin(), quick.end(), isSame));
    hinged += !hinges.empty();
  }
  CHECK(hinged > cases / 50);
  CHECK_FALSE(faster::findHinges(knotMesh(1'000, false)).empty());
  CHECK(faster::findHinges(knotMesh(1'000, true)).empty());
}

TEST_CASE("a volume that stops at the floor is closed, and counts the same above it") {
  Random random(amount("SHADOW_SEED", 1));
  const int cases = amount("SHADOW_CASES", 1000);
  int shadowed = 0;
  int cutOff = 0;
  for (int i = 0; i < cases; ++i) {
    INFO("case ", i);
    const Mesh mesh = weldMesh(randomSoup(random, false), kCellSize);
    const glm::vec4 light(randomPoint(random, 2) + glm::vec3(0, 1, 0), random.chance(0.9));
    const glm::vec3 up = randomPoint(random, 0.3) + glm::vec3(0, 1, 0);
    const glm::vec4 floor(up, random.real(0, 1.5));  // It may cut the casters.
    Volume volume = buildVolume(mesh, light);
    const Faces endless = facesOf(volume);
    stopAtFloor(mesh, light, floor, volume);
    const Faces stopped = facesOf(volume);
    REQUIRE(edgesCancel(stopped));
    for (int j = 0; j < 10; ++j) {
      const glm::vec3 point = randomPoint(random, 2);
      const long before = std::lround(countAt(endless, point));
      const long after = std::lround(countAt(stopped, point));
      if (glm::dot(floor, glm::vec4(point, 1)) >= 0) {
        REQUIRE(after == before);
        shadowed += after > 0;
      } else {
        cutOff += after < before;
      }
    }
  }
  CHECK(shadowed > cases / 10);
  CHECK(cutOff > cases / 10);
}

TEST_CASE("welding joins a seam, and leaves the mesh its size and its place") {
  const glm::vec3 a(100, 200, 300);
  const glm::vec3 b(150, 200, 300);
  const glm::vec3 c(100, 260, 300);
  const glm::vec3 d(150, 260, 310);
  const Mesh mesh = weldMesh({a, b, c, c + 1e-4f, b - 1e-4f, d, a, a + 1e-4f, d}, 0.01f);
  CHECK(mesh.points == Corners{a, b, c, d});
  CHECK(mesh.triangles.size() == 2);
  CHECK(mesh.edges.size() == 5);
}

TEST_CASE("the knot is closed until it is damaged, and its silhouette grows as a square root") {
  std::vector<size_t> edges;
  for (const int triangles : {7'000, 70'000}) {
    const Mesh mesh = knotMesh(triangles, false);
    CHECK(faster::isClosed(mesh));
    CHECK(double(mesh.triangles.size()) == doctest::Approx(triangles).epsilon(0.01));
    edges.push_back(findSilhouette(mesh, findFacings(mesh, {1, 2, 3, 0})).size());
  }
  CHECK(edges[1] > 2 * edges[0]);
  CHECK(edges[1] < 4 * edges[0]);
  CHECK_FALSE(faster::isClosed(knotMesh(7'000, true)));
}
