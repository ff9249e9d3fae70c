// What a student or a lecturer sees: the readout, the faults, Tab and the wheel.
#include <doctest/doctest.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "tests/every_lesson/profile.h"

namespace {

constexpr int kMoment = 1500;
constexpr int kPlainToSee = 12;  // levels of 255

bool listsKey(Lesson& lesson, const std::string& key) {
  const std::vector<ReadoutLine> lines = lesson.readout();
  return std::any_of(lines.begin(), lines.end(),
                     [&](const ReadoutLine& line) { return line.keys == Strings{key}; });
}

// How many rows of pixels, from the bottom up, it takes to hold all that the readout changes.
int readoutHeight(Lesson& lesson) {
  const Image without = lesson.frame();
  lesson.press('h');
  const Image with = lesson.frame();
  lesson.press('h');
  const auto last =
      std::mismatch(with.values.rbegin(), with.values.rend(), without.values.rbegin());
  return int(with.values.rend() - last.first + with.width - 1) / with.width;
}

}  // namespace

TEST_CASE("the readout starts as a thin strip, which grows with the window") {
  Lesson lesson(thisLesson());
  const int small = readoutHeight(lesson);
  CHECK(small > 0);
  CHECK(small < 0.08 * lesson.size().y);
  lesson.resize(1920, 1080);
  CHECK(readoutHeight(lesson) == 2 * small);
}

TEST_CASE("the list of keys fits above the strip on a projector") {
  constexpr size_t kRowsThatFit = 32;
  constexpr size_t kHeadings = 4;
  CHECK(Lesson(thisLesson(), {{"-geometry", "64x48"}}).readout().size() + kHeadings <=
        kRowsThatFit);
}

// A fault may move the camera and the light, which stay there when it is switched off again. So the
// second check is of the fault alone.
TEST_CASE("each fault shows at once, from the starting pose") {
  constexpr int kEnough = 500;
  Lesson lesson(thisLesson());
  lesson.setClock(kMoment);
  long long clock = kMoment;
  const Image start = lesson.frame();
  for (const ReadoutLine& line : lesson.readout()) {
    if (line.group != "Faults") continue;
    INFO("key ", line.keys[0], ", ", line.label);
    lesson.input(line.keys[0]);
    const Image faulty = lesson.frame();
    CHECK(countDifferent(start, faulty, kPlainToSee) >= kEnough);
    lesson.input(line.keys[0]);
    CHECK(countDifferent(faulty, lesson.frame(), kPlainToSee) >= kEnough);
    lesson.input("0h");
    lesson.setClock(clock += kMoment);
  }
}

TEST_CASE("Tab names and shows each pass, and comes round to the whole frame") {
  Lesson lesson(thisLesson(), {{"-geometry", "320x240"}});
  REQUIRE(listsKey(lesson, "Tab") == (profile().tabStops > 0));
  lesson.setClock(kMoment);
  std::vector<Image> seen = {lesson.frame()};
  for (int pass = 1; pass <= profile().tabStops; ++pass) {
    INFO("pass ", pass);
    lesson.input("<tab>");
    CHECK(lesson.sentence().rfind("Pass " + std::to_string(pass), 0) == 0);
    const Image stopped = lesson.frame();
    for (const Image& other : seen) CHECK(countDifferent(other, stopped, kPlainToSee) > 100);
    seen.push_back(stopped);
  }
  lesson.input("<tab>");
  CHECK(countDifferent(seen[0], lesson.frame()) == 0);
}

TEST_CASE("where the camera orbits, the wheel zooms, and stops both ways") {
  Lesson lesson(thisLesson(), {{"-geometry", "320x240"}});
  REQUIRE(listsKey(lesson, "wheel") == listsKey(lesson, "drag"));
  if (!listsKey(lesson, "wheel")) return;
  const Image start = lesson.frame();
  for (const std::string way : {"in", "out"}) {
    lesson.input("<" + way + " 40>");
    const Image atStop = lesson.frame();
    CHECK(countDifferent(start, atStop, kPlainToSee) > 1000);
    lesson.input("<" + way + ">");
    CHECK(countDifferent(atStop, lesson.frame()) == 0);
  }
}

TEST_CASE("Page Up and Page Down do what the wheel does") {
  constexpr double kPageUp = 104;  // GLUT's codes
  constexpr double kPageDown = 105;
  Lesson lesson(thisLesson(), {{"-geometry", "160x120"}});
  if (!listsKey(lesson, "wheel")) return;
  for (const auto& [key, wheel] : {std::pair(kPageUp, "<in>"), std::pair(kPageDown, "<out>")}) {
    lesson.input(std::string("0h") + wheel);
    const Image turned = lesson.frame();
    lesson.input("0h");
    CHECK(countDifferent(turned, lesson.frame()) > 0);
    lesson.ask("special", {key});
    CHECK(countDifferent(turned, lesson.frame()) == 0);
  }
}

TEST_CASE("a tall window adds to the picture above and below, and crops nothing") {
  constexpr int kWidth = 320;
  const int height = thisLesson() < "03" || thisLesson() == "06_depth_texture" ? kWidth : 240;
  Lesson lesson(thisLesson());
  lesson.resize(kWidth, height);
  const Image usual = lesson.frame();
  lesson.resize(kWidth, 2 * height);
  const Image tall = lesson.frame();
  Image middle(kWidth, height);
  std::copy_n(&tall(0, height / 2), middle.values.size(), middle.values.begin());
  CHECK(countDifferent(usual, middle, 3 * kPlainToSee) < kWidth * height / 50);
}
