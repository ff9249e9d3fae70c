#include <doctest/doctest.h>

#include <algorithm>

#include "tests/every_lesson/profile.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.usesStencil = true;
  lesson.tabStops = 2;
  lesson.whyNoRayCheck = "the shadow is a mirror image, and no light casts it";
  return lesson;
}

namespace {

const glm::ivec3 kBackground(219, 232, 245), kBlack(0);

// At the start the flipped square spans y = -1 to -3, and the bench's far edge is seen at -1.5.
const glm::vec3 kOnBench(0, -2.3f, 0), kPastEdge(0, -1.25f, 0), kBesideShadow(2, -2.3f, 0);

glm::ivec2 pixelOf(const glm::vec3& point, glm::vec2 window = {500, 500}) {
  const float halfHeight = glm::tan(glm::radians(30.f)) * std::max(1.f, window.y / window.x);
  return Camera{{0, 0, 10}, {0, 0, 0}, glm::degrees(2 * glm::atan(halfHeight)), window}.pixelOf(
      point);
}

// How much the shadow takes from a pixel.
glm::ivec3 darkening(Lesson& lesson, const glm::vec3& point) {
  const glm::ivec2 pixel = pixelOf(point, lesson.size());
  const glm::ivec3 shadowed = lesson.frame().at(pixel);
  lesson.press('s');
  const glm::ivec3 lit = lesson.frame().at(pixel);
  lesson.press('s');
  return lit - shadowed;
}

// A bench with alpha 0.7 lets 0.3 of the background through, but not where the shadow hides that.
bool isShadowed(Lesson& lesson, const glm::vec3& point) {
  return difference(darkening(lesson, point), 0.3f * glm::vec3(kBackground)) <= 2;
}

}  // namespace

TEST_CASE("the shadow lies on the bench and ends at its edge, in windows of any shape") {
  Lesson lesson(thisLesson());
  for (const glm::ivec2 window : {glm::ivec2(500, 500), {900, 300}, {300, 700}}) {
    lesson.resize(window.x, window.y);
    CHECK(isShadowed(lesson, kOnBench));
    CHECK(darkening(lesson, kBesideShadow) == kBlack);
    CHECK(difference(lesson.frame().at(pixelOf(kPastEdge, window)), kBackground) <= 1);
  }
}

TEST_CASE("without the stencil test, the shadow hangs in the air past the edge") {
  Lesson lesson(thisLesson());
  lesson.press('v');
  CHECK(lesson.frame().at(pixelOf(kPastEdge)) == kBlack);
  CHECK(isShadowed(lesson, kOnBench));
}

TEST_CASE("the stencil is 1 on exactly the bench's pixels") {
  Lesson lesson(thisLesson());
  const Grid<float> stencil = lesson.stencil();
  const Image picture = lesson.frame();
  int marked = 0, wrong = 0;
  for (int y = 0; y < pixelOf(kPastEdge).y; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const bool isBench = difference(picture.at({x, y}), kBackground) > 1;
      marked += isBench;
      wrong += stencil(x, y) != (isBench ? 1 : 0);
    }
  }
  CHECK(marked > 40000);
  CHECK(wrong == 0);
}

TEST_CASE("the shadow is the square's mirror image in y = -1, and turns with it") {
  Lesson lesson(thisLesson());
  for (const int degrees : {0, 30, 60, 135, 330}) {
    INFO("at ", degrees, " degrees");
    lesson.setClock(degrees * 12000 / 360);
    const float angle = glm::radians(float(degrees));
    const auto mirrored = [&](float x, float y) {
      return glm::vec3(x * glm::cos(angle), -2 - y, -x * glm::sin(angle));
    };
    for (const float side : {-1.f, 1.f}) {
      CHECK(isShadowed(lesson, mirrored(0.93f * side, 0.93f)));
      CHECK(darkening(lesson, mirrored(1.07f * side, 0.93f)) == kBlack);
      CHECK(darkening(lesson, mirrored(0.93f * side, 1.07f)) == kBlack);
    }
  }
}

TEST_CASE("undo any one fix to the source, or make the bench opaque, and no shadow shows") {
  for (const char key : std::string("pmla")) {
    INFO("key ", std::string(1, key));
    Lesson lesson(thisLesson());
    lesson.press(key);
    const Image withShadow = lesson.frame();
    lesson.press('s');
    CHECK(countDifferent(withShadow, lesson.frame()) == 0);
  }
}

TEST_CASE("the square and the bench each have a texture of their own") {
  Lesson lesson(thisLesson());
  lesson.press('a');
  const Image picture = lesson.frame();
  const auto contrastAbove = [&](const glm::vec3& point) {
    const glm::ivec2 start = pixelOf(point);
    int most = 0;
    for (int up = 0; up < 60; ++up) {
      most = std::max(most, difference(picture.at(start), picture.at(start + glm::ivec2(0, up))));
    }
    return most;
  };
  const glm::vec3 onSquare(0.2f, -0.9f, 0), onBench(0, -4, 0);
  CHECK(contrastAbove(onSquare) > 30);
  CHECK(contrastAbove(onBench) > 30);
  CHECK(difference(picture.at(pixelOf(onSquare)), picture.at(pixelOf(onBench))) > 30);
}
