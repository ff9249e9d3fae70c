#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/every_lesson/profile.h"

Profile profile() {
  Profile lesson;
  lesson.whyNoRayCheck = "the blob is painted, and no light casts it";
  return lesson;
}

namespace {

constexpr int kTopOfBounce = 800;  // milliseconds

// The source's formula and numbers, written out again without the lesson's code or GLM.
struct Blob {
  double offset = 0.28, blur = 0.08, opacity = 0.35, radius = 0.28, slant = 0, squash = 1;
  double scale = 1, sphereY = 0;

  double maskAt(glm::dvec2 p) const {
    const double d = std::hypot(p.x, (p.y + p.x * slant + offset) / squash) / scale - radius;
    const double t = std::clamp(d / blur, 0.0, 1.0);
    return 1 - t * t * (3 - 2 * t);
  }
};

Blob blobAfter(const std::string& keys) {
  const auto has = [&](char key) { return keys.find(key) != std::string::npos; };
  Blob blob;
  if (has('o')) blob.offset = 0.35;
  if (has('w')) blob.blur = 0.02;
  if (has('a')) blob.opacity = 0.7;
  if (has('r')) blob.radius = 0.15;
  if (has('t')) blob.slant = 0.2;
  if (has('e')) blob.squash = 0.35;
  return blob;
}

glm::dvec2 pointAt(int x, int y, const Image& image) {
  const glm::dvec2 size(image.width, image.height);
  return (glm::dvec2(x, y) + 0.5 - size / 2.0) * 1.5 / std::min(size.x, size.y);
}

// The largest distance from mix(bg, black, shadow), in levels of 255, of any pixel off the sphere.
double worstError(Lesson& lesson, const Blob& blob) {
  const Image picture = lesson.frame();
  lesson.press('s');
  const Image background = lesson.frame();
  lesson.press('s');
  double worst = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const glm::dvec2 p = pointAt(x, y, picture);
      if (std::hypot(p.x, p.y - blob.sphereY) < 0.281) continue;
      const double light = 1 - blob.opacity * blob.maskAt(p);
      for (int i = 0; i < 3; ++i) {
        worst = std::max(worst, std::abs(picture(x, y)[i] - light * background(x, y)[i]));
      }
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("the blob is the source's formula within 2/255, in windows of any shape") {
  Lesson lesson(thisLesson());
  for (const glm::ivec2 window : {glm::ivec2(800, 600), {200, 700}, {1300, 1100}}) {
    lesson.resize(window.x, window.y);
    CHECK(worstError(lesson, Blob{}) <= 2);
  }
}

TEST_CASE("so is every combination of the variations, the slant and the ellipse") {
  const std::string variations = "owarte";
  Lesson lesson(thisLesson(), {{"-geometry", "300x300"}});
  for (int chosen = 1; chosen < 1 << variations.size(); ++chosen) {
    std::string keys;
    for (size_t i = 0; i < variations.size(); ++i) {
      if (chosen >> i & 1) keys += variations[i];
    }
    INFO("keys ", keys);
    lesson.input(keys);
    CHECK(worstError(lesson, blobAfter(keys)) <= 2);
    if (keys.size() == 1) CHECK(worstError(lesson, Blob{}) > 20);
    lesson.input(keys);
  }
}

TEST_CASE("the blob shrinks and fades as the sphere rises, unless that is switched off") {
  Blob fixed;
  fixed.sphereY = 0.42;
  Blob following = fixed;
  following.scale = 0.7;
  following.opacity *= 0.6;

  Lesson lesson(thisLesson());
  lesson.setClock(kTopOfBounce);
  CHECK(worstError(lesson, following) <= 2);
  lesson.press('f');
  CHECK(worstError(lesson, following) > 20);
  CHECK(worstError(lesson, fixed) <= 2);
}

TEST_CASE("the sphere hides the blob, and is not darkened by it") {
  Lesson lesson(thisLesson());
  const glm::ivec2 overBlob(400, 230);
  const glm::ivec3 colour = lesson.frame().at(overBlob);
  CHECK(colour.r > 2 * colour.b);
  lesson.press('s');
  CHECK(lesson.frame().at(overBlob) == colour);
}

TEST_CASE("v shows the raw mask") {
  Lesson lesson(thisLesson());
  lesson.press('v');
  const Image mask = lesson.frame();
  double worst = 0;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      worst = std::max(worst, std::abs(mask(x, y).g - 255 * Blob{}.maskAt(pointAt(x, y, mask))));
    }
  }
  CHECK(worst <= 2);
}
