#include <doctest/doctest.h>

#include <algorithm>

#include "tests/every_lesson/profile.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "f";
  lesson.tabStops = 2;
  lesson.whyNoRayCheck = "it has no shadows";
  return lesson;
}

namespace {

// What the texture should hold, from rays against true spheres.
struct Scene {
  float nearPlane = 1, distantZ = 0;

  // Which sphere is seen at this place in the texture (-1 for none), and at what depth.
  std::pair<int, float> at(glm::vec2 st) const {
    const glm::vec3 eye(0.5f, 0.5f, 7), ray((2.f * st - 1.f) * glm::tan(glm::radians(30.f)), -1);
    const glm::vec3 centres[] = {{1, 1, 5}, {-1, -1, distantZ}};
    for (const int sphere : {0, 1}) {
      const glm::vec3 toCentre = centres[sphere] - eye;
      const float a = glm::dot(ray, ray), b = glm::dot(ray, toCentre);
      const float discriminant = b * b - a * (glm::dot(toCentre, toCentre) - 1);
      if (discriminant < 0) continue;
      const float z = (b - glm::sqrt(discriminant)) / a;
      if (z >= nearPlane) return {sphere, 10 / (10 - nearPlane) * (1 - nearPlane / z)};
    }
    return {-1, 1.f};
  }
};

glm::ivec2 onQuad(glm::vec2 st, glm::vec2 window) {
  const float halfHeight = glm::tan(glm::radians(30.f)) * std::max(1.f, window.y / window.x);
  const Camera camera{
      glm::vec3(1.2f), {0.5f, 0.5f, 0}, glm::degrees(2 * glm::atan(halfHeight)), window};
  return camera.pixelOf({st, 0});
}

glm::ivec2 inCorner(glm::vec2 st) { return glm::vec2(0, 75) + 150.f * st; }

// The largest error, in levels of 255, over a grid of places on the quad that are in the window.
// Where depth changes fast, as at an outline, a pixel may show a neighbouring texel: skip those.
int worstError(Lesson& lesson, const Scene& scene) {
  const Image picture = lesson.frame();
  int worst = 0, probes[3] = {};
  for (int row = 1; row < 60; ++row) {
    for (int column = 1; column < 60; ++column) {
      const glm::vec2 st = glm::vec2(column, row) / 60.f;
      const auto [sphere, depth] = scene.at(st);
      bool isSteep = false;
      for (const glm::vec2 step : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
        isSteep |= std::abs(scene.at(st + 0.015f * step).second - depth) > 0.01f * (2 - depth);
        isSteep |= scene.at(st + 0.015f * step).first != sphere;
      }
      const glm::ivec2 pixel = onQuad(st, {picture.width, picture.height});
      if (isSteep || !picture.contains(pixel.x, pixel.y)) continue;
      ++probes[sphere + 1];
      worst = std::max(worst, difference(picture.at(pixel), glm::ivec3(glm::round(255 * depth))));
    }
  }
  for (const int count : probes) CHECK(count > 20);
  return worst;
}

const glm::vec2 kOnDistantSphere(0.31f), kOnNearSphere(0.7f);

}  // namespace

TEST_CASE("the texels hold the computed depth of both spheres, as the distant one moves") {
  Lesson lesson(thisLesson());
  CHECK(worstError(lesson, {}) <= 2);
  lesson.setClock(1500);
  CHECK(worstError(lesson, {1, 1.25f}) <= 2);
  lesson.setClock(3000);
  CHECK(worstError(lesson, {1, 2.5f}) <= 2);
  CHECK(worstError(lesson, {}) > 20);
}

TEST_CASE("they do in windows of any size, but not if the copy ignores the window") {
  Lesson lesson(thisLesson());
  for (const glm::ivec2 window : {glm::ivec2(400, 300), {300, 700}, {1000, 511}, {1500, 1100}}) {
    INFO(window.x, " by ", window.y);
    lesson.resize(window.x, window.y);
    CHECK(worstError(lesson, {}) <= 2);
    lesson.press('w');
    CHECK(worstError(lesson, {}) > 20);
    lesson.press('w');
  }
}

TEST_CASE("a near plane of 0.1 leaves the picture almost white, and one of 1.3 cuts a sphere") {
  Lesson lesson(thisLesson());
  const glm::ivec2 pixel = onQuad(kOnNearSphere, {800, 600});
  CHECK(lesson.frame().at(pixel).g < 30);
  lesson.press('n');
  CHECK(worstError(lesson, {0.1f}) <= 2);
  CHECK(lesson.frame().at(pixel).g > 230);
  lesson.press('n');
  CHECK(lesson.frame().at(pixel) == glm::ivec3(255));
  CHECK(lesson.frame().at(onQuad(glm::vec2(0.45f), {800, 600})).g < 30);
}

TEST_CASE("INTENSITY puts the depth in colour and alpha, LUMINANCE in colour, ALPHA in alpha") {
  Lesson lesson(thisLesson());
  for (const std::string mode : {"INTENSITY", "LUMINANCE", "ALPHA"}) {
    REQUIRE(lesson.value("m") == mode);
    const Image picture = lesson.frame();
    for (const glm::vec2 st : {kOnDistantSphere, kOnNearSphere}) {
      const glm::ivec3 grey(glm::round(255 * Scene{}.at(st).second)), white(255);
      CHECK(difference(picture.at(onQuad(st, {800, 600})), mode == "ALPHA" ? white : grey) <= 2);
      CHECK(difference(picture.at(inCorner(st)), mode == "LUMINANCE" ? white : grey) <= 2);
    }
    lesson.press('m');
  }
}

TEST_CASE("the mode survives a copy that changes the texture's format") {
  Lesson lesson(thisLesson());
  const glm::ivec3 alpha = lesson.frame().at(inCorner(kOnNearSphere));
  lesson.press('f');
  CHECK(difference(lesson.frame().at(inCorner(kOnNearSphere)), alpha) <= 1);
}

TEST_CASE("all four formats hold the same depths, and the readout has the bits granted") {
  Lesson lesson(thisLesson());
  std::vector<int> bits;
  for (const std::string suffix : {"", "16", "24", "32"}) {
    REQUIRE(lesson.value("f") == "DEPTH_COMPONENT" + suffix);
    CHECK(worstError(lesson, {}) <= 2);
    bits.push_back(std::stoi(lesson.value("bits granted")));
    lesson.press('f');
  }
  CHECK(bits[0] >= 16);
  CHECK(bits[1] == 16);
  CHECK(bits[2] == 24);
  CHECK(bits[3] >= 24);
}

TEST_CASE("v shows the source's scene, untextured, where it was copied from") {
  Lesson lesson(thisLesson());
  lesson.frame();
  lesson.press('v');
  const Image picture = lesson.frame();
  CHECK(picture.at(512.f * kOnNearSphere) == glm::ivec3(255, 255, 0));
  CHECK(picture.at(512.f * kOnDistantSphere) == glm::ivec3(0, 255, 255));
  CHECK(difference(picture.at({600, 400}), {0, 128, 128}) <= 1);
}

TEST_CASE("without GL_ARB_depth_texture the lesson says so") {
  const Launch without{{}, {}, {"GL_ARB_depth_texture"}};
  CHECK_THROWS_WITH_AS(Lesson(thisLesson(), without), doctest::Contains("GL_ARB_depth_texture"),
                       Ended);
}
