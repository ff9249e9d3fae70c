#include "tests/rays/check.h"

#include <algorithm>
#include <filesystem>
#include <glm/common.hpp>
#include <iomanip>
#include <sstream>

#include "tests/rays/frames.h"

namespace {

int brightness(const glm::u8vec4& pixel) { return pixel.r + pixel.g + pixel.b; }

Grid<char> kindsOf(const Grid<Truth>& truth) {
  Grid<char> kinds(truth.width, truth.height);
  for (size_t i = 0; i < kinds.values.size(); ++i) kinds.values[i] = truth.values[i].kind;
  return kinds;
}

// Within 5% of the expected picture, here or one pixel away, since rasterisers differ at edges.
bool looksLike(const glm::ivec3& seen, const Image& expected, int x, int y) {
  constexpr int kRounding = 2;
  for (const int dy : {0, -1, 1}) {
    for (const int dx : {0, -1, 1}) {
      if (!expected.contains(x + dx, y + dy)) continue;
      const glm::ivec3 wanted(expected(x + dx, y + dy));
      const int allowed = std::max({wanted.r, wanted.g, wanted.b}) / 20 + kRounding;
      if (difference(seen, wanted) <= allowed) return true;
    }
  }
  return false;
}

void checkPixel(const Frames& frames, const Truth& truth, const Rules& rules, int x, int y,
                Verdict& verdict) {
  const bool shadowed = truth.kind == Truth::Shadowed;
  const int ambient = brightness(frames.unlit(x, y));
  const int contrast = brightness(frames.shadowless(x, y)) - ambient;
  const bool canTell = truth.cosine >= rules.minCosine && contrast >= kMinContrast;
  const bool darkened = brightness(frames.shadows(x, y)) - ambient < (1 - kShareAllowed) * contrast;
  const glm::ivec3 seen(frames.shadows(x, y));

  verdict.shadowed += canTell && shadowed;
  if (canTell && darkened && !shadowed) {
    verdict.addFalseShadow(x, y);
  } else if (canTell && !darkened && shadowed) {
    verdict.addMissedShadow(x, y);
  } else if (rules.checkShades && (canTell || contrast == 0) &&
             !looksLike(seen, shadowed ? frames.unlit : frames.shadowless, x, y)) {
    verdict.addWrongShade(x, y);
  }
}

}  // namespace

Verdict Verdict::blank(const Image& frame) {
  Verdict verdict;
  verdict.picture = frame;
  for (glm::u8vec4& pixel : verdict.picture.values) pixel = glm::u8vec4(60 + brightness(pixel) / 4);
  return verdict;
}

void Verdict::addFalseShadow(int x, int y) {
  ++falseShadow;
  picture(x, y) = {255, 0, 0, 255};
}

void Verdict::addMissedShadow(int x, int y) {
  ++missedShadow;
  picture(x, y) = {0, 64, 255, 255};
}

void Verdict::addWrongShade(int x, int y) {
  ++wrongShade;
  picture(x, y) = {255, 220, 0, 255};
}

double Verdict::error() const {
  return double(falseShadow + missedShadow) / std::max(shadowed, kEnoughShadow);
}

double Verdict::shadeError() const {
  return double(wrongShade) / std::max(shadowed, kEnoughShadow);
}

bool Verdict::passes(const Rules& rules) const {
  return error() <= rules.maxError && shadeError() <= rules.maxError;
}

std::string Verdict::summary() const {
  std::ostringstream text;
  text << "error " << std::fixed << std::setprecision(3) << 100 * error() << "% (" << falseShadow
       << " false and " << missedShadow << " missed, of " << shadowed << " shadowed pixels)";
  if (wrongShade > 0) text << ", " << wrongShade << " of the wrong shade";
  return text.str();
}

Verdict checkRays(Lesson& lesson, const Rules& rules) {
  const auto [frames, recording, truth] = tracePose(lesson, rules.cutOutsCastWhole);
  const Grid<char> band = findEdgeBands(kindsOf(truth), kEdgeBand);
  const std::vector<bool> checked = rules.largePlanesOnly
                                        ? findLargePlanes(recording, truth)
                                        : std::vector<bool>(recording.triangles.size(), true);
  Verdict verdict = Verdict::blank(frames.shadows);
  verdict.eyeInShadow = eyeIsInShadow(recording);
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const Truth& pixel = truth(x, y);
      if (band(x, y) || pixel.kind == Truth::Background || !checked[pixel.triangle]) continue;
      checkPixel(frames, pixel, rules, x, y, verdict);
    }
  }
  return verdict;
}

void strikePose(Lesson& lesson, Random& random) {
  const auto arrows = [&](const std::string& key, int low, int high) {
    lesson.input("<" + key + " " + std::to_string(random.integer(low, high)) + ">");
  };
  const int width = random.integer(280, 640);
  lesson.resize(width, random.integer(240, 480));
  lesson.setClock(random.integer(0, 100000));

  // Each move starts from a stop, so that poses spread evenly instead of drifting.
  lesson.drag(0, -1000);
  const int sideways = random.integer(-250, 250);
  lesson.drag(sideways, random.integer(10, 170));
  arrows(random.chance(0.5) ? "left" : "right", 0, 20);
  arrows("down", 60, 60);
  const bool low = random.chance(0.25);
  arrows("up", low ? 0 : 5, low ? 4 : 24);

  // The zoom's range is 40 steps at most, and usually far less: few steps are likelier than many.
  const bool fromNearest = random.chance(0.5);
  arrows(fromNearest ? "in" : "out", 40, 40);
  arrows(fromNearest ? "out" : "in", 0, random.integer(0, 20));
}

Trial checkPoses(Lesson& lesson, const std::string& name, const Rules& rules, int poses,
                 const std::function<void(Lesson&, Random&)>& vary) {
  Trial trial;
  Random random(amount("SHADOW_SEED", 1));
  for (int tried = 1; trial.poses < poses; ++tried) {
    if (tried > 3 * poses + 5) {
      trial.failure = "only " + std::to_string(trial.poses) + " poses had enough shadow to check";
      break;
    }
    strikePose(lesson, random);
    if (vary) vary(lesson, random);
    const Verdict verdict = checkRays(lesson, rules);
    trial.worstError = std::max(trial.worstError, verdict.error());
    if (!verdict.passes(rules)) {
      trial.failure = "pose " + std::to_string(tried) + ": " + reportFailure(verdict, name);
      break;
    }
    if (verdict.shadowed < Verdict::kEnoughShadow) continue;
    ++trial.poses;
    trial.posesWithEyeInShadow += verdict.eyeInShadow;
  }
  return trial;
}

std::string reportFailure(const Verdict& verdict, const std::string& name) {
  std::filesystem::create_directories(BUILD_DIR "/failures");
  const std::string file = BUILD_DIR "/failures/" + name + ".png";
  verdict.picture.save(file);
  return verdict.summary() + "; see " + file;
}
