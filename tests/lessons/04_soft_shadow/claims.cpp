#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lessons/04_soft_shadow/soft_shadow.h"
#include "tests/every_lesson/profile.h"
#include "tests/rays/truth.h"
#include "tests/support/camera.h"

Profile profile() {
  Profile lesson;
  lesson.usesStencil = true;
  lesson.costlyKeys = "b";
  lesson.quietKeys = "1";
  lesson.tabStops = 2;
  lesson.whyNoRayCheck = "its edges are soft: its own tests send rays to the whole lamp";
  return lesson;
}

namespace {

const glm::vec3 kAmbient(0.30f, 0.33f, 0.42f);
const glm::vec3 kDiffuse(0.86f, 0.80f, 0.66f);
constexpr double kMostLevels = 5;
constexpr int kStrayPixels = 10;

struct Place {
  glm::ivec2 eye{-28, 32};
  glm::ivec2 light{78, 45};
  float eyeDistance = 11;
  int quarters = 4;  // the side of the panel
};

// Where each fault's key goes.
const Place kAlignedPlace{{-70, 60}, {111, 63}, 7, 12};
const Place kEveryLayerPlace{{20, 50}, {114, 45}, 11, 6};
const Place kUnclippedPlace{{20, 40}, {78, 45}, 12, 4};

// The lesson, with the test's own account of where its camera and light have been moved to.
class Stage {
 public:
  explicit Stage(const std::string& size) : lesson(thisLesson(), {{"-geometry", size}}) {
    lesson.setClock(1500);
  }

  void moveEye(glm::ivec2 degrees) {  // by even numbers
    lesson.drag((at_.eye.x - degrees.x) * 5 / 2, (degrees.y - at_.eye.y) * 5 / 2);
    at_.eye = degrees;
  }

  void moveLight(glm::ivec2 degrees) {  // by multiples of 3
    step((degrees.x - at_.light.x) / 3, "<left>", "<right>");
    step((degrees.y - at_.light.y) / 3, "<down>", "<up>");
    at_.light = degrees;
  }

  void setPanel(int quarters, int rows) {
    step(quarters - at_.quarters, "-", "=");
    step(rows - rows_, "[", "]");
    at_.quarters = quarters;
    rows_ = rows;
  }

  glm::vec3 lightCentre() const { return 6.f * direction(at_.light.x, at_.light.y); }

  std::vector<glm::vec3> samples() const {
    std::vector<glm::vec3> points;
    const int count = rows_ * rows_;
    for (int i = 0; i < count; ++i) {
      const int strip = i % rows_ * rows_ + rows_ - 1 - i / rows_;
      const glm::vec2 share = (glm::vec2(i, strip) + 0.5f) / float(count) - 0.5f;
      points.push_back(lightCentre() + at_.quarters / 4.f * glm::vec3(share.x, 0, share.y));
    }
    return points;
  }

  void zoomOut(int steps) {
    step(steps, "<in>", "<out>");
    at_.eyeDistance = std::clamp(at_.eyeDistance * std::pow(1.1f, float(steps)), 5.f, 20.f);
  }

  void switchOnFault(char key, const Place& place) {
    lesson.press(key);
    at_ = place;
  }

  glm::mat4 view() const { return glm::lookAt(camera().eye, camera().centre, {0, 1, 0}); }

  glm::ivec2 pixelOf(const glm::vec3& point) {
    Camera inWindow = camera();
    inWindow.window = lesson.size();
    return inWindow.pixelOf(point);
  }

  Lesson lesson;

 private:
  Camera camera() const { return orbiting({0.2f, 1, 0.7f}, at_.eyeDistance, at_.eye.x, at_.eye.y); }

  void step(int count, const char* down, const char* up) {
    for (int i = 0; i < std::abs(count); ++i) lesson.input(count < 0 ? down : up);
  }

  Place at_;
  int rows_ = 5;
};

glm::vec3 lightOnFloor(const glm::vec3& point, const glm::vec3& light) {
  return glm::min(kAmbient + kDiffuse * glm::normalize(light - point).y, 1.f);
}

// Differences in the worst channel, in levels of 255, summed over some pixels.
struct Errors {
  double sum = 0;
  int pixels = 0;
  int gross = 0;

  void add(glm::ivec3 seen, glm::ivec3 expected) {
    constexpr int kGross = 20;
    sum += difference(seen, expected);
    gross += difference(seen, expected) > kGross;
    ++pixels;
  }
  double mean() const { return sum / std::max(pixels, 1); }
};

// Kept apart, so that the wide, easy regions cannot hide a wrong penumbra.
struct Comparison {
  Errors umbra;
  Errors penumbra;
  Errors lit;
  int falseShadow = 0;  // pixels that see every sample, yet have lost over half of their light
};

// Sends a ray from each floor pixel to each sample, through the triangles of the shadowless frame.
Comparison compareWithRays(Stage& stage) {
  Lesson& lesson = stage.lesson;
  const Image seen = lesson.frame();
  lesson.press('s');
  const Image shadowless = lesson.frame();
  const Image dark = lesson.frameWithoutLight();
  const Recording recording = lesson.record();
  lesson.press('s');

  const glm::mat4 toWorld = glm::inverse(stage.view());
  std::vector<Tracer::Triangle> triangles;
  for (const auto& triangle : recording.triangles) {
    triangles.push_back(triangle.corners);
    for (glm::vec3& corner : triangles.back()) corner = toWorld * glm::vec4(corner, 1);
  }
  const Tracer tracer(triangles);
  const Grid<Truth> truth = traceTruth(recording, lesson.size());
  const std::vector<glm::vec3> samples = stage.samples();

  Comparison result;
  for (int y = 0; y < truth.height; ++y) {
    for (int x = y % 2; x < truth.width; x += 2) {
      const glm::vec3 point = toWorld * glm::vec4(truth(x, y).point, 1);
      const bool isMarker = dark.at({x, y}).r == 255;
      if (truth(x, y).kind == Truth::Background || std::abs(point.y) > 1e-3f || isMarker) continue;
      const glm::vec3 start(point.x, 1e-4f, point.z);
      glm::vec3 sum(0);
      size_t blocked = 0;
      for (const glm::vec3& sample : samples) {
        const bool isBlocked = tracer.isBlocked(start, sample - start, 0, 1);
        blocked += isBlocked;
        sum += isBlocked ? kAmbient : lightOnFloor(point, sample);
      }
      const glm::vec3 tile = glm::vec3(shadowless(x, y)) / lightOnFloor(point, stage.lightCentre());
      Errors& region = blocked == 0               ? result.lit
                       : blocked < samples.size() ? result.penumbra
                                                  : result.umbra;
      const int contrast = shadowless(x, y).r - dark(x, y).r;
      result.falseShadow +=
          blocked == 0 && contrast >= 6 && 2 * (seen(x, y).r - dark(x, y).r) < contrast;
      region.add(seen.at({x, y}), tile * sum / float(samples.size()) + 0.5f);
    }
  }
  return result;
}

bool isPenumbra(glm::ivec3 colour) { return difference(colour, {255, 168, 77}) <= 1; }
bool isUmbra(glm::ivec3 colour) { return difference(colour, {31, 51, 140}) <= 1; }

}  // namespace

TEST_CASE("both methods shade the floor as rays to the same samples do") {
  Stage stage("480x360");
  for (const char* method : {"mask", "whole frames"}) {
    REQUIRE(stage.lesson.value("b") == method);
    const Comparison errors = compareWithRays(stage);
    for (const Errors& region : {errors.umbra, errors.penumbra, errors.lit}) {
      CHECK(region.pixels > 1000);
      CHECK(region.mean() <= kMostLevels);
    }
    MESSAGE(std::string(method), ": mean error ", errors.umbra.mean(), " in the umbra, ",
            errors.penumbra.mean(), " in the penumbra, ", errors.lit.mean(), " in the light");
    stage.lesson.press('b');
  }
}

TEST_CASE("the mask agrees with rays in random poses") {
  Stage stage("320x240");
  Random random(amount("SHADOW_SEED", 1));
  const int poses = amount("SHADOW_POSES", 20);
  double worst = 0;
  int pixels = 0;
  for (int pose = 0; pose < poses; ++pose) {
    INFO("pose ", pose);
    stage.lesson.setClock(random.integer(0, 100000));
    stage.moveEye({2 * random.integer(-80, 80), 2 * random.integer(5, 42)});
    stage.moveLight({3 * random.integer(-59, 59), 3 * random.integer(1, 30)});
    stage.setPanel(random.integer(1, 12), random.integer(2, 7));
    stage.zoomOut(random.integer(-5, 5));
    const Comparison errors = compareWithRays(stage);
    const int inShadow = errors.umbra.pixels + errors.penumbra.pixels;
    const double mean = (errors.umbra.sum + errors.penumbra.sum) / std::max(inShadow, 1);
    INFO(stage.samples().size(), " samples at height ", stage.lightCentre().y, ", size ",
         stage.lesson.value("="));
    CHECK(mean <= kMostLevels);
    CHECK(errors.lit.mean() <= kMostLevels);
    worst = std::max(worst, mean);
    pixels += inShadow;
  }
  CHECK(pixels > 1000 * poses);
  MESSAGE("largest mean error in shadow: ", worst, " levels in ", poses, " poses");
}

TEST_CASE("the sun's samples are directions, through a square that faces the scene") {
  constexpr float kSide = 0.1f;
  for (const glm::vec3& towards : {glm::vec3(0, 1, 0), {1, 0, 0}, direction(130, 20)}) {
    const soft_shadow::Samples samples = soft_shadow::samplePanel({towards, 0}, {kSide, 15});
    float spread = 0;
    for (const glm::vec4& sample : samples) {
      const glm::vec3 offset = glm::vec3(sample) - towards;
      CHECK(sample.w == 0);
      CHECK(std::abs(glm::dot(offset, towards)) < 1e-6f);
      spread += glm::dot(offset, offset) / samples.size();
    }
    CHECK(6 * spread / (kSide * kSide) == doctest::Approx(1).epsilon(0.01));  // as a square's is
  }
}

TEST_CASE("Tab shows the mask, though pass 3 has never run") {
  Lesson lesson(thisLesson(), {{"-geometry", "200x200"}});
  lesson.input("<tab 2>");
  const Image first = lesson.frame();
  CHECK(first(100, 170).g == 0);  // open floor
  const auto isWhite = [](glm::ivec3 colour) { return colour == glm::ivec3(255); };
  CHECK(std::count_if(first.values.begin(), first.values.end(), isWhite) > 100);
}

TEST_CASE("4 and 9 samples get a mask of twice the size, and more samples get the old one back") {
  Stage stage("64x48");
  for (const int rows : {5, 4, 3, 2, 4, 10}) {
    INFO(rows, " rows");
    stage.setPanel(4, rows);
    CHECK(stage.lesson.value("m") == (rows < 4 ? "512" : "256"));
  }
}

TEST_CASE("the widths of umbra and penumbra are those of similar triangles") {
  // The light is over the table's middle line, z = -1.5, near enough that the top's upper face
  // alone makes the outline. We walk across the shadow along z, well beyond the legs' shadows.
  constexpr float kCasterWidth = 1.4f;
  constexpr float kHeight = 1.37f;
  constexpr float kStep = 0.005f;
  constexpr float kPixel = 0.02f;
  Stage stage("1068x800");
  stage.moveEye({-90, 84});
  stage.moveLight({111, 45});
  const glm::vec3 light = stage.lightCentre();
  const float gap = light.y - kHeight;
  const float x = light.x + (0.4f - light.x) * light.y / gap;
  stage.lesson.press('s');
  const Image lit = stage.lesson.frame();
  const Image dark = stage.lesson.frameWithoutLight();
  stage.lesson.press('s');

  for (const int quarters : {0, 2, 4}) {
    INFO("a light of size ", quarters / 4.0);
    stage.setPanel(quarters, 5);
    const Image shaded = stage.lesson.frame();
    stage.lesson.press('v');
    const Image tinted = stage.lesson.frame();
    stage.lesson.press('v');
    glm::vec2 byTint(0);  // the umbra's width, and that of each side's penumbra
    glm::vec2 byShade(0);
    for (int i = 0; i < 700; ++i) {
      const glm::ivec2 at = stage.pixelOf({x, 0, -3.25f + i * kStep});
      byTint += kStep * glm::vec2(isUmbra(tinted.at(at)), isPenumbra(tinted.at(at)) / 2.f);
      const bool none = difference(shaded.at(at), lit.at(at)) <= 1;
      const bool full = !none && difference(shaded.at(at), dark.at(at)) <= 1;
      byShade += kStep * glm::vec2(full, (!full && !none) / 2.f);
    }
    const float spread = quarters / 4.f * 24 / 25;  // between the outermost samples
    const float penumbra = spread * kHeight / gap;
    const float umbra = kCasterWidth * light.y / gap - penumbra;
    const float texel = quarters > 0 ? 12.f / 256 : 0;
    CHECK(std::abs(byTint.x - umbra) <= kPixel);
    CHECK(std::abs(byTint.y - penumbra) <= kPixel);
    CHECK(std::abs(byShade.x - umbra) <= kPixel + texel);
    CHECK(std::abs(byShade.y - penumbra) <= kPixel + texel);
  }
}

TEST_CASE("a light of no size, or of one sample, has no penumbra and passes the ray check") {
  Rules rules;
  rules.largePlanesOnly = true;
  for (const std::string keys : {"----", "[[[["}) {
    Lesson lesson(thisLesson());
    lesson.input(keys);
    const Trial trial = checkPoses(lesson, thisLesson(), rules, amount("SHADOW_POSES", 20) / 4);
    CHECK(trial.failure == "");
    lesson.press('v');
    const Image tinted = lesson.frame();
    CHECK(std::count_if(tinted.values.begin(), tinted.values.end(), isPenumbra) == 0);
    CHECK(std::count_if(tinted.values.begin(), tinted.values.end(), isUmbra) > 0);
  }
}

TEST_CASE("the umbra is exactly ambient, and the rest exactly lit, for any number of samples") {
  Stage stage("400x300");
  stage.lesson.press('s');
  const Image lit = stage.lesson.frame();
  const Image dark = stage.lesson.frameWithoutLight();
  stage.lesson.press('s');
  const glm::ivec2 underTable = stage.pixelOf({-0.9f, 0, -2.5f});
  const glm::ivec2 inTheOpen = stage.pixelOf({-3, 0, 3});
  for (int rows = 1; rows <= 10; ++rows) {
    INFO(rows, " rows");
    stage.setPanel(2, rows);
    const Image frame = stage.lesson.frame();
    CHECK(difference(frame.at(underTable), dark.at(underTable)) <= 1);
    CHECK(difference(frame.at(inTheOpen), lit.at(inTheOpen)) <= 1);
  }
}

TEST_CASE("what is below the floor or above the light throws no false shadow") {
  Stage stage("400x300");
  // The light is towards a corner of the floor, which leaves room beyond it for anti-shadows.
  stage.moveEye({-150, 30});
  for (const int elevation : {3, 9, 45, 90}) {  // Up to 9 degrees it is lower than the table.
    INFO("elevation ", elevation);
    stage.moveLight({45, elevation});
    for (const char* keys : {"", "b"}) {
      stage.lesson.input(keys);
      const Comparison errors = compareWithRays(stage);
      CHECK(errors.lit.pixels > 10000);
      CHECK(errors.falseShadow <= kStrayPixels);
      CHECK(errors.penumbra.mean() <= kMostLevels);
      stage.lesson.input(keys);
    }
  }
}

TEST_CASE("the largest panel, at its lowest, is outside every caster") {
  Stage stage("64x48");
  stage.lesson.input("s====================");
  const float clearance = 6 - std::stof(stage.lesson.value("=")) / std::sqrt(2.f);
  const glm::mat4 toWorld = glm::inverse(stage.view());
  float reach = 0;
  for (int time = 0; time < 12000; time += 500) {
    stage.lesson.setClock(time);
    for (const auto& triangle : stage.lesson.record().triangles) {
      for (const glm::vec3& corner : triangle.corners) {
        const glm::vec3 point = toWorld * glm::vec4(corner, 1);
        if (point.y > 0.01f) reach = std::max(reach, glm::length(point));
      }
    }
  }
  CHECK(reach > 3);
  CHECK(reach < clearance);
}

TEST_CASE("with any one fix switched off, the floor no longer agrees with rays") {
  Stage stage("400x300");
  stage.moveEye({20, 50});
  const auto agrees = [&] {
    const Comparison errors = compareWithRays(stage);
    return errors.falseShadow <= kStrayPixels && errors.penumbra.mean() <= kMostLevels &&
           errors.penumbra.gross <= errors.penumbra.pixels / 100;
  };
  stage.setPanel(3, 5);
  CHECK(agrees());
  stage.lesson.input("mmm");
  CHECK_FALSE(agrees());
  stage.lesson.input("mm");

  for (const auto& [key, place] : {std::pair('c', kUnclippedPlace), {'d', kEveryLayerPlace}}) {
    stage.switchOnFault(key, place);
    CHECK_FALSE(agrees());
    stage.lesson.press(key);
    CHECK(agrees());
  }
}

TEST_CASE("along an edge that follows the grid, staggering gives 25 small steps instead of 5") {
  Stage stage("800x600");
  stage.switchOnFault('g', kAlignedPlace);
  stage.zoomOut(5);
  stage.moveEye({-90, 84});
  stage.moveLight({111, 45});
  stage.setPanel(8, 5);
  stage.lesson.input("mms");
  const Image lit = stage.lesson.frame();
  const Image dark = stage.lesson.frameWithoutLight();
  stage.lesson.press('s');
  const auto countShades = [&] {
    const Image frame = stage.lesson.frame();
    std::set<long> shades;  // each as a number of samples
    for (int i = 0; i < 300; ++i) {
      const glm::ivec2 at = stage.pixelOf({-1.3f, 0, -3.3f + i * 0.005f});
      const double share = double(frame.at(at).r - dark.at(at).r) / (lit.at(at).r - dark.at(at).r);
      shades.insert(std::lround(25 * share));
    }
    return shades.size();
  };
  CHECK(countShades() <= 12);
  stage.lesson.press('g');
  CHECK(countShades() >= 22);
}

TEST_CASE("where whole frames would freeze the window, the readout says so and the mask stays") {
  Lesson lesson(thisLesson(), {{"-geometry", "2000x1100"}});
  lesson.input("]]]]]");
  const Image withMask = lesson.frame();
  lesson.press('b');
  CHECK(lesson.sentence().find("too slow") != std::string::npos);
  CHECK(countDifferent(withMask, lesson.frame()) == 0);
}

TEST_CASE("skipping lit blocks changes no pixel, wherever casters, light and eye are") {
  Stage stage("240x180");
  Random random(amount("SHADOW_SEED", 1));
  for (int pose = 0; pose < amount("SHADOW_POSES", 20); ++pose) {
    INFO("pose ", pose);
    strikePose(stage.lesson, random);
    stage.lesson.press('m');
    const Image plain = stage.lesson.frame();
    stage.lesson.press('1');
    CHECK(countDifferent(plain, stage.lesson.frame()) == 0);
    stage.lesson.press('1');
  }
}
