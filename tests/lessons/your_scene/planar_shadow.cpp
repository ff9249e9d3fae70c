#include <doctest/doctest.h>

#include "tests/lessons/your_scene/reader.h"

TEST_SUITE_BEGIN("with_planar_shadow");

TEST_CASE("copied alone and built by hand, planar shadows agree with rays") {
  Rules rules;
  rules.largePlanesOnly = true;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_planar_shadow", scene), rules);
  }
}

TEST_CASE("a cut-out's planar shadow is its twin's") {
  CHECK(cutOutError("with_planar_shadow") < 0.002);
}

TEST_CASE("a tall caster has a hard and a soft shadow, whatever the units and the ground's alpha") {
  constexpr int kAmbient = 51;  // GL's own, 0.2
  Lesson program("tall_caster");
  for (const std::string technique : {"hard", "soft"}) {
    INFO(technique);
    const Image frame = program.frame();
    CHECK(frame(100, 100).g == kAmbient);
    CHECK(frame(100, 150).g > 2 * kAmbient);
    program.press('b');
  }
}

TEST_SUITE_END();
