// The volume on its own, against rays, and then the program, against the judge.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <map>

#include "lessons/10_robust_volumes/caster.h"
#include "lessons/10_robust_volumes/volume.h"
#include "tests/every_lesson/profile.h"
#include "tests/judge/tracer.h"

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "abfoxz";
  lesson.costlyKeys = "b[]d";
  lesson.usesStencil = true;
  lesson.rules = Rules{};
  lesson.poseKeys = "pedoux";
  lesson.posesWithEyeInShadow = 4;
  return lesson;
}

namespace {

glm::dvec3 randomPoint(Random& random, double size) {
  return {random.real(-size, size), random.real(-size, size), random.real(-size, size)};
}

// With so few points to choose from, triangles share edges, repeat, cross and have no area.
// Tetrahedra, wound inwards or outwards, make a closed mesh.
Soup randomSoup(Random& random, bool closed) {
  std::vector<glm::dvec3> points(random.integer(4, 9));
  for (glm::dvec3& point : points) point = 0.999 * glm::normalize(randomPoint(random, 1));
  const auto pick = [&] { return points[random.integer(0, int(points.size()) - 1)]; };
  Soup soup;
  for (int count = random.integer(1, closed ? 6 : 24); count > 0; --count) {
    const glm::dvec3 a = pick(), b = pick(), c = pick(), d = pick();
    soup.push_back({a, b, c});
    if (closed) soup.insert(soup.end(), {{b, a, d}, {c, b, d}, {a, c, d}});
  }
  return soup;
}

std::vector<Triangle> facesOf(const Volume& volume) {
  std::vector<Triangle> faces = volume.sides;
  faces.insert(faces.end(), volume.frontCap.begin(), volume.frontCap.end());
  faces.insert(faces.end(), volume.backCap.begin(), volume.backCap.end());
  return faces;
}

// Points are told apart by value, since a light at infinity sends them all to the same place.
bool edgesCancel(const Volume& volume) {
  using Point = std::array<float, 4>;
  std::map<std::pair<Point, Point>, int> walks;
  for (const Triangle& face : facesOf(volume)) {
    for (int i = 0; i < 3; ++i) {
      const glm::vec4 p = volume.points[face[i]], q = volume.points[face[(i + 1) % 3]];
      const Point from{p.x, p.y, p.z, p.w}, to{q.x, q.y, q.z, q.w};
      ++walks[{from, to}];
      --walks[{to, from}];
    }
  }
  return std::all_of(walks.begin(), walks.end(), [](const auto& walk) { return walk.second == 0; });
}

// How often the volume wraps round the point: its faces' solid angles, in whole spheres.
double countAt(const Volume& volume, const glm::dvec3& point) {
  const auto towards = [&](Index i) {
    return glm::normalize(glm::dvec3(volume.points[i]) - double(volume.points[i].w) * point);
  };
  double halfAngles = 0;
  for (const Triangle& face : facesOf(volume)) {
    const glm::dvec3 a = towards(face[0]), b = towards(face[1]), c = towards(face[2]);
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
int checkAgainstRays(const Mesh& mesh, const glm::vec4& light, const Recipe& recipe,
                     Random& random) {
  const Volume volume = buildVolume(mesh, light, recipe);
  REQUIRE(edgesCancel(volume));
  const Tracer tracer(cornersOf(mesh));
  int shadowed = 0;
  for (int i = 0; i < 30; ++i) {
    const glm::vec3 point = randomPoint(random, 1.5);
    if (recipe.frontHalfOnly && glm::length(point) < 1) continue;
    const auto isBlocked = [&](const glm::vec3& from) {
      return tracer.isBlocked(from, glm::vec3(light) - light.w * from, 0, light.w ? 1 : INFINITY);
    };
    const bool blocked = isBlocked(point);
    bool onEdge = false;  // where floats cannot decide
    for (int axis = 0; axis < 6; ++axis) {
      onEdge |= blocked != isBlocked(point + glm::mat3(axis < 3 ? 1e-4f : -1e-4f)[axis % 3]);
    }
    if (onEdge) continue;
    const long count = std::lround(countAt(volume, point));
    REQUIRE(count >= 0);
    REQUIRE((count != 0) == blocked);
    if (blocked) REQUIRE(shadowMayReach(point + glm::vec3(randomPoint(random, 0.2)), 0.35f, light));
    shadowed += blocked;
  }
  return shadowed;
}

Launch smallWindow(const Strings& hidden = {}) { return {{"-geometry", "400x300"}, {}, hidden}; }

void checkJudge(Lesson& lesson) {
  const Verdict verdict = judge(lesson, Rules{});
  CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson()));
}

}  // namespace

TEST_CASE("the volume of any soup is closed, and holds just the points that the light cannot see") {
  Random random(amount("SHADOW_SEED", 1));
  const int cases = amount("SHADOW_CASES", 1000);
  int shadowed = 0;
  for (int i = 0; i < cases; ++i) {
    INFO("case ", i);
    const bool closed = random.chance(0.4);
    const Mesh mesh = buildMesh(randomSoup(random, closed));
    if (closed) REQUIRE(mesh.closed);
    const glm::vec4 light(randomPoint(random, random.chance(0.3) ? 0.5 : 3), random.integer(0, 1));
    Recipe recipe;
    recipe.frontHalfOnly = mesh.closed && (light.w == 0 || glm::length(glm::vec3(light)) > 1);
    recipe.eachPolygon = random.chance(0.2);
    shadowed += checkAgainstRays(mesh, light, recipe, random);
  }
  CHECK(shadowed > cases);
}

TEST_CASE("the knot is closed until it is damaged, and its silhouette grows as a square root") {
  std::vector<size_t> edges;
  for (const int triangles : {7'000, 70'000}) {
    const Mesh mesh = makeKnot(triangles, false).mesh;
    CHECK(mesh.closed);
    CHECK(double(mesh.triangles.size()) == doctest::Approx(triangles).epsilon(0.01));
    edges.push_back(buildVolume(mesh, {1, 2, 3, 0}, {true, true}).edges.size());
  }
  CHECK(edges[1] > 2 * edges[0]);
  CHECK(edges[1] < 4 * edges[0]);
  CHECK_FALSE(makeKnot(7'000, true).mesh.closed);
}

TEST_CASE("with any one fix switched off, the judge fails the lesson") {
  const std::pair<const char*, const char*> cases[] = {
      {"e", "z"}, {"", "c"}, {"d", "cc"}, {"d", "a"}, {"p<right 18><down 3>", "f"}};
  for (const auto& [pose, fixOff] : cases) {
    const std::string keys = std::string(pose) + " and then " + fixOff;
    INFO(keys);
    Lesson lesson(thisLesson(), smallWindow());
    lesson.input(pose);
    checkJudge(lesson);
    lesson.input(fixOff);
    bool failed = false;  // Depths fight only at some moments.
    for (int moment = 0; moment < 8 && !failed; ++moment) {
      lesson.setClock(500 * moment);
      failed = judge(lesson, Rules{}).error() > Rules{}.maxError;
    }
    CHECK(failed);
  }
}

TEST_CASE("z-fail is right without either extension") {
  for (const char* extension : {"GL_ARB_depth_clamp", "GL_EXT_stencil_two_side"}) {
    INFO("without ", std::string(extension));
    Lesson lesson(thisLesson(), smallWindow({extension}));
    // The first pose looks along the volume, at its back cap.
    for (const char* keys : {"op<right 18><down 3>", "e", "pd"}) {
      lesson.input(keys);
      checkJudge(lesson);
    }
  }
}

TEST_CASE("the baselines draw the same picture, from many more polygons") {
  Lesson lesson(thisLesson(), smallWindow());
  for (const char* pose : {"", "ep"}) {
    lesson.input(pose);
    const Image usual = lesson.frame();
    const int edges = std::stoi(lesson.value("silhouette edges"));
    const bool hasCaps = std::stoi(lesson.value("volume polygons")) > edges;
    CHECK(hasCaps == (lesson.value("e") == "on"));
    lesson.press('b');
    CHECK(countDifferent(usual, lesson.frame(), 2) < 30);
    CHECK(std::stoi(lesson.value("silhouette edges")) > 15 * edges);
    lesson.press('b');
    CHECK(countDifferent(usual, lesson.frame(), 2) < 30);
    CHECK(std::stoi(lesson.value("silhouette edges")) == edges);
    lesson.press('b');
  }
}

TEST_CASE("the light may be at the horizon, overhead or behind the eye") {
  Lesson lesson(thisLesson(), smallWindow());
  for (const char* light : {"<down 99>", "<up 99>", "<down 20><right 20><drag 0 -5>"}) {
    lesson.input(light);
    for (const char key : std::string("pepe")) {
      INFO(std::string(light), " and then ", key);
      lesson.press(key);
      checkJudge(lesson);
    }
  }
}
