#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <string>

#include "tests/lessons/your_scene/habits.h"
#include "tests/rays/truth.h"

namespace {

constexpr float kLampSide = 0.8f;
constexpr double kMostLevels = 5;
const glm::mat4 kView = glm::lookAt(glm::vec3(1.5f, 7, 10.5f), {0.5f, 1, 0}, {0, 1, 0});

// By rays to a lattice of points on the lamp, which are not the program's own samples.
float shareInView(const Rays& rays, const Truth& seen, const glm::vec4& lamp, float side) {
  constexpr int kPoints = 89;
  constexpr int kStride = 55;  // the Fibonacci number before it, which spreads the points evenly
  int inView = 0;
  for (int i = 0; i < kPoints; ++i) {
    const glm::vec2 at = (glm::vec2(i, i * kStride % kPoints) + 0.5f) / float(kPoints) - 0.5f;
    const glm::vec4 offset = kView * glm::vec4(side * at.x, 0, side * at.y, 0);
    inView += !rays.isBlocked(rays.towardsLight(seen, lamp + offset));
  }
  return float(inView) / kPoints;
}

// The mean error in levels of 255, kept apart so that the lit ground cannot hide the shadow's.
struct Region {
  double sum = 0;
  int pixels = 0;
  double error() const { return sum / std::max(pixels, 1); }
};

struct Ground {
  Region lit;
  Region shadowed;  // in umbra or penumbra
};

Ground compareWithRays(Lesson& program, float lampSide) {
  const Image shown = program.frame();
  program.press('s');
  const Image lit = program.frame();
  const Image dark = program.frameWithoutLight();
  const Recording recording = program.record();
  program.press('s');

  const Rays rays(recording);
  const Grid<Truth> truth = traceTruth(recording, program.size());
  const glm::mat4 toWorld = glm::inverse(kView);
  Ground ground;
  for (int y = 0; y < shown.height; y += 3) {
    for (int x = y % 4; x < shown.width; x += 4) {
      const Truth& seen = truth(x, y);
      const float height = (toWorld * glm::vec4(seen.point, 1)).y;
      if (seen.kind == Truth::Background || std::abs(height) > 1e-3f) continue;
      const float share = shareInView(rays, seen, recording.light, lampSide);
      const glm::vec3 expected = glm::mix(glm::vec3(dark(x, y)), glm::vec3(lit(x, y)), share);
      Region& region = share == 1 ? ground.lit : ground.shadowed;
      region.sum += difference(shown.at({x, y}), expected + 0.5f);
      ++region.pixels;
    }
  }
  return ground;
}

}  // namespace

TEST_SUITE_BEGIN("with_soft_shadow");

TEST_CASE("copied alone and built by hand, soft shadows agree with rays to the whole lamp") {
  for (const std::string& scene : kScenes) {
    Lesson program(buildAsReader("with_soft_shadow", scene));
    for (int pose = 0; pose < 4; ++pose) {
      INFO(scene, ", pose ", pose);
      program.resize(480 - 30 * pose, 300 + 20 * pose);
      program.setClock(1500 + 7900 * pose);
      const Ground ground = compareWithRays(program, kLampSide);
      CHECK(ground.shadowed.pixels > 300);
      CHECK(ground.shadowed.error() <= kMostLevels);
      CHECK(ground.lit.error() <= 0.5);
      MESSAGE(ground.shadowed.error(), " in shadow, ", ground.lit.error(), " in the light");
    }
    // The check can tell a soft shadow from a hard one.
    CHECK(compareWithRays(program, 0).shadowed.error() > kMostLevels);
  }
}

// The ray check knows only hard edges, so it places the shadow, and compareWithRays shades it.
TEST_CASE("soft shadows bear a real program's habits") {
  Rules rules;
  rules.largePlanesOnly = true;
  rules.checkShades = false;
  checkHabits("with_soft_shadow", rules);
  for (const std::string habit : {"flat", "billboard", "cut", "callers_plane"}) {
    INFO(habit);
    Lesson program("with_soft_shadow_habits", {{"-geometry", "480x360"}, {"HABIT=" + habit}});
    program.setClock(1500);
    CHECK(compareWithRays(program, kLampSide).shadowed.error() <= kMostLevels);
  }
  checkSteady("with_soft_shadow", "tiles");
  checkMessages("with_soft_shadow", false);
  checkMemoryIsSteady("with_soft_shadow");
}

TEST_CASE("a cut-out's soft shadow is its twin's") {
  CHECK(cutOutError("with_soft_shadow") < 0.002);
}

TEST_SUITE_END();
