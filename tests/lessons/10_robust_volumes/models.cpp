// Models, and the files that they are read from.
#include <doctest/doctest.h>

#include "lessons/10_robust_volumes/model.h"

TEST_CASE("the up axis goes round all six") {
  Up up = Up::PlusY;
  std::string names;
  for (int i = 0; i < 7; ++i) {
    names += nameOf(up);
    up = nextUp(up);
  }
  CHECK(names == "yzx-y-z-xy");
}
