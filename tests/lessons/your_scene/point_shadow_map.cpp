#include <doctest/doctest.h>

#include <string>

#include "tests/lessons/your_scene/habits.h"

TEST_SUITE_BEGIN("with_point_shadow_map");

TEST_CASE("copied alone and built by hand, the six maps agree with rays") {
  Rules rules;
  rules.maxError = 0.01;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_point_shadow_map", scene), rules);
  }
}

TEST_CASE("the six maps bear a real program's habits") {
  Rules rules;
  rules.maxError = 0.01;
  checkHabits("with_point_shadow_map", rules);
  checkSteady("with_point_shadow_map", "tiles");
  checkSteady("with_point_shadow_map", "hills");
  checkMessages("with_point_shadow_map", false);
  checkMemoryIsSteady("with_point_shadow_map");
}

TEST_CASE("the program's lamp is close enough to need all six maps") {
  Lesson program("with_point_shadow_map", {{"-geometry", "64x48"}});
  program.press('s');
  program.frame();
  const int withoutMaps = program.liveObjects();
  program.press('s');
  program.frame();
  CHECK(program.liveObjects() - withoutMaps == 6);
}

TEST_CASE("a cut-out's shadow in six maps is its twin's") {
  CHECK(cutOutError("with_point_shadow_map") < 0.01);
}

TEST_SUITE_END();
