// Guesses that the shadows are right for a light in some other place.
#include <algorithm>
#include <cmath>
#include <map>

#include "tests/judge/diagnosing/guesses.h"

namespace {

// Where the light would only graze, either shade will do. But it must be borne out elsewhere. And
// it must cast what was drawn: a light whose shadows are all out of sight fits any missing ones.
Fit fitOfLight(const Evidence& evidence, glm::vec4 light) {
  float untested = 0;
  float uncast = 0;
  const Fit fit = evidence.fitOf([&](const Sample& sample) {
    const std::optional<bool> dark = evidence.isDarkUnder(sample, light);
    if (!dark && isMisplaced(sample)) untested += sample.weight;
    if (isDark(sample) && !dark.value_or(true)) uncast += sample.weight;
    return dark.value_or(isDark(sample));
  });
  if (uncast > 0.2f * evidence.weightOf(isDark)) return {};
  return untested > 0.3f * evidence.weightOf(isMisplaced) ? Fit{} : fit;
}

Guess bestOf(const Evidence& evidence, Cause cause, const std::vector<glm::vec4>& lights) {
  const Evidence few = evidence.thinned(8);
  Guess best{cause, {}};
  for (const glm::vec4& light : lights) {
    if (fitOfLight(few, light).score() < 0.5f) continue;
    const Fit fit = fitOfLight(evidence, light);
    if (fit.score() > best.fit.score()) best.fit = fit;
  }
  return best;
}

// The camera's matrix is one that glPushMatrix saved, or one that something was drawn under.
std::vector<glm::vec4> lightsAfterCamera(const Recording& recording) {
  constexpr size_t kEnough = 48;
  std::vector<glm::mat4> cameras = recording.savedMatrices;
  for (const Recording::Batch& batch : recording.batches) {
    const bool isNew = std::count(cameras.begin(), cameras.end(), batch.modelview) == 0;
    if (isNew && cameras.size() < kEnough) cameras.push_back(batch.modelview);
  }
  std::vector<glm::vec4> lights;
  lights.reserve(cameras.size());
  for (const glm::mat4& camera : cameras) lights.push_back(camera * recording.light);
  return lights;
}

glm::vec3 centreOfDarkness(const Evidence& evidence) {
  glm::vec4 sum(0);
  for (const Sample& sample : evidence.samples) {
    if (!isDark(sample) || sample.inAir()) continue;
    sum += sample.weight * glm::vec4(sample.expected.truth.point, 1);
  }
  return glm::vec3(sum) / std::max(sum.w, 1.f);
}

// A light as seen from a point: its direction, and in w the scene's scale over its distance.
struct Bearings {
  glm::vec3 from;
  float scale;

  glm::vec4 light(glm::vec4 bearing) const {
    const float nearness = std::max(bearing.w, 0.f) / scale;
    return {from * nearness + glm::normalize(glm::vec3(bearing)), nearness};
  }
};

// Towards the real light, and through the largest casters, at a few distances.
std::vector<glm::vec4> firstBearings(const Scene& scene, const Bearings& bearings) {
  constexpr size_t kCasters = 6;
  const glm::vec4 lamp = scene.recording.light;
  std::vector<glm::vec3> directions = {glm::vec3(lamp) - lamp.w * bearings.from};
  std::multimap<float, glm::vec3, std::greater<>> bySize;
  glm::vec3 middle(0);
  for (const Object& object : scene.objects.all) {
    if (!object.holds(bearings.from)) bySize.emplace(object.size(), object.centre());
  }
  for (auto each = bySize.begin(); each != bySize.end() && directions.size() <= kCasters; ++each) {
    directions.push_back(each->second - bearings.from);
    middle += directions.back();
  }
  directions.push_back(middle);
  std::vector<glm::vec4> result;
  for (const glm::vec3& direction : directions) {
    if (direction == glm::vec3(0)) continue;
    for (const float nearness : {0.f, 0.5f, 1.f, 2.f}) {
      result.emplace_back(glm::normalize(direction), nearness);
    }
  }
  return result;
}

}  // namespace

Guesses guessKnownLights(const Evidence& evidence) {
  std::vector<glm::vec4> overhead;
  for (const glm::vec4& plane : planesOf(evidence)) overhead.emplace_back(glm::vec3(plane), 0);
  return {bestOf(evidence, Cause::LightBeforeCamera, lightsAfterCamera(evidence.scene.recording)),
          bestOf(evidence, Cause::StraightDown, overhead)};
}

// A random search, in ever smaller steps, for the light that leaves the fewest pixels wrong.
Guess guessAnyLight(const Evidence& evidence) {
  // A light that is right against a caster would darken everything, and explain nothing.
  const Test isOnSurface = [](const Sample& sample) { return !sample.inAir(); };
  if (evidence.shareOf(isDark, isOnSurface) > 0.7f) return {Cause::OtherLight, {}};

  const Evidence few = evidence.thinned(5);
  const glm::vec3 centre = centreOfDarkness(evidence);
  const Bearings bearings{centre, std::max(glm::length(centre), 1e-3f)};
  const auto wrongUnder = [&](glm::vec4 bearing) {
    const glm::vec4 light = bearings.light(bearing);
    return few.weightOf(
        [&](const Sample& at) { return few.isDarkUnder(at, light).value_or(false) != isDark(at); });
  };
  glm::vec4 best(0, 1, 0, 0);
  float fewest = INFINITY;
  const auto attempt = [&](glm::vec4 bearing) {
    const float wrong = wrongUnder(bearing);
    if (wrong >= fewest) return false;
    fewest = wrong;
    best = {glm::normalize(glm::vec3(bearing)), std::max(bearing.w, 0.f)};
    return true;
  };
  for (const glm::vec4& bearing : firstBearings(evidence.scene, bearings)) attempt(bearing);
  constexpr int kMostRounds = 60;
  Random random(1);
  float step = 0.3f;
  for (int round = 0; round < kMostRounds && step > 0.001f; ++round) {
    bool improved = false;
    for (int tries = 0; tries < 6; ++tries) {
      glm::vec4 move;
      for (int axis = 0; axis < 4; ++axis) move[axis] = step * float(random.real(-1, 1));
      move.w *= 4;
      improved |= attempt(best + move) || attempt(best - move);
    }
    if (!improved) step *= 0.7f;
  }
  return {Cause::OtherLight, fitOfLight(evidence, bearings.light(best))};
}
