#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "tests/course/files.h"
#include "tests/lessons/your_scene/habits.h"

namespace {

// The program as a reader would copy it, but with hard shadows, which the ray check can read.
// Returns the folder, which holds it with each of the scenes.
std::filesystem::path buildWithHardShadows() {
  std::filesystem::path folder = scratchPath("with_shadow_mask");
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  const std::string script = R"(
    set -e
    cd "$0"
    cp "$1"/lessons/15_shadow_mask/shadow_mask* "$1"/lessons/your_scene/scene.h .
    grep -v lightSize "$1"/lessons/your_scene/with_shadow_mask.cpp > main.cpp
    g++ -std=c++17 -c *.cpp
    g++ -std=c++17 *.o "$1"/lessons/your_scene/scene.cpp "$2" -o hard_garden
    for scene in workshop habits; do
      g++ -std=c++17 -I"$1" *.o "$1"/tests/lessons/your_scene/scenes/$scene.cpp "$2" -o hard_$scene
    done)";
  const Outcome outcome =
      run({"sh", "-c", script, folder, SOURCE_DIR, "@" BUILD_DIR "/harness/link.txt"});
  REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
  return folder;
}

}  // namespace

TEST_SUITE_BEGIN("with_shadow_mask");

TEST_CASE("copied alone and built by hand, the shadow mask agrees with rays, whatever the habits") {
  Rules rules;
  rules.maxError = 0.005;
  const std::string program = buildWithHardShadows() / "hard";
  for (const std::string& scene : kScenes) checkAgainstRays(program + "_" + scene, rules);
  checkHabits(program, rules);
}

TEST_CASE("its soft shadows are steady, and so is its memory") {
  checkSteady("with_shadow_mask", "tiles");
  checkSteady("with_shadow_mask", "hills");
  checkMemoryIsSteady("with_shadow_mask");
}

TEST_CASE("a cut-out's masked shadow is its twin's") {
  CHECK(cutOutError("with_shadow_mask") < 0.01);
}

TEST_SUITE_END();
