// Lesson 15's room against rays, to a point and to a lamp with a size.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "tests/every_lesson/profile.h"
#include "tests/rays/frames.h"

Profile profile() {
  Profile lesson;
  lesson.costlyKeys = "b";
  lesson.tabStops = 6;
  lesson.whyNoRayCheck = "It starts with three soft lights. Each is checked alone, below.";
  return lesson;
}

namespace {

// The keys that leave only one light on, which is then GL_LIGHT0.
const Strings kOnlyOneLight = {"23", "13", "12"};

// The share of a disc, which faces the point, that rays from the point can reach.
float shareOfLight(const Rays& rays, const Truth& seen, const glm::vec4& light, float size) {
  constexpr int kRays = 64;
  constexpr float kGoldenAngle = 2.399963f;
  const glm::vec3 towards = glm::vec3(light) - light.w * seen.point;
  const glm::vec3 across = glm::normalize(glm::cross(towards, glm::vec3(0.9f, 0.1f, 0.4f)));
  const glm::vec3 up = glm::normalize(glm::cross(towards, across));
  const float radius = light.w == 0 ? glm::length(towards) * glm::radians(size / 2) : size / 2;
  int reached = 0;
  for (int i = 0; i < kRays; ++i) {
    const float angle = kGoldenAngle * i + 1;
    const glm::vec3 offset =
        radius * std::sqrt((i + 0.5f) / kRays) * (std::cos(angle) * across + std::sin(angle) * up);
    reached += !rays.isBlocked(rays.towardsLight(seen, light + glm::vec4(offset, 0)));
  }
  return float(reached) / kRays;
}

struct SoftError {
  double inPenumbra = 0;  // the mean error in S
  double elsewhere = 0;
  int penumbraPixels = 0;
};

SoftError measureSoftError(Lesson& lesson, float size) {
  constexpr int kStride = 3;
  constexpr int kEnoughLight = 60;
  constexpr float kMinCosine = 0.15f;
  const TracedPose pose = tracePose(lesson);
  const Rays rays(pose.recording);
  const auto brightness = [](const glm::u8vec4& pixel) { return pixel.r + pixel.g + pixel.b; };
  SoftError error;
  int otherPixels = 0;
  for (int y = 0; y < pose.truth.height; y += kStride) {
    for (int x = 0; x < pose.truth.width; x += kStride) {
      const int unlit = brightness(pose.frames.unlit(x, y));
      const int light = brightness(pose.frames.shadowless(x, y)) - unlit;
      if (light < kEnoughLight || pose.truth(x, y).cosine < kMinCosine) continue;
      const float drawn = float(brightness(pose.frames.shadows(x, y)) - unlit) / light;
      const float truth = shareOfLight(rays, pose.truth(x, y), pose.recording.light, size);
      const bool isPenumbra = truth > 0 && truth < 1;
      (isPenumbra ? error.inPenumbra : error.elsewhere) += std::abs(drawn - truth);
      ++(isPenumbra ? error.penumbraPixels : otherPixels);
    }
  }
  error.inPenumbra /= error.penumbraPixels;
  error.elsewhere /= otherPixels;
  return error;
}

void checkSoftError(Lesson& lesson, float size) {
  const SoftError error = measureSoftError(lesson, size);
  CHECK(error.penumbraPixels > 200);
  CHECK(error.inPenumbra < 0.1);
  CHECK(error.elsewhere < 0.002);
  MESSAGE("mean error in S: ", error.inPenumbra, " in the penumbra, ", error.elsewhere, " outside");
}

}  // namespace

TEST_CASE("each light's hard shadows agree with rays in every pose") {
  Rules rules;
  rules.maxError = 0.005;
  for (const std::string& keys : kOnlyOneLight) {
    INFO("keys ", keys);
    Lesson lesson(thisLesson());
    lesson.frame();
    lesson.input("[[" + keys);
    const int poses = (amount("SHADOW_POSES", 20) + 2) / 3;
    const Trial trial = checkPoses(lesson, thisLesson() + "_" + keys, rules, poses);
    CHECK(trial.failure == "");
    MESSAGE("largest error ", 100 * trial.worstError, "% in ", trial.poses, " poses");
  }
}

TEST_CASE("the ray check fails on coarse maps") {
  Rules rules;
  rules.maxError = 0.005;
  Lesson lesson(thisLesson(), {{"-geometry", "400x300"}});
  lesson.input("23c");
  CHECK_FALSE(checkRays(lesson, rules).passes(rules));
}

TEST_CASE("soft shadows in the garden are near those of rays to a light with a size") {
  for (const std::string habits : {"", "sun"}) {
    INFO("habits: ", habits);
    Lesson garden("mask_habits", {{}, {"HABITS=" + habits}, {}, false});
    garden.setClock(1500);
    const float size = habits == "sun" ? 4 : 0.8f;
    CHECK(measureSoftError(garden, size).inPenumbra > 0.15);  // Hard ones are not.
    garden.press('p');
    checkSoftError(garden, size);
  }
}

TEST_CASE("so are those that fall at a slant to a lamp's map") {
  Lesson garden("mask_habits", {{}, {"HABITS="}, {}, false});
  garden.setClock(21000);  // The lamp faces the eye.
  garden.press('p');
  CHECK(measureSoftError(garden, 0.8f).inPenumbra < 0.05);  // A circle of taps gives 0.06.
}

TEST_CASE("so are those in the room") {
  for (const std::string& keys : kOnlyOneLight) {
    INFO("keys ", keys);
    Lesson lesson(thisLesson());
    lesson.setClock(1500);
    lesson.input(keys);
    checkSoftError(lesson, std::stof(lesson.value("]")));
  }
}

TEST_CASE("a wide penumbra has no hole or streak in it") {
  constexpr int kFilm = 102;  // half of the floor's grey
  Lesson ball("mask_habits", {{}, {"HABITS=ball_by_lamp unlit darken"}, {}, false});
  ball.setClock(1500);
  ball.press('p');
  const Image image = ball.frame();
  int darkest = 255;
  int largestStep = 0;
  for (int y = 0; y < image.height * 3 / 4; ++y) {  // up to near the horizon
    for (int x = 0; x + 1 < image.width; ++x) {
      const int grey = image(x, y).r;
      darkest = std::min(darkest, grey);
      largestStep = std::max(
          {largestStep, std::abs(grey - image(x + 1, y).r), std::abs(grey - image(x, y + 1).r)});
    }
  }
  CHECK(darkest < kFilm * 5 / 4);
  CHECK(largestStep <= kFilm / 10);
}

TEST_CASE("the lampshade's penumbra has no black specks along its middle") {
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  lesson.input("12<tab 6>");
  const Image mask = lesson.frame();
  const auto isGrey = [&](int x, int y) { return mask(x, y).r > 50; };
  int greys = 0;
  int specks = 0;
  for (int y = 1; y + 1 < mask.height; ++y) {
    for (int x = 1; x + 1 < mask.width; ++x) {
      if (!isGrey(x - 1, y) || !isGrey(x + 1, y) || !isGrey(x, y - 1) || !isGrey(x, y + 1))
        continue;
      ++greys;
      specks += mask(x, y).r == 0;
    }
  }
  CHECK(greys > 100000);
  CHECK(specks <= 2);
}

// Each driver cuts quads in its own way, so this is among the tests that the newest Mesa runs too.
TEST_CASE("hills of quads do not shadow themselves") {
  Lesson hills("mask_habits", {{"-geometry", "400x300"}, {"HABITS=hills"}, {}, false});
  const Image with = hills.frame();
  hills.press('s');
  CHECK(countDifferent(with, hills.frame(), 12) <= 30);
}
