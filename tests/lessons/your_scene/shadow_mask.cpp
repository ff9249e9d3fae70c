#include <doctest/doctest.h>

#include <string>

#include "tests/lessons/your_scene/habits.h"

TEST_SUITE_BEGIN("with_shadow_mask");

TEST_CASE("copied alone and built by hand, the shadow mask draws the same picture") {
  Lesson byHand(buildAsReader("with_shadow_mask", "garden"));
  CHECK(countDifferent(byHand.frame(), Lesson("with_shadow_mask").frame(), 12) < 50);
}

// hard_mask is the same program, with a lightSize of 0.
TEST_CASE("with hard shadows it agrees with rays, whatever the habits") {
  Rules rules;
  rules.maxError = 0.005;
  for (const std::string& scene : kScenes) checkAgainstRays(prebuilt("hard_mask", scene), rules);
  checkHabits("hard_mask", rules);
}

TEST_CASE("its soft shadows are steady, and so is its memory") {
  checkSteady("with_shadow_mask", "tiles");
  checkSteady("with_shadow_mask", "hills");
  checkMemoryIsSteady("with_shadow_mask");
}

TEST_CASE("a cut-out's masked shadow is its twin's") {
  CHECK(cutOutError("with_shadow_mask") < 0.01);
}

TEST_SUITE_END();
