#include <doctest/doctest.h>

#include "tests/lessons/your_scene/habits.h"

// Lesson 14's example, which its own folder of tests builds.
TEST_SUITE_BEGIN("red_pane");

TEST_CASE("coloured shadows bear a real program's habits") {
  Rules rules;
  rules.maxError = 0.01;
  checkHabits("no_pane", rules);
  checkSteady("red_pane", "tiles");
  checkSteady("red_pane", "hills");
  checkMessages("red_pane", false);
  checkMemoryIsSteady("red_pane_habits");
}

TEST_SUITE_END();
