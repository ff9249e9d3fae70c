#include <doctest/doctest.h>

#include <string>

#include "tests/every_lesson/profile.h"
#include "tests/support/camera.h"

namespace {

const Camera kCamera = orbiting({1.2f, 0.8f, 0}, 12, 8, 27);

void askAbout(Lesson& lesson, glm::ivec2 pixel) {
  lesson.click(2, pixel.x, lesson.size().y - 1 - pixel.y);
}

// "0.1234 (5.67 away)" gives 5.67.
float distanceIn(const std::string& value) { return std::stof(value.substr(value.find('(') + 1)); }

struct Tally {
  int dark = 0;
  int disagreements = 0;
};

// Asks about pixels of the temple and the floor round it, in a window of 200x150.
Tally compareWithPicture(Lesson& lesson, int questions) {
  lesson.press('s');
  const Image lit = lesson.frame();
  const Image ambient = lesson.frameWithoutLight();
  lesson.press('s');
  const Image shadows = lesson.frame();
  Random random(3);
  Tally tally;
  while (questions > 0) {
    const glm::ivec2 pixel{random.integer(35, 125), random.integer(40, 80)};
    if (difference(lit.at(pixel), ambient.at(pixel)) < 20) continue;
    --questions;
    askAbout(lesson, pixel);
    const bool isDark = difference(shadows.at(pixel), ambient.at(pixel)) < 5;
    tally.dark += isDark;
    tally.disagreements += isDark != (lesson.value("verdict") == "in shadow");
    askAbout(lesson, pixel);  // puts the dot away
  }
  return tally;
}

}  // namespace

TEST_CASE("a right click gives both distances from the light") {
  // A ray from the lamp, through the middle of the roof's top, on to the floor.
  const glm::vec3 lamp = 8.f * direction(-69, 45);
  const glm::vec3 roof(0, 3, 2.05f);
  const glm::vec3 floor = glm::mix(lamp, roof, lamp.y / (lamp.y - roof.y));
  const glm::vec3 forward = glm::normalize(glm::vec3(0, 1, 0) - lamp);
  const auto distance = [&](const glm::vec3& point) {
    return doctest::Approx(glm::dot(point - lamp, forward)).epsilon(0.006);
  };
  Lesson lesson(thisLesson());
  for (const char key : std::string("b1b1")) {
    lesson.press(key);
    askAbout(lesson, kCamera.pixelOf(floor));
    CHECK(distanceIn(lesson.value("point's depth")) == distance(floor));
    CHECK(distanceIn(lesson.value("map's depth")) == distance(roof));
    CHECK(lesson.value("verdict") == "in shadow");
    askAbout(lesson, kCamera.pixelOf(roof));
    CHECK(distanceIn(lesson.value("point's depth")) == distance(roof));
    CHECK(lesson.value("verdict") == "lit");
  }
  askAbout(lesson, kCamera.pixelOf({2, 0, 4}));
  CHECK(lesson.value("verdict") == "outside the map");
  askAbout(lesson, {400, 595});
  CHECK(lesson.value("verdict") == "no surface here");
  askAbout(lesson, {400, 595});
  CHECK_THROWS(lesson.value("verdict"));
}

TEST_CASE("a right click agrees with the picture, acne included") {
  Lesson lesson(thisLesson(), {{"-geometry", "200x150"}});
  lesson.input("[[[[--");
  const Tally tally = compareWithPicture(lesson, 60);
  CHECK(tally.dark > 15);
  CHECK(tally.dark < 45);
  CHECK(tally.disagreements <= 1);  // A pixel on a texel's very edge may round either way.
}

// One step of such a buffer spans more than a texel of the largest map.
TEST_CASE("a right click gives the same answer in a window with 16 bits of depth") {
  Lesson deep(thisLesson(), {{"-geometry", "200x150"}});
  Lesson shallow(thisLesson(), {{"-geometry", "200x150"}, {"HARNESS_SHALLOW_DEPTH=1"}});
  deep.input("]]");
  shallow.input("]]");
  int differences = 0;
  for (int x = 50; x < 110; x += 5) {
    askAbout(deep, {x, 62});
    askAbout(shallow, {x, 62});
    differences += deep.value("texel") != shallow.value("texel");
    CHECK(deep.value("verdict") == shallow.value("verdict"));
  }
  CHECK(differences <= 1);  // as above
}
