#include <doctest/doctest.h>

#include <glm/common.hpp>
#include <string>

#include "tests/lessons/your_scene/habits.h"

TEST_SUITE_BEGIN("with_shadow_map");

TEST_CASE("copied alone and built by hand, the shadow map agrees with rays") {
  Rules rules;
  rules.maxError = 0.01;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_shadow_map", scene), rules);
  }
}

TEST_CASE("the shadow map bears a real program's habits") {
  Rules rules;
  rules.maxError = 0.01;
  checkHabits("with_shadow_map", rules);
  checkSteady("with_shadow_map", "tiles");
  checkSteady("with_shadow_map", "hills");
  checkMessages("with_shadow_map", false);
  checkMemoryIsSteady("with_shadow_map");
}

TEST_CASE("a cut-out's mapped shadow is its twin's") {
  CHECK(cutOutError("with_shadow_map") < 0.01);
}

TEST_CASE("emission, fog and loose bounds are right, under a lamp and the sun") {
  Rules rules;
  rules.maxError = 0.01;
  Lesson program("awkward");
  for (const std::string light : {"lamp", "sun"}) {
    const Verdict verdict = checkRays(program, rules);
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, "awkward_" + light));
    program.press('p');
  }
}

TEST_CASE("the passes make no pixel brighter, and leave no state behind") {
  Lesson program("awkward");
  program.press('s');
  const Image shadowless = program.frame();
  program.press('s');
  const Image shadows = program.frame();
  program.press('s');
  CHECK(countDifferent(shadowless, program.frame()) == 0);

  Image darker = shadows;
  for (int y = 0; y < darker.height; ++y) {
    for (int x = 0; x < darker.width; ++x) darker(x, y) = glm::min(shadows(x, y), shadowless(x, y));
  }
  CHECK(countDifferent(shadows, darker, 12) < 20);  // A clipped polygon's edge may move a pixel.
}

TEST_CASE("the alpha test cuts nothing off a filtered edge") {
  Lesson program("awkward");
  program.press('f');
  const Image untested = program.frame();
  program.press('a');
  CHECK(countDifferent(untested, program.frame()) == 0);
}

TEST_SUITE_END();
