#include <doctest/doctest.h>

#include "tests/lessons/your_scene/habits.h"

TEST_SUITE_BEGIN("with_cascaded_maps");

TEST_CASE("copied alone and built by hand, cascaded maps agree with rays") {
  Rules rules;
  rules.maxError = 0.01;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_cascaded_maps", scene), rules);
  }
}

TEST_CASE("cascaded maps bear a real program's habits") {
  Rules rules;
  rules.maxError = 0.01;
  checkHabits("with_cascaded_maps", rules);
  checkSteady("with_cascaded_maps", "tiles");
  checkSteady("with_cascaded_maps", "hills");
  checkMessages("with_cascaded_maps", true);
  checkMemoryIsSteady("with_cascaded_maps");
}

TEST_CASE("a cut-out's shadow in cascaded maps is its twin's") {
  CHECK(cutOutError("with_cascaded_maps") < 0.01);
}

TEST_CASE("under the workshop's alpha test, an edge has as many dark shades as light ones") {
  Lesson program(prebuilt("with_cascaded_maps", "workshop"));
  const Image shown = program.frame();
  program.press('s');
  const Image lit = program.frame();
  const Image dim = program.frameWithoutLight();
  int dark = 0;
  int light = 0;
  for (size_t i = 0; i < shown.values.size(); ++i) {
    const int direct = lit.values[i].g - dim.values[i].g;
    if (direct < 50) continue;
    const float share = float(shown.values[i].g - dim.values[i].g) / direct;
    dark += share > 0.1f && share < 0.4f;
    light += share > 0.6f && share < 0.9f;
  }
  CHECK(light > 50);
  CHECK(dark > light / 2);
}

TEST_SUITE_END();
