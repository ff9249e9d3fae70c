// Each one-page program stands alone, moves, and agrees with rays.
#include <doctest/doctest.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <utility>

#include "tests/course/files.h"
#include "tests/rays/check.h"
#include "tests/rays/tracer.h"

namespace {

const Strings kNumbers = {"03", "05", "07", "09"};

void checkAgainstRays(const std::string& name, const Rules& rules) {
  Lesson program(name);
  double worst = 0;
  for (int pose = 0; pose < amount("SHADOW_POSES", 8); ++pose) {
    INFO(name, ", pose ", pose);
    program.resize(800 - 60 * (pose % 6), 600 - 40 * (pose % 5));
    program.setClock(1500 + 2300LL * pose);
    const Verdict verdict = checkRays(program, rules);
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, name));
    worst = std::max(worst, verdict.error());
  }
  MESSAGE(name, ": largest error ", 100 * worst, "%");
}

// As triangles, close enough to the sphere for a shadow's edge to be out by much less than a pixel.
void addBall(std::vector<Tracer::Triangle>& triangles, glm::vec3 centre, float radius) {
  constexpr int kSteps = 96;
  const auto at = [&](int round, int up) {
    const glm::vec2 angle = glm::radians(glm::vec2(360 * round, 180 * up)) / float(kSteps);
    const glm::vec2 level = glm::sin(angle.y) * glm::vec2(glm::cos(angle.x), glm::sin(angle.x));
    return centre + radius * glm::vec3(level.x, glm::cos(angle.y), level.y);
  };
  for (int round = 0; round < kSteps; ++round) {
    for (int up = 0; up < kSteps; ++up) {
      triangles.push_back({at(round, up), at(round + 1, up), at(round, up + 1)});
      triangles.push_back({at(round + 1, up), at(round + 1, up + 1), at(round, up + 1)});
    }
  }
}

// Lesson 05's scene, for Embree.
std::vector<Tracer::Triangle> ballsOnFloor(float seconds) {
  std::vector<Tracer::Triangle> triangles = {{{{-300, 0, 100}, {300, 0, 100}, {0, 0, -300}}}};
  addBall(triangles, {0, 1, 0}, 1);
  addBall(triangles, {-1.7f * glm::sin(seconds / 2), 1.9f, 1.7f * glm::cos(seconds / 2)}, 0.45f);
  return triangles;
}

}  // namespace

TEST_CASE("each includes nothing of the project's, and only 05 uses GLM") {
  for (const std::string& number : kNumbers) {
    INFO(number);
    const std::string code =
        readFile(SOURCE_DIR "/lessons/" + lessonNamed(number) + "/one_page/main.cpp");
    CHECK(code.find("#include \"") == std::string::npos);
    CHECK((code.find("glm") != std::string::npos) == (number == "05"));
  }
}

TEST_CASE("each moves, switches its shadows, takes any window, and quits") {
  for (const std::string& number : kNumbers) {
    INFO(number);
    Lesson program(number + "_one_page", {{"-geometry", "320x240"}});
    const Image start = program.frame();
    program.setClock(1500);
    const Image later = program.frame();
    CHECK(countDifferent(start, later, 12) > 500);
    program.press('s');
    CHECK(countDifferent(later, program.frame(), 12) > 500);
    program.press('s');
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {90, 400}, {320, 240}}) {
      program.resize(size.x, size.y);
      program.frame();
    }
    CHECK(countDifferent(later, program.frame()) == 0);
    CHECK_THROWS_WITH_AS(program.input("<esc>"), "the program ended with status 0", Ended);
  }
}

TEST_CASE("03, 07 and 09 agree with rays, within their lessons' bounds") {
  Rules onPlanes;
  onPlanes.largePlanesOnly = true;
  Rules forMaps;
  forMaps.maxError = 0.01;
  checkAgainstRays("03_one_page", onPlanes);
  checkAgainstRays("07_one_page", forMaps);
  checkAgainstRays("09_one_page", Rules{});
}

// It draws no triangles for the ray check to record, so its scene is given again here.
TEST_CASE("05's floor gets the light of just those lamps that Embree finds in sight") {
  const glm::vec3 eye(0, 3.5f, 7);
  const glm::vec3 forward = glm::normalize(glm::vec3(0, 0.7f, 0) - eye);
  const glm::vec3 up = glm::cross(glm::vec3(1, 0, 0), forward);
  const std::pair<glm::vec3, glm::vec3> lamps[] = {{{-5, 6, 2}, {0.75f, 0.55f, 0.3f}},
                                                   {{4, 6, -2}, {0.25f, 0.4f, 0.65f}}};
  const glm::vec3 floorColour(0.9f, 0.9f, 0.85f);
  Lesson program("05_one_page");
  const glm::vec2 middle = glm::vec2(program.size()) / 2.f;
  for (const int milliseconds : {1500, 5000, 9000}) {
    program.setClock(milliseconds);
    const Image shadows = program.frame();
    const Tracer tracer(ballsOnFloor(milliseconds / 1000.f));
    int shadowed = 0;
    int wrong = 0;
    for (int i = 0; i < int(shadows.values.size()); ++i) {
      const glm::ivec2 pixel(i % shadows.width, i / shadows.width);
      const glm::vec2 offset = glm::vec2(pixel) + 0.5f - middle;
      const glm::vec3 sight =
          1.5f * shadows.height * forward + glm::vec3(offset.x, 0, 0) + offset.y * up;
      const auto hit = tracer.firstHit(eye, sight, 0, 1);
      if (!hit || hit->triangle != 0) continue;
      const glm::vec3 point = eye + hit->distance * sight;
      glm::vec3 light(0.2f, 0.2f, 0.25f);
      for (const auto& [lamp, colour] : lamps) {
        const bool isBlocked = tracer.isBlocked(point, lamp - point, 1e-3f, 1);
        if (!isBlocked) light += glm::normalize(lamp - point).y * colour;
        shadowed += isBlocked;
      }
      wrong += difference(shadows.at(pixel), glm::min(255.f * light * floorColour, 255.f)) > 12;
    }
    CHECK(shadowed > Verdict::kEnoughShadow);
    CHECK(wrong < 0.01 * shadowed);
  }
}
