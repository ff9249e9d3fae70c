#include <doctest/doctest.h>

#include "tests/every_lesson/profile.h"

Profile profile() {
  Profile lesson;
  lesson.usesStencil = true;
  lesson.costlyKeys = "]";
  lesson.tabStops = 3;
  lesson.rules = Rules{};
  lesson.rules->maxError = 0.01;
  return lesson;
}
