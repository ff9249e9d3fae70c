// Guesses at why there is shadow where rays find none.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "tests/judge/diagnosing/guesses.h"

namespace {

// The casters, but for the objects that the large planes belong to.
Rays::Among standingCasters(const Evidence& evidence) {
  const Scene& scene = evidence.scene;
  std::vector<bool> isStage(scene.objects.all.size());
  for (const Sample& sample : evidence.samples) {
    if (sample.expected.onPlane)
      isStage[scene.objects.indexOf[sample.expected.truth.triangle]] = true;
  }
  return [&scene, isStage](int triangle) {
    return scene.roles[triangle] == Role::Caster && !isStage[scene.objects.indexOf[triangle]];
  };
}

// Where the sample's line of sight meets a plane, if that point is in shadow: how far off it is.
std::optional<float> shadowOnPlane(const Scene& scene, const Sample& sample, glm::vec4 plane,
                                   const Rays::Among& casters, float clearance = 1e-3f) {
  const Rays::Ray sight = *scene.rays.throughPixel(sample.pixel.x, sample.pixel.y);
  const glm::vec3 normal(plane);
  const float along =
      -glm::dot(plane, glm::vec4(sight.origin, 1)) / glm::dot(normal, sight.direction);
  if (!(along > 0 && along < sight.length)) return std::nullopt;
  const glm::vec3 point = sight.origin + along * sight.direction;
  const glm::vec3 lifted = point + clearance * scene.recording.reach * normal;
  if (!scene.rays.isBlocked(rayToLight(lifted, scene.recording.light), casters)) return {};
  return glm::length(point);
}

using Samples = std::set<const Sample*>;

// Adds the pixels that one plane's shadow would cover: past its edge, and in front of it. A program
// may have either fault, so each part counts only if most of it is dark.
void paintPlane(const Evidence& evidence, glm::vec4 plane, const Rays::Among& casters,
                std::array<Samples, 2>& painted) {
  std::array<Samples, 2> parts;
  for (const Sample& sample : evidence.samples) {
    const auto distance = shadowOnPlane(evidence.scene, sample, plane, casters);
    if (!distance || sample.wantsDark()) continue;
    const bool inFront = !sample.inAir() && glm::length(sample.expected.truth.point) < *distance;
    parts[inFront].insert(&sample);
  }
  for (const int inFront : {0, 1}) {
    const Test isInPart = [&](const Sample& sample) { return parts[inFront].count(&sample) > 0; };
    if (evidence.shareOf(isDark, isInPart) > 0.5f) painted[inFront].merge(parts[inFront]);
  }
}

// The walls may be among what is flattened, or not.
Guess guessUnmasked(const Evidence& evidence) {
  std::array<Samples, 2> painted;
  for (const glm::vec4& plane : planesOf(evidence)) {
    paintPlane(evidence, plane, standingCasters(evidence), painted);
    paintPlane(evidence, plane, evidence.scene.having(Role::Caster), painted);
  }
  const Test isPastEdge = [&](const Sample& sample) { return painted[0].count(&sample) > 0; };
  const Test isInFront = [&](const Sample& sample) { return painted[1].count(&sample) > 0; };
  const Fit fit = evidence.fitOf([&](const Sample& sample) {
    return sample.wantsDark() || isPastEdge(sample) || isInFront(sample);
  });
  const bool mostlyInFront = evidence.weightOf(isInFront) > evidence.weightOf(isPastEdge);
  return {mostlyInFront ? Cause::OverCaster : Cause::Overhang, fit};
}

// The right shadow for a plane that is lifted a little clear of the receiver.
Guess guessLifted(const Evidence& evidence) {
  constexpr float kHighest = 0.05f;  // as a share of the distance from the eye
  const Scene& scene = evidence.scene;
  const auto isDarkIf = [&](const Sample& sample) {
    if (!sample.expected.onPlane) return sample.wantsDark();
    const Truth& truth = sample.expected.truth;
    for (const glm::vec4& plane : evidence.flattened.planes) {
      const bool isParallel = glm::dot(glm::vec3(plane), scene.rays.normal(truth.triangle)) > 0.99f;
      const float lift = -glm::dot(plane, glm::vec4(truth.point, 1)) / glm::length(truth.point);
      if (isParallel && lift > 0 && lift < kHighest) {
        return shadowOnPlane(scene, sample, plane, scene.having(Role::Caster), 0).has_value();
      }
    }
    return sample.wantsDark();
  };
  if (evidence.shareOf(isDarkIf, isDark) < 0.9f) return {Cause::Floats, {}};
  return {Cause::Floats, evidence.fitOf(isDarkIf)};
}

// The true shadow, and more on any surface where `isAlsoDark` holds.
Guess guessMore(const Evidence& evidence, Cause cause, const Test& isAlsoDark) {
  return {cause, evidence.fitOf([&](const Sample& sample) {
            return sample.wantsDark() || (!sample.inAir() && isAlsoDark(sample));
          })};
}

// Where volumes overlap, an inverted count may still leave shadow.
Guess guessInversion(const Evidence& evidence) {
  const Test isLit = [](const Sample& sample) { return sample.expected.kind == Expectation::Lit; };
  const float darkened = evidence.shareOf(isDark, isLit);
  const bool someIsLit = evidence.shareOf(isMissed, wantsDark) > 0.25f;
  return {Cause::Inversion, {someIsLit ? darkened : 0, 1}};
}

}  // namespace

Guesses guessExtraShadow(const Evidence& evidence) {
  const Rays& rays = evidence.scene.rays;
  const Rays::Among casters = standingCasters(evidence);
  const Test crossesCutOut = [&](const Sample& sample) {
    return !rays.crossings(sample.toLight, evidence.scene.having(Role::Caster)).empty();
  };
  const Test hasCasterBehind = [&](const Sample& sample) {
    const Rays::Ray away{sample.toLight.origin, -sample.toLight.direction, INFINITY};
    return sample.expected.onPlane && rays.isBlocked(away, casters);
  };
  const Test hasCasterBeyondLight = [&](const Sample& sample) {
    const Rays::Ray& ray = sample.toLight;
    const Rays::Ray onwards{ray.origin + ray.direction, ray.direction, INFINITY};
    return std::isfinite(ray.length) && rays.isBlocked(onwards, casters);
  };
  return {guessInversion(evidence),
          guessMore(evidence, Cause::SolidCutOut, crossesCutOut),
          guessUnmasked(evidence),
          guessMore(evidence, Cause::BehindReceiver, hasCasterBehind),
          guessMore(evidence, Cause::BeyondLight, hasCasterBeyondLight),
          guessLifted(evidence)};
}
