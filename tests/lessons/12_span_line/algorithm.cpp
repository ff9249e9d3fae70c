// The GL-free files, against rays, on random solids that are concave and pierce each other.
#include <doctest/doctest.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "lessons/12_span_line/pairs.h"
#include "lessons/12_span_line/scene.h"
#include "lessons/12_span_line/span_line.h"
#include "lessons/12_span_line/textbook.h"
#include "tests/rays/tracer.h"
#include "tests/support/image.h"
#include "tests/support/random.h"

using namespace span_line;

namespace {

constexpr double kReach = 10;  // No random solid gets this far from the origin.

glm::dvec3 randomPoint(Random& random, double reach) {
  return {random.real(-reach, reach), random.real(-reach, reach), random.real(-reach, reach)};
}

Polygons randomSolids(Random& random) {
  Polygons scene;
  for (int solids = random.integer(2, 8); solids > 0; --solids) {
    const double size = random.chance(0.2) ? 6 : 1.5;
    std::vector<glm::dvec2> section(random.integer(3, 9));
    for (size_t i = 0; i < section.size(); ++i) {
      const double angle = glm::two_pi<double>() * i / section.size();
      section[i] = size * random.real(0.2, 1) * glm::dvec2(glm::cos(angle), glm::sin(angle));
    }
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), randomPoint(random, 2));
    const double angle = random.real(0, 7);
    const double halfDepth = random.real(0.05, 1);
    addPrism(scene, section, halfDepth, glm::rotate(moved, angle, randomPoint(random, 1)), {});
  }
  return scene;
}

// Embree's view of some of the polygons.
struct Fans {
  std::vector<Tracer::Triangle> triangles;
  std::vector<int> polygons;
};

template <class Filter>
Fans fansOf(const Polygons& scene, Filter wanted) {
  Fans fans;
  for (int i = 0; i < int(scene.size()); ++i) {
    const Outline& corners = scene[i].corners;
    for (size_t j = 0; j < corners.size() && wanted(scene[i]); ++j) {
      fans.triangles.push_back({scene[i].hub, corners[j], corners[(j + 1) % corners.size()]});
      fans.polygons.push_back(i);
    }
  }
  return fans;
}

// For each pixel: 0 for nothing, and else the polygon's number + 1, negated if it gets no light.
Grid<int> renderSpans(const Polygons& scene, const glm::dvec3& light, const View& view) {
  Grid<int> pixels(view.size.x, view.size.y);
  const Findings found = findSpans(scene, findShadowPairs(scene, light), light, view);
  int overdrawn = 0;
  const auto replace = [&](const Spans& spans, int from, int to) {
    for (const Span& span : spans) {
      for (int x = span.left; x < span.right; ++x) {
        overdrawn += pixels(x, span.y) != from;
        pixels(x, span.y) = to;
      }
    }
  };
  for (int i = 0; i < int(scene.size()); ++i) {
    replace(found.visible[i], 0, faces(scene[i], light) ? i + 1 : -i - 1);
    replace(found.shadowed[i], i + 1, -i - 1);
  }
  CHECK(overdrawn == 0);
  return pixels;
}

Grid<int> renderRays(const Polygons& scene, const glm::dvec3& light, const View& view) {
  const Fans fronts = fansOf(scene, [&](const Polygon3& each) { return faces(each, view.eye); });
  // An eye among the solids may see surfaces buried in them, for which only a way in blocks light.
  const bool outside = glm::length(view.eye) > kReach + 1;
  const Fans blockers =
      fansOf(scene, [&](const Polygon3& each) { return outside || !faces(each, light); });
  const Tracer seen(fronts.triangles);
  const Tracer blocking(blockers.triangles);
  const glm::dmat4 windowToWorld = glm::inverse(view.worldToWindow);
  Grid<int> pixels(view.size.x, view.size.y);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      const glm::dvec4 onNearPlane = windowToWorld * glm::dvec4(x, y, -1, 1);
      const glm::dvec3 ray = glm::dvec3(onNearPlane) / onNearPlane.w - view.eye;
      const auto hit = seen.firstHit(view.eye, ray, 1, 1000);
      if (!hit) continue;
      const int i = fronts.polygons[hit->triangle];
      const glm::dvec3 point =
          view.eye + double(hit->distance) * ray + 1e-5 * glm::dvec3(scene[i].plane);
      const bool lit = faces(scene[i], light) && !blocking.isBlocked(point, light - point, 0, 1);
      pixels(x, y) = lit ? i + 1 : -i - 1;
    }
  }
  return pixels;
}

bool isPair(const ShadowPairs& pairs, int receiver, int caster) {
  return std::count(pairs[receiver].begin(), pairs[receiver].end(), caster) == 1;
}

// A rectangle at height y that faces up or down.
Polygon3 level(glm::dvec2 from, glm::dvec2 to, double y, double up) {
  Outline corners = {{from.x, y, from.y}, {from.x, y, to.y}, {to.x, y, to.y}, {to.x, y, from.y}};
  if (up < 0) std::reverse(corners.begin(), corners.end());
  return makePolygon(corners, {});
}

}  // namespace

TEST_CASE("the pre-process never drops a pair that a ray finds") {
  Random random(amount("SHADOW_SEED", 1));
  int found = 0;
  int dropped = 0;
  for (int trial = 0; trial < amount("SHADOW_CASES", 300); ++trial) {
    const Polygons scene = randomSolids(random);
    const glm::dvec3 light = randomPoint(random, trial % 2 ? 2 : 10);  // often inside a solid
    const ShadowPairs pairs = findShadowPairs(scene, light);
    const Fans casters = fansOf(scene, [&](const Polygon3& each) { return !faces(each, light); });
    const Fans receivers = fansOf(scene, [&](const Polygon3& each) { return faces(each, light); });
    const Tracer tracer(casters.triangles);
    for (size_t i = 0; i < 20 * receivers.triangles.size(); ++i) {
      const auto& [hub, a, b] = receivers.triangles[i / 20];
      const glm::vec3 onEdge = glm::mix(a, b, random.real(0, 1));
      const glm::vec3 point = glm::mix(hub, onEdge, glm::sqrt(random.real(0, 0.999)));
      for (float from = 1e-3f;
           const auto hit = tracer.firstHit(point, glm::vec3(light) - point, from, 1);) {
        ++found;
        dropped += !isPair(pairs, receivers.polygons[i / 20], casters.polygons[hit->triangle]);
        from = hit->distance + 1e-5f;
      }
    }
  }
  CHECK(found > 100 * amount("SHADOW_CASES", 300));
  CHECK(dropped == 0);
  MESSAGE(found, " blocked rays");
}

TEST_CASE("the pre-process drops polygons that just miss, or stand behind the receiver") {
  // From a light at height 2, whatever is at height 1 covers twice its size on the ground.
  const Polygons scene = {level({-1, -1}, {1, 1}, 0, 1), level({0.49, -3}, {0.6, 3}, 1, -1),
                          level({0.51, -3}, {0.6, 3}, 1, -1), level({-1, -1}, {1, 1}, -1, -1),
                          level({-1, -1}, {1, 1}, 3, 1)};
  CHECK(findShadowPairs(scene, {0, 2, 0})[0] == std::vector<int>{1});
  CHECK(textbook::allPairs(scene, {0, 2, 0})[0] == std::vector<int>{1, 2, 3, 4});
}

TEST_CASE("spans and rays agree on each pixel, wherever the eye and the light are") {
  Random random(amount("SHADOW_SEED", 1));
  long long lit = 0;
  long long dark = 0;
  long long wrong = 0;
  for (int trial = 0; trial < amount("SHADOW_CASES", 300); ++trial) {
    const Polygons scene = randomSolids(random);
    const double distance = trial % 3 ? kReach + 2 : 3;  // At 3, the near plane cuts solids.
    const glm::dvec3 eye = distance * glm::normalize(randomPoint(random, 1));
    const glm::dvec3 light = trial % 10 == 0 ? eye : randomPoint(random, trial % 2 ? 2 : 10);
    const View view(glm::perspective(0.7, 4.0 / 3, 0.5, 100.0) *
                        glm::lookAt(eye, glm::dvec3(0), glm::dvec3(0, 1, 0)),
                    eye, {64, 48});
    const Grid<int> spans = renderSpans(scene, light, view);
    const Grid<int> rays = renderRays(scene, light, view);
    int wrongHere = 0;
    for (size_t i = 0; i < rays.values.size(); ++i) {
      lit += rays.values[i] > 0;
      dark += rays.values[i] < 0;
      wrongHere += spans.values[i] != rays.values[i];
    }
    // Embree works in floats, and so may misjudge a centre that all but touches an edge.
    CHECK_MESSAGE(wrongHere <= 6, "trial ", trial);
    wrong += wrongHere;
  }
  CHECK(std::min(lit, dark) > 100 * amount("SHADOW_CASES", 300));
  CHECK(wrong <= (lit + dark) / 10000);
  MESSAGE(wrong, " of ", lit + dark, " pixels differ");
}

TEST_CASE("all pairs give the same spans as the shadow pairs, in any scene") {
  Random random(amount("SHADOW_SEED", 1));
  const glm::dvec3 eye(0, 3, kReach + 2);
  const View view(glm::perspective(0.7, 4.0 / 3, 0.5, 100.0) *
                      glm::lookAt(eye, glm::dvec3(0), glm::dvec3(0, 1, 0)),
                  eye, {64, 48});
  const auto same = [](const Span& a, const Span& b) {
    return a.y == b.y && a.left == b.left && a.right == b.right;
  };
  size_t compared = 0;
  for (int trial = 0; trial < amount("SHADOW_CASES", 300); ++trial) {
    const Polygons scene = randomSolids(random);
    const glm::dvec3 light = randomPoint(random, trial % 2 ? 2 : 10);
    const Findings few = findSpans(scene, findShadowPairs(scene, light), light, view);
    const Findings all = findSpans(scene, textbook::allPairs(scene, light), light, view);
    for (size_t i = 0; i < scene.size(); ++i) {
      const Spans& a = few.shadowed[i];
      const Spans& b = all.shadowed[i];
      CHECK_MESSAGE(std::equal(a.begin(), a.end(), b.begin(), b.end(), same), "trial ", trial);
      compared += a.size();
    }
  }
  CHECK(compared > 10U * amount("SHADOW_CASES", 300));
}

TEST_CASE("the three cases of span") {
  const Span span{0, 10, 20};
  CHECK(coverOf(span, {0, 0, 10}) == Cover::None);
  CHECK(coverOf(span, {0, 20, 30}) == Cover::None);
  CHECK(coverOf(span, {0, 10, 20}) == Cover::Whole);
  CHECK(coverOf(span, {0, 0, 30}) == Cover::Whole);
  CHECK(coverOf(span, {0, 0, 11}) == Cover::Part);
  CHECK(coverOf(span, {0, 19, 30}) == Cover::Part);
  CHECK(coverOf(span, {0, 11, 19}) == Cover::Part);
}
