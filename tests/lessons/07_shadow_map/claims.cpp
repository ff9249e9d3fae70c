#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "tests/every_lesson/profile.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "b1";
  lesson.costlyKeys = "b";
  lesson.tabStops = 2;
  lesson.rules = Rules{};
  lesson.rules->maxError = 0.01;
  lesson.poseKeys = "b1p";
  return lesson;
}

namespace {

const Launch kSmall{{"-geometry", "400x300"}};

// Each of these, pressed in turn, leads to the next path, and the last back to the first.
const std::string kPathKeys = "b1b1";

void checkPasses(Lesson& lesson) {
  const Rules rules = *profile().rules;
  const Verdict verdict = checkRays(lesson, rules);
  CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, thisLesson()));
}

void checkEveryPath(Lesson& lesson) {
  for (const char key : kPathKeys) {
    lesson.press(key);
    INFO(lesson.value("path"));
    checkPasses(lesson);
  }
}

}  // namespace

TEST_CASE("all paths draw the same picture as all moves, also in a window smaller than the map") {
  Lesson lesson(thisLesson());
  int clock = 0;
  for (const glm::ivec2 size : {glm::ivec2(1100, 1030), {333, 250}, {64, 48}}) {
    lesson.resize(size.x, size.y);
    for (const std::string change : {"f<left>", "f<up>"}) {
      lesson.input(change);
      lesson.setClock(clock += 700);
      const Image usual = lesson.frame();
      for (const char key : kPathKeys) {
        lesson.press(key);
        INFO(size.x, " wide, after ", change, " and ", std::string(1, key));
        CHECK(countDifferent(usual, lesson.frame(), 3) <= 1 + size.x * size.y / 5000);
      }
    }
  }
}

TEST_CASE("the copy keeps the whole map in a window of 47 pixels, and survives one pixel") {
  Lesson lesson(thisLesson(), {{"-geometry", "47x47"}});
  lesson.press('b');
  CHECK(lesson.value("storage") == "2048 KB");
  lesson.resize(1, 1);
  CHECK(lesson.value("storage") == "0 KB");
  lesson.press('b');
  CHECK(lesson.value("storage") == "2048 KB");
}

TEST_CASE("without framebuffer objects the map is copied, and without combiners there are passes") {
  const auto pathWithout = [](const Strings& extensions, const std::string& keys) {
    Lesson lesson(thisLesson(), {kSmall.arguments, {}, extensions});
    lesson.input(keys);
    checkPasses(lesson);
    return lesson.value("path");
  };
  CHECK(pathWithout({}, "") == "framebuffer, dim, lit");
  CHECK(pathWithout({}, "1") == "framebuffer, one pass");
  CHECK(pathWithout({"GL_EXT_framebuffer_object"}, "") == "copy, dim, lit");
  CHECK(pathWithout({"GL_ARB_texture_env_combine"}, "1") == "framebuffer, dim, lit");
}

TEST_CASE("each artefact fails the ray check, on each path") {
  const Rules rules = *profile().rules;
  for (const std::string path : {"", "b", "1"}) {
    Lesson lesson(thisLesson(), kSmall);
    const auto checkWith = [&](const std::string& keys, const std::string& undo) {
      lesson.input(keys);
      Verdict verdict = checkRays(lesson, rules);
      CHECK_MESSAGE(!verdict.passes(rules), path, keys, ": ", verdict.summary());
      lesson.input(undo);
      return verdict;
    };
    lesson.input(path);
    checkPasses(lesson);
    CHECK(checkWith("--", "++").falseShadow > 500);     // acne
    CHECK(checkWith("+++", "---").missedShadow > 200);  // detachment
    CHECK(checkWith("o", "o").falseShadow > 1000);      // repeats
    CHECK(checkWith("u", "u").missedShadow > 1000);     // none on the textured floor
    CHECK(checkWith("t", "t").falseShadow > 200);       // speckles
    CHECK(checkWith("c", "c").falseShadow > 50);        // the mirrored shadow
    checkPasses(lesson);
  }
}

TEST_CASE(
    "a small map fails the ray check, and so does a loose frustum where a fitted one would do") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson());
  lesson.input("[[");
  checkPasses(lesson);
  for (const char* keys : {"l", "l[["}) {
    lesson.input(keys);
    CHECK_FALSE(checkRays(lesson, rules).passes(rules));
  }
}

TEST_CASE("bounds that reach behind the lamp cost only sharpness") {
  Lesson lesson(thisLesson(), kSmall);
  lesson.input("l]");
  checkPasses(lesson);
}

TEST_CASE("filtering puts shades between lit and shadow, and nothing else does") {
  Lesson lesson(thisLesson(), kSmall);
  lesson.input("[[[s");
  const Image lit = lesson.frame();
  const Image ambient = lesson.frameWithoutLight();
  lesson.press('s');
  const auto countBetween = [&](const Image& image) {
    int count = 0;
    for (std::size_t i = 0; i < image.values.size(); ++i) {
      const glm::ivec3 seen(image.values[i]);
      count += difference(seen, lit.values[i]) > 9 && difference(seen, ambient.values[i]) > 9;
    }
    return count;
  };
  CHECK(countBetween(lesson.frame()) < 10);
  lesson.press('f');
  CHECK(countBetween(lesson.frame()) > 1000);
}

TEST_CASE("the map's size stops at 64 and 4096, and the readout gives its storage") {
  Lesson lesson(thisLesson(), kSmall);
  lesson.input("[[[[[[[[");
  CHECK(lesson.value("map size") == "64");
  CHECK(lesson.value("storage") == "8 KB");
  lesson.input("]]]]]]]]");
  CHECK(lesson.value("map size") == "4096");
  CHECK(lesson.value("storage") == "32768 KB");
}

TEST_CASE("looking at the map leaves the shadows as they were") {
  Lesson lesson(thisLesson(), kSmall);
  const Image before = lesson.frame();
  for (const char* keys : {"v", "[", "<tab>", "<tab>"}) {
    lesson.input(keys);
    lesson.frame();
  }
  lesson.input("v]<tab>");
  CHECK(countDifferent(before, lesson.frame()) == 0);
}

TEST_CASE("the extremes agree with rays, on every path") {
  Lesson lesson(thisLesson(), kSmall);
  // The light at the horizon, just above it, overhead, the sun there, and in line with the eye.
  for (const char* pose :
       {"<down 99>", "<up 3><drag 0 999>", "<up 99>", "p", "p<down 21><right 26><drag 0 -145>"}) {
    INFO(std::string(pose));
    lesson.input(pose);
    checkEveryPath(lesson);
  }
  lesson.input("<left 30><down 4>");
  lesson.resize(1900, 1100);
  checkPasses(lesson);
}

TEST_CASE("the shadows are right with the eye in one of them") {
  Lesson lesson(thisLesson(), {{"-geometry", "640x480"}});
  lesson.input("<down 8><drag 0 -999><left 30>");  // both low, on nearly opposite sides
  const Verdict verdict = checkRays(lesson, *profile().rules);
  REQUIRE(verdict.eyeInShadow);
  REQUIRE(verdict.shadowed > Verdict::kEnoughShadow);
  checkEveryPath(lesson);
}

TEST_CASE("the wheel comes close enough to see a texel") {
  Lesson lesson(thisLesson());
  lesson.setClock(5000);  // No column is in the way.
  lesson.input("<in 40>s");
  const Image lit = lesson.frame();
  lesson.press('s');
  const Image shadows = lesson.frame();
  const auto edgeAt = [&](int y) {
    int x = 0;
    while (difference(shadows.at({x, y}), lit.at({x, y})) < 20) ++x;
    return x;
  };
  int stairs = 0;
  for (int y = 200; y < 400; ++y) stairs += glm::abs(edgeAt(y) - edgeAt(y - 1)) >= 8;
  CHECK(stairs >= 3);
}
