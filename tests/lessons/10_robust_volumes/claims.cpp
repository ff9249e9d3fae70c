// The program, against rays and against itself.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "tests/every_lesson/profile.h"

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "box";
  lesson.costlyKeys = "b[]d";
  lesson.usesStencil = true;
  lesson.tabStops = 2;
  lesson.rules = Rules{};
  lesson.poseKeys = "pedoux";
  lesson.posesWithEyeInShadow = 4;
  return lesson;
}

namespace {

constexpr int kRounding = 2;  // levels of 255

Launch smallWindow(const Strings& hidden = {}) { return {{"-geometry", "400x300"}, {}, hidden}; }

void checkPasses(Lesson& lesson) {
  const Verdict verdict = checkRays(lesson, Rules{});
  CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson()));
}

int figure(Lesson& lesson, const std::string& label) {
  const int value = std::stoi(lesson.value(label));
  lesson.hideReadout();
  return value;
}

}  // namespace

TEST_CASE("with any one fix switched off, the ray check fails the lesson") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.setClock(1500);
  for (const char key : std::string("zckfa")) {
    INFO("key ", std::string(1, key));
    lesson.press(key);
    CHECK(checkRays(lesson, Rules{}).error() > Rules{}.maxError);
    lesson.press(key);
    checkPasses(lesson);
  }
}

TEST_CASE("z-fail is right without either extension") {
  for (const bool isHidden : {true, false}) {
    INFO(isHidden);
    Lesson lesson(thisLesson(), smallWindow(isHidden ? Strings{"GL_ARB_depth_clamp"} : Strings{}));
    if (!isHidden) lesson.press('x');
    // The first pose looks along the volume, at its back cap.
    for (const char* keys : {"p<right 19><down 3>", "e", "pd"}) {
      lesson.input(keys);
      checkPasses(lesson);
    }
  }
}

TEST_CASE("it starts on capped z-fail, and the shortcuts keep the caps only for an eye in shadow") {
  Lesson lesson(thisLesson(), smallWindow());
  const int sides = figure(lesson, "sides");
  CHECK(figure(lesson, "triangles in the caps") == figure(lesson, "triangles"));
  lesson.press('o');
  CHECK(figure(lesson, "triangles in the caps") == 0);
  CHECK(figure(lesson, "sides") == sides / 2);
  const std::vector<float> counts = lesson.stencil().values;
  const auto pixelsWith = [&](float count) {
    return std::count(counts.begin(), counts.end(), count);
  };
  CHECK(pixelsWith(1) > 100 * pixelsWith(255));
  lesson.press('e');
  CHECK(figure(lesson, "triangles in the caps") > 0);
}

TEST_CASE("the shortcuts give the same picture while the knot, the light and the eye all move") {
  Lesson lesson(thisLesson());
  Random random(amount("SHADOW_SEED", 1));
  for (int pose = 0; pose < amount("SHADOW_POSES", 20); ++pose) {
    INFO("pose ", pose);
    strikePose(lesson, random);
    for (const char key : std::string("pedu")) {
      if (random.chance(0.3)) lesson.press(key);
    }
    const Image plain = lesson.frame();
    lesson.press('o');
    CHECK(countDifferent(plain, lesson.frame(), kRounding) < 30);
    lesson.press('o');
  }
}

TEST_CASE("from inside a lamp's shadow, a volume that stops at the floor gives the same picture") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("pe");
  for (const char* keys : {"", "<up 4>", "<right 9><drag 90 40>", "d", "<down 7>", "b"}) {
    INFO("after ", keys);
    lesson.input(keys);
    lesson.runFor(1700);
    const Image plain = lesson.frame();
    lesson.press('o');
    CHECK(countDifferent(plain, lesson.frame(), kRounding) < 30);
    lesson.press('o');
  }
}

TEST_CASE("the baselines draw the same picture, with no specks") {
  Lesson lesson(thisLesson());
  for (const char* pose : {"", "ep"}) {
    lesson.input(pose);
    const int sides = figure(lesson, "sides");
    const Image usual = lesson.frame();
    lesson.press('b');
    CHECK(countDifferent(usual, lesson.frame(), kRounding) < 30);
    CHECK(checkRays(lesson, Rules{}).error() == 0);
    CHECK(figure(lesson, "sides") > 15 * sides);
    lesson.press('o');
    CHECK(countDifferent(usual, lesson.frame(), kRounding) < 30);
    lesson.press('o');
    lesson.press('b');
    CHECK(countDifferent(usual, lesson.frame(), kRounding) < 30);
    CHECK(figure(lesson, "sides") == sides / 2);
    lesson.press('b');
  }
}

TEST_CASE("a mesh too large for a volume for each polygon keeps its silhouette, and says so") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.press(']');
  const int sides = figure(lesson, "sides");
  lesson.press('b');
  CHECK(figure(lesson, "sides") == sides);
  CHECK(lesson.sentence().find("too slow") != std::string::npos);
  lesson.press('[');
  CHECK(figure(lesson, "sides") == 3 * figure(lesson, "triangles"));
}

TEST_CASE("the light may be at the horizon, overhead or behind the eye") {
  Lesson lesson(thisLesson(), smallWindow());
  for (const char* light : {"<down 99>", "<up 99>", "<down 20><right 22>"}) {
    lesson.input(light);
    for (const char key : std::string("pepe")) {
      INFO(std::string(light), " and then ", key);
      lesson.press(key);
      checkPasses(lesson);
    }
  }
}

#ifdef HAVE_ASSIMP

namespace {

// An OBJ file of boxes, which stand on y = 0 round the y axis.
Launch showingBoxes(const std::string& name, const std::vector<glm::vec3>& sizes) {
  const std::string path = BUILD_DIR "/" + name + ".obj";
  std::ofstream file(path);
  for (const glm::vec3& size : sizes) {
    for (int bits = 0; bits < 8; ++bits) {
      const glm::vec3 at = size * glm::vec3((bits & 1) - 0.5, bits >> 1 & 1, (bits >> 2) - 0.5);
      file << "v " << at.x << " " << at.y << " " << at.z << "\n";
    }
    file << "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n";
    file << "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
  }
  return {{"-geometry", "400x300", path}};
}

}  // namespace

TEST_CASE("a pole, a tower, a cube and a beam start in the window, with all of their shadows") {
  for (const glm::vec3& size :
       {glm::vec3(1, 20, 1), glm::vec3(1, 3, 1), glm::vec3(1), glm::vec3(20, 1, 1)}) {
    INFO("width ", size.x, ", height ", size.y);
    Lesson lesson(thisLesson(), showingBoxes("framed_box", {size}));
    for (int second = 0; second < 12; second += 2) {
      lesson.setClock(1000LL * second);
      const Grid<float> counts = lesson.stencil();
      const Grid<float> depths = lesson.depth();
      const Image image = lesson.frame();
      int inside = 0;
      int atBorder = 0;
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
          const bool isOrange = image(x, y).r > 2 * image(x, y).b;
          if (!isOrange && (counts(x, y) == 0 || depths(x, y) == 1)) continue;
          const bool isBorder =
              x == 0 || x == image.width - 1 || y < 0.08 * image.height || y == image.height - 1;
          ++(isBorder ? atBorder : inside);
        }
      }
      CHECK(inside > 1000);
      CHECK(atBorder == 0);
    }
  }
}

TEST_CASE("the wheel takes the eye and the lamp into a closed room") {
  Lesson lesson(thisLesson(), showingBoxes("room", {{8, 3, 8}, {0.6f, 1.2f, 0.6f}}));
  lesson.input("p<in 40>");
  for (const char* keys : {"", "o"}) {
    lesson.input(keys);
    const Verdict verdict = checkRays(lesson, Rules{});
    CHECK_FALSE(verdict.eyeInShadow);
    CHECK(verdict.shadowed > Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson()));
  }
}

TEST_CASE("u stands a model on each of its six sides, with a true shadow") {
  const std::string chair = SOURCE_DIR "/tests/lessons/10_robust_volumes/models/chair.obj";
  Lesson lesson(thisLesson(), {{"-geometry", "400x300", chair}});
  std::vector<Image> seen;
  for (int axis = 0; axis < 6; ++axis) {
    const Image image = lesson.frame();
    for (const Image& other : seen) CHECK(countDifferent(other, image) > 1000);
    seen.push_back(image);
    checkPasses(lesson);
    lesson.press('u');
  }
  CHECK(countDifferent(seen[0], lesson.frame()) == 0);
}

#endif
