// The whole program, seen from outside.
#include <doctest/doctest.h>

#include "tests/every_lesson/profile.h"

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "[]b";
  lesson.costlyKeys = "n";
  lesson.rules = Rules{};
  lesson.poseKeys = "b";
  return lesson;
}

namespace {

Launch smallWindow() { return {{"-geometry", "400x300"}}; }

// The pixels that show neither the depth buffer's surface lit nor that surface in shadow.
int countOtherSurfaces(Lesson& lesson) {
  const Image spans = lesson.frame();
  lesson.press('s');
  const Image lit = lesson.frame();
  const Image ambient = lesson.frameWithoutLight();
  lesson.press('s');
  int count = 0;
  for (size_t i = 0; i < spans.values.size(); ++i) {
    const glm::ivec3 seen(spans.values[i]);
    count += difference(seen, lit.values[i]) > 1 && difference(seen, ambient.values[i]) > 1;
  }
  return count;
}

}  // namespace

TEST_CASE("with shadows on, the depth buffer is neither written nor read") {
  Lesson lesson(thisLesson(), smallWindow());
  Lesson fresh(thisLesson(), smallWindow());
  lesson.press('s');
  const Grid<float> before = lesson.depth();
  lesson.input("<drag 90 40>");
  const Grid<float> stale = lesson.depth();
  REQUIRE((stale.values != before.values));  // The reference does write it.

  // The depths now belong to another camera, so a frame that tested against them would go wrong.
  lesson.input("s<drag -90 -40>");
  for (const char* keys : {"", "v", "v", "b"}) {
    lesson.input(keys);
    fresh.input(keys);
    CHECK((lesson.depth().values == stale.values));
    CHECK(countDifferent(lesson.frame(), fresh.frame()) == 0);
  }
}

TEST_CASE("the lesson's code calls nothing that could use a stencil or capture a shadow map") {
  const Outcome imports =
      run({"nm", "--undefined-only", BUILD_DIR "/tests/lib12_span_line_archive.a"});
  REQUIRE(imports.output.find("glDrawPixels") != std::string::npos);
  for (const char* call : {"Stencil", "glCopyTex", "glCopyPixels", "glReadPixels", "glewInit"}) {
    CHECK_MESSAGE(imports.output.find(call) == std::string::npos, std::string(call));
  }
}

TEST_CASE("the visible surfaces are those of the depth buffer") {
  Lesson lesson(thisLesson());
  Random random(amount("SHADOW_SEED", 1));
  for (int pose = 0; pose < amount("SHADOW_POSES", 20) * 2 / 5; ++pose) {
    strikePose(lesson, random);
    lesson.press('n');
    INFO("pose ", pose, " with ", lesson.value("n"), " polygons");
    // GL snaps vertices to a grid, which moves an edge past a pixel's centre now and then.
    CHECK(countOtherSurfaces(lesson) <= lesson.size().x * lesson.size().y / 2000);
  }
}

TEST_CASE("the shadows of 1,000 polygons agree with rays") {
  Lesson lesson(thisLesson());
  lesson.input("nn");
  REQUIRE(lesson.value("n") == "1000");
  const Trial trial =
      checkPoses(lesson, thisLesson() + "_swarm", Rules{}, amount("SHADOW_POSES", 20) / 5);
  CHECK(trial.failure == "");
  MESSAGE("largest error ", 100 * trial.worstError, "% in ", trial.poses, " poses");
}

TEST_CASE("the pre-process keeps few pairs, and all pairs give the same picture") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("nn");
  lesson.setClock(1500);
  const Image picture = lesson.frame();
  const std::string kept = lesson.value("pairs kept");
  const std::string all = kept.substr(kept.find(" of ") + 4);
  CHECK(100 * std::stoi(kept) < std::stoi(all));
  lesson.press('b');
  CHECK(lesson.value("pairs kept") == all + " of " + all);
  lesson.hideReadout();
  CHECK(countDifferent(picture, lesson.frame()) == 0);
}

TEST_CASE("with either clip switched off, the ray check fails the lesson") {
  for (const char key : {'c', 'l'}) {
    INFO("key ", std::string(1, key));
    Lesson lesson(thisLesson(), smallWindow());
    lesson.setClock(1500);
    lesson.press(key);
    CHECK_FALSE(checkRays(lesson, Rules{}).passes(Rules{}));
    lesson.press(key);  // The pose stays.
    CHECK(checkRays(lesson, Rules{}).passes(Rules{}));
  }
}

TEST_CASE("the shadows are right with the light and the eye at their stops") {
  Lesson lesson(thisLesson(), {{"-geometry", "321x241"}});  // with a row of pixels on each axis
  for (const char* light :
       {"<down 99>", "<left 99>", "<up 1>", "<right 30>", "<up 99>", "<right 99><down 15>"}) {
    lesson.input(light);
    for (const char* eye : {"<drag 999 -999>", "<drag -200 0>", "<drag 0 999>"}) {
      INFO(std::string(light), std::string(eye));
      lesson.input(eye);
      const Verdict verdict = checkRays(lesson, Rules{});
      CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson() + "_stops"));
    }
  }
}

TEST_CASE("at its closest, the eye passes the arch without looking inside it") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("<in 40><drag 999 -999>");
  for (const char* drag : {"<drag -15 0>", "<drag 0 25>", "<drag -20 0>", "<drag 0 20>"}) {
    INFO(std::string(drag));
    lesson.input(drag);
    const Verdict verdict = checkRays(lesson, Rules{});
    CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson() + "_closest"));
  }
}

TEST_CASE("v marks one scan line with all three cases, and the keys move it") {
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  lesson.press('v');
  const auto showsEveryCase = [&](int y) {
    const Image image = lesson.frame();
    int found = 0;
    for (const glm::ivec3 colour : {glm::ivec3(0, 191, 77), {217, 26, 191}, {255, 140, 0}}) {
      int x = 0;
      while (x < image.width && difference(image.at({x, y}), colour) > 1) ++x;
      found += x < image.width;
    }
    return found == 3;
  };
  const int y = std::stoi(lesson.value("]")) * 15;
  lesson.hideReadout();
  CHECK(showsEveryCase(y));
  lesson.press(']');
  CHECK_FALSE(showsEveryCase(y));
  CHECK(showsEveryCase(y + 15));
}

TEST_CASE("the caller's pixel layout and clip plane change nothing") {
  Lesson sheet("sheet");
  const Image usual = sheet.frame();
  CHECK(usual(50, 50).r > 200);
  sheet.press('x');
  CHECK(countDifferent(usual, sheet.frame()) == 0);
}
