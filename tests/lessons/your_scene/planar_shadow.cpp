#include <doctest/doctest.h>

#include "tests/lessons/your_scene/habits.h"

constexpr int kAmbient = 51;  // GL's own, 0.2

TEST_SUITE_BEGIN("with_planar_shadow");

TEST_CASE("copied alone and built by hand, planar shadows agree with rays") {
  Rules rules;
  rules.largePlanesOnly = true;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_planar_shadow", scene), rules);
  }
}

TEST_CASE("planar shadows bear a real program's habits") {
  Rules rules;
  rules.largePlanesOnly = true;
  checkHabits("with_planar_shadow", rules);
  checkSteady("with_planar_shadow", "tiles");
  checkMessages("with_planar_shadow", true);
  checkMemoryIsSteady("with_planar_shadow");
}

TEST_CASE("a cut-out's planar shadow is its twin's") {
  CHECK(cutOutError("with_planar_shadow") < 0.002);
}

TEST_CASE("a tall caster has a hard and a soft shadow, whatever the units and the caller's state") {
  Lesson program("tall_caster");
  for (const std::string technique : {"hard", "soft", "faster"}) {
    INFO(technique);
    // The shadow reaches 20 pixels from the middle under the lamp, and 10 under the sun.
    for (const int reach : {20, 10}) {
      const Image frame = program.frame();
      CHECK(frame(100, 100 + reach - 5).g == kAmbient);
      CHECK(frame(100, 100 + reach + 5).g > 2 * kAmbient);
      program.press('p');
    }
    program.press('b');
  }
}

TEST_CASE("a clipped caster throws the shadow of what is left, under a lamp and the sun") {
  Lesson program("tall_caster");
  program.press('c');
  for (const std::string keys : {"", "p", "b", "p"}) {
    program.input(keys);
    const Image frame = program.frame();
    CHECK(frame(95, 100).g == kAmbient);
    CHECK(frame(105, 100).g > 2 * kAmbient);
    CHECK(frame(75, 100).g > 2 * kAmbient);
  }
}

TEST_CASE("no shadow is drawn where the receiver is cut out") {
  Lesson program("tall_caster");
  program.press('a');
  for (const std::string technique : {"hard", "soft", "faster"}) {
    INFO(technique);
    CHECK(program.frame()(100, 100).g == 0);
    program.press('b');
  }
}

TEST_CASE("no tile of a floor in shadow flashes") {
  Lesson program("tall_caster");
  program.press('t');
  for (const std::string technique : {"hard", "soft"}) {
    INFO(technique);
    const Image first = program.frame();
    int flashes = 0;
    for (int frame = 0; frame < 20; ++frame)
      flashes += countDifferent(first, program.frame(), 12) > 0;
    CHECK(flashes == 0);
    program.press('b');
  }
}

TEST_CASE("more samples than the stencil can count get a message") {
  const auto drawSixteenRows = [] {
    Lesson program("tall_caster");
    program.input("br");
    program.frame();
  };
  CHECK_THROWS_WITH_AS(drawSixteenRows(), doctest::Contains("255 samples"), Ended);
}

TEST_SUITE_END();
