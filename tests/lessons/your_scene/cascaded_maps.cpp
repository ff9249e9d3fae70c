#include <doctest/doctest.h>

#include "tests/lessons/your_scene/reader.h"

TEST_SUITE_BEGIN("with_cascaded_maps");

TEST_CASE("copied alone and built by hand, cascaded maps agree with rays") {
  Rules rules;
  rules.maxError = 0.01;
  for (const std::string& scene : kScenes) {
    checkAgainstRays(buildAsReader("with_cascaded_maps", scene), rules);
  }
}

TEST_CASE("a cut-out's shadow in cascaded maps is its twin's") {
  CHECK(cutOutError("with_cascaded_maps") < 0.01);
}

TEST_SUITE_END();
