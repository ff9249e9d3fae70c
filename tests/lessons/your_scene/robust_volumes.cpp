#include <doctest/doctest.h>

#include <string>

#include "tests/lessons/your_scene/reader.h"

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

TEST_CASE("volumes that stop at the floor give the same picture") {
  for (const std::string scene : {"", "_workshop"}) {
    Lesson plain("with_robust_volumes" + scene);
    Lesson stopped("above_floor" + scene);
    for (int pose = 0; pose < 4; ++pose) {
      INFO(scene, " pose ", pose);
      for (Lesson* program : {&plain, &stopped}) program->setClock(1500 + 7900 * pose);
      // A shorter side is another triangle, whose edge may round to the next pixel.
      CHECK(countDifferent(plain.frame(), stopped.frame()) < 30);
    }
  }
}

TEST_SUITE_END();
