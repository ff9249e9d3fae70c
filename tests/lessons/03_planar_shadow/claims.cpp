#include <doctest/doctest.h>

#include "lessons/03_planar_shadow/planar_shadow.h"
#include "tests/every_lesson/profile.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.usesStencil = true;
  lesson.tabStops = 2;
  lesson.rules = Rules{};
  lesson.rules->largePlanesOnly = true;
  lesson.poseKeys = "p";
  return lesson;
}

namespace {

const Camera kCamera = orbiting({0, 1, 0}, 11, 8, 28);

}  // namespace

TEST_CASE("for the sun and the ground, the shadow matrix is Blinn's") {
  const glm::vec3 light(1, 4, -2);
  const glm::mat4 rows = glm::transpose(planar_shadow::shadowMatrix({0, 1, 0, 0}, {light, 0}));
  CHECK(rows[0] == glm::vec4(1, -light.x / light.y, 0, 0));
  CHECK(rows[1] == glm::vec4(0));
  CHECK(rows[2] == glm::vec4(0, -light.z / light.y, 1, 0));
  CHECK(rows[3] == glm::vec4(0, 0, 0, 1));
}

TEST_CASE("the corners of the arch's shadow lie at S = P - aL") {
  Lesson lesson(thisLesson());

  lesson.input("<up 8><left 14>");
  const glm::vec3 light = direction(-78, 60);
  const Image shadows = lesson.frame();
  lesson.press('s');
  const Image lit = lesson.frame(), ambient = lesson.frameWithoutLight();

  // The two top corners at the right end of the lintel. A step along `inward` enters the shadow.
  for (const float side : {-1.f, 1.f}) {
    const glm::vec3 corner(-1.6f, 2.4f, 0.2f + 0.4f * side), inward(-0.08f, 0, -0.08f * side);
    const glm::vec3 shadow = corner - corner.y / light.y * light;
    const glm::ivec2 inside = kCamera.pixelOf(shadow + inward);
    CHECK(difference(shadows.at(inside), ambient.at(inside)) <= 1);
    CHECK(difference(shadows.at(inside), lit.at(inside)) > 60);
    for (const glm::vec3& flip : {glm::vec3(-1, 0, 1), glm::vec3(1, 0, -1)}) {
      const glm::ivec2 outside = kCamera.pixelOf(shadow + inward * flip);
      CHECK(shadows.at(outside) == lit.at(outside));
    }
  }
}

TEST_CASE("with any one fix switched off, the ray check fails the lesson") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  REQUIRE(checkRays(lesson, rules).passes(rules));
  for (const char key : std::string("mcdzl")) {
    INFO("key ", std::string(1, key));
    lesson.press(key);
    CHECK_FALSE(checkRays(lesson, rules).passes(rules));
    lesson.press(key);
    CHECK(checkRays(lesson, rules).passes(rules));
  }
}

TEST_CASE("a lamp lower than the casters throws no anti-shadow") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson());
  lesson.input("p<down 6>");  // 1.7 above the floor; the ring and the arch reach higher
  const Verdict verdict = checkRays(lesson, rules);
  CHECK(verdict.shadowed > Verdict::kEnoughShadow);
  CHECK_MESSAGE(verdict.passes(rules), verdict.summary());
}

TEST_CASE("a light in the floor's or the wall's plane leaves that plane ambient, with no NaN") {
  for (const char* keys : {"<down 99>", "<down 99>p", "<left 99>"}) {
    INFO(std::string(keys));
    Lesson lesson(thisLesson());
    lesson.input(keys);
    const glm::ivec2 pixel =
        kCamera.pixelOf(keys[1] == 'd' ? glm::vec3(1, 0, 3) : glm::vec3(-1, 4, -3));
    CHECK(difference(lesson.frame().at(pixel), lesson.frameWithoutLight().at(pixel)) <= 1);
    lesson.press('v');
    CHECK_NOTHROW(lesson.frame());
  }
}

TEST_CASE("the limit: casters do not shade each other") {
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  lesson.input("<left 14>");  // One leg of the arch stands between the light and the other.
  const Verdict everywhere = checkRays(lesson, Rules{});
  CHECK(everywhere.missedShadow > 100);
  CHECK(everywhere.falseShadow == 0);
}

TEST_CASE("the shadows are right with the eye in one of them") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson(), {{"-geometry", "480x360"}});
  lesson.input("p<left 99><down 8><drag -999 -999>");  // The arch stands between lamp and eye.
  const Verdict verdict = checkRays(lesson, rules);
  CHECK(verdict.eyeInShadow);
  CHECK(verdict.shadowed > Verdict::kEnoughShadow);
  CHECK_MESSAGE(verdict.passes(rules), verdict.summary());
}
