#include <doctest/doctest.h>

#include "tests/rays/check.h"

TEST_CASE("all the techniques work in one program, beside a reader's own names" *
          doctest::test_suite("together")) {
  constexpr int kTechniquesThatDraw = 9;
  Lesson program("together");
  for (int technique = 0; technique < kTechniquesThatDraw; ++technique) {
    INFO("technique ", technique);
    if (technique > 0) program.press('n');
    const Verdict verdict = checkRays(program, Rules{});
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, "together"));
  }
  CHECK_THROWS_WITH_AS(program.press('n'), "the program ended with status 0", Ended);
}
