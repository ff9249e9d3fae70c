// Guesses at why shadow is missing where rays find it.
#include <algorithm>
#include <cmath>
#include <map>

#include "tests/judge/diagnosing/guesses.h"

namespace {

// The planes that have none of their planar shadow. A map treats all receivers alike.
Guess guessBarePlane(const Evidence& evidence) {
  if (evidence.hasMap()) return {Cause::BarePlane, {}};
  const Scene& scene = evidence.scene;
  std::vector<Test> bare;
  for (const glm::vec4& plane : planesOf(evidence)) {
    const Test isOnIt = [&scene, plane](const Sample& at) {
      return at.wantsDark() && liesOn(scene, at, plane);
    };
    if (evidence.shareOf(isMissed, isOnIt) > 0.99f) bare.push_back(isOnIt);
  }
  const auto isDarkIf = [&](const Sample& sample) {
    const auto holdsIt = [&](const Test& isOnIt) { return isOnIt(sample); };
    return sample.wantsDark() && std::none_of(bare.begin(), bare.end(), holdsIt);
  };
  return {Cause::BarePlane, evidence.fitOf(isDarkIf)};
}

// An object is silent if the pixels that it alone shades are lit.
Guess guessSilentCaster(const Evidence& evidence) {
  const std::vector<int>& objectOf = evidence.scene.objects.indexOf;
  std::map<int, float> litWhenAlone;
  std::map<int, float> litAtAll;
  for (const Sample& sample : evidence.samples) {
    if (!sample.wantsDark() || sample.blockers.empty()) continue;
    const int first = objectOf[sample.blockers.front().triangle];
    const auto isFirst = [&](const Tracer::Hit& hit) { return objectOf[hit.triangle] == first; };
    const float vote = isDark(sample) ? -sample.weight : sample.weight;
    if (std::all_of(sample.blockers.begin(), sample.blockers.end(), isFirst)) {
      litWhenAlone[first] += vote;
    }
    for (const Tracer::Hit& hit : sample.blockers) litAtAll[objectOf[hit.triangle]] += vote;
  }
  const auto casts = [&](const Tracer::Hit& hit) {
    const int object = objectOf[hit.triangle];
    return (litWhenAlone.count(object) ? litWhenAlone : litAtAll)[object] <= 0;
  };
  const Test isDarkIf = [&](const Sample& sample) {
    return sample.wantsDark() && std::any_of(sample.blockers.begin(), sample.blockers.end(), casts);
  };
  Fit fit = evidence.fitOf(isDarkIf);
  if (fit.borneOut < 0.97f) fit = {};  // It casts something.
  // Specks of a shadow that is nearly all lost make its caster no different from the rest.
  if (evidence.shareOf(isDark, isDarkIf) < 0.8f || evidence.shareOf(isDarkIf, isDark) < 0.8f)
    fit = {};
  return {Cause::SilentCaster, fit};
}

// A shadow that is flattened with culling on has only the faces that turn one way to the light.
Guess guessCulledFaces(const Evidence& evidence, bool keepsFacing) {
  const std::vector<Recording::Batch>& batches = evidence.flattened.batches;
  const bool culls = std::any_of(batches.begin(), batches.end(), [](const auto& batch) {
    return batch.culledIfClockwise || batch.culledIfCounterClockwise;
  });
  if (!culls) return {Cause::CulledFaces, {}};
  const auto isDarkIf = [&](const Sample& sample) {
    const auto isKept = [&](const Tracer::Hit& hit) {
      const glm::vec3 normal = areaNormal(evidence.scene.recording.triangles[hit.triangle]);
      return (glm::dot(normal, sample.toLight.direction) > 0) == keepsFacing;
    };
    return sample.wantsDark() &&
           std::any_of(sample.blockers.begin(), sample.blockers.end(), isKept);
  };
  return {Cause::CulledFaces, evidence.fitOf(isDarkIf)};
}

// A ray goes into and out of a solid, and once through a sheet.
int countVolumes(const Scene& scene, const std::vector<Tracer::Hit>& blockers) {
  std::map<int, int> crossings;
  int volumes = 0;
  for (const auto& hit : blockers) volumes += ++crossings[scene.objects.indexOf[hit.triangle]] % 2;
  return volumes;
}

// The shadow is drawn only within a number of volumes that `isCounted` accepts.
Guess guessMiscount(const Evidence& evidence, Cause cause,
                    const std::function<bool(int)>& isCounted) {
  const auto isDarkIf = [&](const Sample& sample) {
    return sample.wantsDark() && isCounted(countVolumes(evidence.scene, sample.blockers));
  };
  return {cause, evidence.fitOf(isDarkIf)};
}

// The shadow is drawn where `measure` is below some limit. This finds the best limit of those that
// explain nearly all.
Guess guessLimit(const Evidence& evidence, Cause cause,
                 const std::function<float(const Sample&)>& measure) {
  std::multimap<float, const Sample*, std::greater<>> inOrder;
  for (const Sample& sample : evidence.samples) {
    if (sample.wantsDark() && !sample.blockers.empty()) inOrder.emplace(measure(sample), &sample);
  }
  const float misplaced = std::max(evidence.weightOf(isMisplaced), 1.f);
  Guess best{cause, {}};
  const float dark = evidence.weightOf(wantsDark) - evidence.weightOf(isMissed);
  float beyond = 0;
  float missed = 0;
  for (const auto& [value, sample] : inOrder) {
    beyond += sample->weight;
    if (isMissed(*sample)) missed += sample->weight;
    if (beyond - missed > 0.3f * dark) break;  // Most of the shadow that is drawn must be within.
    const Fit fit{missed / misplaced, missed / beyond};
    if (fit.explained >= 0.9f && fit.score() > best.fit.score()) best.fit = fit;
  }
  // With next to no shadow left, any limit would do.
  if (evidence.shareOf(isDark, wantsDark) < 0.05f) best.fit = {};
  return best;
}

Guess guessOutsideLightView(const Evidence& evidence) {
  if (evidence.scene.recording.light.w == 0) return {Cause::OutsideLightView, {}};
  glm::vec3 axis(0);
  for (const Sample& sample : evidence.samples) {
    if (sample.wantsDark() && isDark(sample)) {
      axis += sample.weight * glm::normalize(sample.toLight.direction);
    }
  }
  return guessLimit(evidence, Cause::OutsideLightView, [&](const Sample& sample) {
    return -glm::dot(axis, glm::normalize(sample.toLight.direction));
  });
}

}  // namespace

// A map holds the blocker that is nearest the light, and a volume starts from every one.
Guesses guessMissingShadow(const Evidence& evidence) {
  const auto nearness = [](const Sample& sample) { return -sample.blockers.back().distance; };
  // glPolygonOffset's bias grows with the blocker's slope, as the light sees it.
  const auto nearnessForSlope = [&](const Sample& sample) {
    const glm::vec3 normal = evidence.scene.rays.normal(sample.blockers.back().triangle);
    const float cosine = std::abs(glm::dot(normal, glm::normalize(sample.toLight.direction)));
    return nearness(sample) * cosine / std::sqrt(1.01f - cosine * cosine);
  };
  const auto farness = [](const Sample& sample) { return sample.blockers.front().distance; };
  Guesses guesses = {
      guessBarePlane(evidence), guessSilentCaster(evidence),
      guessMiscount(evidence, Cause::OverlapsCancel, [](int n) { return n % 2 == 1; })};
  if (!evidence.flattened.planes.empty()) return guesses;  // It has no bias, and no reach.

  // Z-pass misses the volumes that hold the eye, and GL_DECR stops at 0.
  const Scene& scene = evidence.scene;
  const Rays::Ray fromEye = rayToLight(glm::vec3(0), scene.recording.light);
  const int roundEye =
      countVolumes(scene, scene.rays.crossings(fromEye, scene.having(Role::Caster)));
  if (roundEye > 0 && !evidence.hasMap()) {
    return {guessMiscount(evidence, Cause::Inversion, [&](int n) { return n > roundEye; })};
  }
  for (const Guess& guess : {guessLimit(evidence, Cause::Detachment, nearness),
                             guessLimit(evidence, Cause::Detachment, nearnessForSlope)}) {
    // A map's bias varies from texel to texel, which excuses a loose fit if it explains nearly all.
    const bool isExcused = evidence.hasMap() && guess.fit.explained >= 0.95f;
    if (isExcused || guess.fit.borneOut >= 0.9f) guesses.push_back(guess);
  }
  guesses.push_back(evidence.hasMap() ? guessOutsideLightView(evidence)
                                      : guessLimit(evidence, Cause::EndsEarly, farness));
  return guesses;
}

Guesses guessCulling(const Evidence& evidence) {
  return {guessCulledFaces(evidence, true), guessCulledFaces(evidence, false)};
}
