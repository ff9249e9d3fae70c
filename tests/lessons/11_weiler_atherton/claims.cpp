#include <doctest/doctest.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "tests/every_lesson/profile.h"
#include "tests/rays/truth.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.rules = Rules{};
  lesson.poseKeys = "c";
  return lesson;
}

namespace {

Launch smallWindow() { return {{"-geometry", "400x300"}}; }

template <class Test>
bool anyAround(int x, int y, const Test& test) {
  for (int i = 0; i < 9; ++i) {
    if (test(x + i % 3 - 1, y + i / 3 - 1)) return true;
  }
  return false;
}

// A frame with shadows, and what to compare it with.
struct Evidence {
  Image seen;
  Image lit;
  Image ambient;
  Recording recording;
};

Evidence gather(Lesson& lesson) {
  const Image seen = lesson.frame();
  lesson.press('s');
  Evidence evidence{seen, lesson.frame(), lesson.frameWithoutLight(), lesson.record()};
  lesson.press('s');
  return evidence;
}

// A grid of rays over one pixel, for features that are finer than that.
Grid<Truth> magnify(Recording recording, int x, int y) {
  constexpr int kZoom = 64;
  recording.viewport = kZoom * (recording.viewport - glm::ivec4(x, y, 0, 0));
  return traceTruth(recording, {kZoom, kZoom});
}

// Is there a face that reaches none of the pixel's corners? Faces are told apart by their N.L.
bool holdsThinFace(const Grid<Truth>& rays) {
  const int last = rays.width - 1;
  const Truth corners[] = {rays(0, 0), rays(last, 0), rays(0, last), rays(last, last)};
  return std::any_of(rays.values.begin(), rays.values.end(), [&](const Truth& ray) {
    return std::none_of(std::begin(corners), std::end(corners), [&](const Truth& corner) {
      return std::abs(corner.cosine - ray.cosine) < 1e-3f;
    });
  });
}

// With shadows on, each pixel must show the face that the depth buffer shows, lit or not.
struct Mismatch {
  int atEdges = 0;  // The pixel shows a neighbour's face, or a thin one: GL rounded the other way.
  int elsewhere = 0;
};

Mismatch compareWithDepthBuffer(const Evidence& frames) {
  Mismatch mismatch;
  constexpr int kWorthMagnifying = 10;
  for (int y = 1; y + 1 < frames.seen.height; ++y) {
    for (int x = 1; x + 1 < frames.seen.width; ++x) {
      const glm::ivec3 seen(frames.seen(x, y));
      const auto matches = [&](int i, int j) {
        return difference(seen, frames.lit(i, j)) <= 1 ||
               difference(seen, frames.ambient(i, j)) <= 1;
      };
      if (matches(x, y)) continue;
      const bool atEdge =
          anyAround(x, y, matches) ||
          (mismatch.elsewhere < kWorthMagnifying && holdsThinFace(magnify(frames.recording, x, y)));
      ++(atEdge ? mismatch.atEdges : mismatch.elsewhere);
    }
  }
  return mismatch;
}

// Pixels that are dark although rays light the whole of them, or the other way round. A pixel that
// has the right colour for a neighbour's face is not a speck, but an edge rounded the other way.
int countSpecks(const Evidence& frames) {
  const Grid<Truth> truth = traceTruth(frames.recording, {frames.seen.width, frames.seen.height});
  int specks = 0;
  for (int y = 1; y + 1 < truth.height; ++y) {
    for (int x = 1; x + 1 < truth.width; ++x) {
      const Truth::Kind kind = truth(x, y).kind;
      const Image& right = kind == Truth::Lit ? frames.lit : frames.ambient;
      const Image& wrong = kind == Truth::Lit ? frames.ambient : frames.lit;
      if (frames.seen(x, y) != wrong(x, y)) continue;
      if (anyAround(x, y, [&](int i, int j) { return frames.seen(x, y) == right(i, j); })) continue;
      const std::vector<Truth> rays = magnify(frames.recording, x, y).values;
      specks +=
          std::all_of(rays.begin(), rays.end(), [&](const Truth& ray) { return ray.kind == kind; });
    }
  }
  return specks;
}

// Unwelded, slivers are traced in pure red.
bool differsBeyondTrace(const Image& unwelded, const Image& welded) {
  for (size_t i = 0; i < welded.values.size(); ++i) {
    const glm::ivec3 seen(unwelded.values[i]);
    if (seen != glm::ivec3(welded.values[i]) && seen != glm::ivec3(255, 0, 0)) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("with shadows on, the depth buffer and the stencil are neither written nor read") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.setClock(1500);
  const Image expected = lesson.frame();

  // Leave the depths of a close-up in the buffer. They would hide most of the scene, if tested.
  lesson.input("sc");
  const Grid<float> stale = lesson.depth();
  REQUIRE(std::count(stale.values.begin(), stale.values.end(), 1.f) < 400 * 300 / 2);
  lesson.input("sc");
  CHECK(countDifferent(lesson.frame(), expected) == 0);
  lesson.press('l');
  for (int step = 0; step < 5; ++step) {
    INFO("step ", step);
    CHECK((lesson.depth().values == stale.values));
    lesson.press('v');
  }

  Lesson withoutStencil(thisLesson(), {smallWindow().arguments, {"HARNESS_NO_STENCIL=1"}});
  withoutStencil.setClock(1500);
  CHECK(countDifferent(withoutStencil.frame(), expected) == 0);
  CHECK(checkRays(withoutStencil, Rules{}).passes(Rules{}));
  CHECK_THROWS_WITH(withoutStencil.stencil(), doctest::Contains("GL error"));  // It has none.
}

TEST_CASE("the visible surfaces are those of the depth buffer, with no cracks or specks") {
  Lesson lesson(thisLesson());
  Random random(amount("SHADOW_SEED", 2));
  const int poses = amount("SHADOW_POSES", 20);
  int atEdges = 0;
  for (int pose = 0; pose < poses; ++pose) {
    strikePose(lesson, random);
    if (random.chance(0.5)) lesson.press('c');
    const Evidence frames = gather(lesson);
    const Mismatch mismatch = compareWithDepthBuffer(frames);
    INFO("pose ", pose);
    CHECK(mismatch.elsewhere == 0);
    atEdges += mismatch.atEdges;
    CHECK(countSpecks(frames) == 0);
  }
  CHECK(atEdges <= 5 * poses);
  MESSAGE(atEdges, " edge pixels round the other way, in ", poses, " poses");
}

TEST_CASE("without subdivision, the woven beams are wrong and the ray check fails the lesson") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  CHECK(compareWithDepthBuffer(gather(lesson)).elsewhere == 0);
  CHECK(checkRays(lesson, rules).passes(rules));
  lesson.press('r');
  CHECK(compareWithDepthBuffer(gather(lesson)).elsewhere > 100);
  CHECK_FALSE(checkRays(lesson, rules).passes(rules));
  lesson.press('r');  // in the fault's own pose
  CHECK(compareWithDepthBuffer(gather(lesson)).elsewhere == 0);
  CHECK(checkRays(lesson, rules).passes(rules));
}

TEST_CASE("specks flash along edges without welding, and not with it") {
  constexpr int kEnough = 3;
  Lesson lesson(thisLesson(), smallWindow());
  int specks = 0;
  for (int moment = 0; moment < 400 && specks < kEnough; ++moment) {
    lesson.setClock(730LL * moment);
    const Image welded = lesson.frame();
    lesson.press('w');
    const bool worthTracing = differsBeyondTrace(lesson.frame(), welded);
    if (worthTracing) specks += countSpecks(gather(lesson));
    lesson.press('w');
    if (worthTracing) CHECK(countSpecks(gather(lesson)) == 0);
  }
  CHECK(specks >= kEnough);
}

TEST_CASE("lights and eyes at their extremes, and in the planes of faces") {
  const Rules rules = *profile().rules;
  for (const char* keys : {"<down 99>", "<down 11>", "<up 99>", "<left 99>", "<right 12>",
                           "<right 12><down 99>", "<right 99><down 99>", "<drag 0 1000><up 99>",
                           "<drag 20 5><right 12><down 2>" /* the light is at the eye */}) {
    INFO(std::string(keys));
    Lesson lesson(thisLesson(), smallWindow());
    lesson.input(keys);
    const Verdict verdict = checkRays(lesson, rules);
    CHECK_MESSAGE(verdict.passes(rules), verdict.summary());
    CHECK(compareWithDepthBuffer(gather(lesson)).elsewhere == 0);
  }
}

TEST_CASE("faces that cross the near plane are cut where GL cuts them") {
  const Rules rules = *profile().rules;
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("c<drag 140 -1000>");  // The eye is among the beams.
  int cut = 0;
  for (int moment = 0; moment < 8; ++moment) {
    INFO("moment ", moment);
    lesson.setClock(670LL * moment);
    CHECK(compareWithDepthBuffer(gather(lesson)).elsewhere == 0);
    CHECK(checkRays(lesson, rules).passes(rules));
    lesson.press('s');
    const std::vector<float> depths = lesson.depth().values;
    lesson.press('s');
    cut += *std::min_element(depths.begin(), depths.end()) < 0.005f;
  }
  CHECK(cut >= 2);
}

TEST_CASE("with two lights, each pixel gets exactly those that rays reach") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.setClock(1500);
  lesson.press('l');
  const Image shadows = lesson.frame();
  lesson.press('s');
  Image expected[2][2];  // by whether the first and the second light shine
  expected[1][1] = lesson.frame();
  expected[0][1] = lesson.frameWithoutLight();
  lesson.press('l');
  expected[1][0] = lesson.frame();
  expected[0][0] = lesson.frameWithoutLight();

  Recording recording = lesson.record();
  const Grid<Truth> first = traceTruth(recording, lesson.size());
  recording.light =
      glm::lookAt(direction(8, 28), {0, 0, 0}, {0, 1, 0}) * glm::vec4(direction(48, 36), 0);
  const Grid<Truth> second = traceTruth(recording, lesson.size());

  int counts[2][2] = {};
  int wrong = 0;
  for (int y = 1; y + 1 < shadows.height; ++y) {
    for (int x = 1; x + 1 < shadows.width; ++x) {
      if (first(x, y).kind == Truth::Background) continue;
      ++counts[first(x, y).kind == Truth::Lit][second(x, y).kind == Truth::Lit];
      wrong += !anyAround(x, y, [&](int i, int j) {
        const Image& image =
            expected[first(i, j).kind == Truth::Lit][second(i, j).kind == Truth::Lit];
        return difference(shadows(x, y), image(i, j)) <= 1;
      });
    }
  }
  CHECK(wrong <= 4);  // the ray check's allowance for a small shadow
  CHECK(std::min({counts[0][0], counts[0][1], counts[1][0], counts[1][1]}) > 1000);
}

TEST_CASE("v walks through four different steps, and back to the picture") {
  Lesson lesson(thisLesson(), smallWindow());
  std::vector<Image> seen;
  for (int step = 0; step < 5; ++step) {
    const Image image = lesson.frame();
    for (const Image& earlier : seen) CHECK(countDifferent(image, earlier) > 1000);
    seen.push_back(image);
    lesson.press('v');
  }
  CHECK(countDifferent(lesson.frame(), seen[0]) == 0);
}

TEST_CASE("a shadow keeps its light's ambient term, under a texture and culling left on") {
  constexpr int kBothAmbients = 102;  // GL's own 0.2, and the light's
  Launch launch;
  launch.isLesson = false;
  const Image frame = Lesson("awning", launch).frame();
  CHECK(frame(100, 100).g == kBothAmbients);
  CHECK(frame(100, 150).g == 255);
}
