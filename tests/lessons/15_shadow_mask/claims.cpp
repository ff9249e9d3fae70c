#include "tests/every_lesson/profile.h"

Profile profile() {
  Profile lesson;
  lesson.costlyKeys = "b";
  lesson.tabStops = 6;
  return lesson;
}
