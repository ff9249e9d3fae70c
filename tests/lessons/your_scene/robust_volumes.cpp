#include <doctest/doctest.h>

#include <string>

#include "tests/lessons/your_scene/habits.h"

TEST_SUITE_BEGIN("with_robust_volumes");

// The eye still sees through a leaf's holes, so what shows there is judged too.
TEST_CASE("copied alone and built by hand, volumes agree with rays that cut-outs stop whole") {
  Rules rules;
  rules.cutOutsCastWhole = true;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_robust_volumes", scene), rules);
  }
}

TEST_CASE("the limit: a cut-out casts no holes, and its twin of polygons does") {
  CHECK(cutOutError("with_robust_volumes") > 0.2);
  checkAgainstRays(prebuilt("with_robust_volumes", "lattice_twin"), Rules{});
}

TEST_CASE("volumes bear a real program's habits") {
  checkHabits("with_robust_volumes", Rules{});
  checkSteady("with_robust_volumes", "tiles");
  checkSteady("with_robust_volumes", "hills");
  checkMessages("with_robust_volumes", true);
  checkMemoryIsSteady("with_robust_volumes");
}

TEST_CASE("a rigid part moves with a mesh of its own, also in a mirror") {
  checkAgainstRays("windmill", Rules{});
  Lesson program("windmill");
  program.press('m');
  for (const int milliseconds : {1500, 4000}) {
    program.setClock(milliseconds);
    const Verdict verdict = checkRays(program, Rules{});
    CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, "windmill_mirrored"));
  }
}

TEST_SUITE_END();
