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

TEST_SUITE_END();
