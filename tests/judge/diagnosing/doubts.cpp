#include "tests/judge/diagnosing/doubts.h"

#include <algorithm>

namespace {

using Batch = Recording::Batch;

// Just inside the true edges the shadow is pale, and just outside them it has begun.
bool hasSoftEdges(const Exam& exam) {
  int inside = 0;
  int paleInside = 0;
  int paleOutside = 0;
  for (size_t i = 0; i < exam.expectations.values.size(); ++i) {
    const Expectation& pixel = exam.expectations.values[i];
    if (!pixel.nearEdge || pixel.onEdge || !pixel.onPlane) continue;
    const float depth = exam.comparison.findings.values[i].depth;
    const bool isPale = depth > 0.06f && depth < 0.94f;
    inside += pixel.kind == Expectation::Shadowed;
    paleInside += pixel.kind == Expectation::Shadowed && isPale;
    paleOutside += pixel.kind == Expectation::Lit && isPale;
  }
  return inside >= 100 && paleInside > 0.4 * inside && paleOutside > 0.4 * inside;
}

// Another light that casts: what it cannot see is what the program darkened besides.
std::optional<int> findOtherCastingLight(const Evidence& evidence) {
  const Test isLit = [](const Sample& sample) { return sample.expected.kind == Expectation::Lit; };
  const Test isWronglyDim = [&](const Sample& sample) {
    return isLit(sample) && sample.found.kind != Finding::Agrees;
  };
  const std::vector<Batch>& batches = evidence.scene.recording.batches;
  for (int index = 0; index < 8; ++index) {
    const auto last = std::find_if(batches.rbegin(), batches.rend(), [&](const Batch& batch) {
      return batch.lit && batch.lights[index].shines;
    });
    if (index == evidence.scene.light || last == batches.rend()) continue;
    const Test isHidden = [&](const Sample& sample) {
      return isLit(sample) &&
             evidence.isDarkUnder(sample, last->lights[index].position).value_or(false);
    };
    if (evidence.shareOf(isHidden, isWronglyDim) > 0.8f &&
        evidence.shareOf(isWronglyDim, isHidden) > 0.6f) {
      return index;
    }
  }
  return std::nullopt;
}

// A floor may be a grid of lines, or only the background. Then the shadow is all that lies in its
// plane, and no other plane lacks one.
bool hasNoReceiver(const Evidence& evidence) {
  const std::vector<glm::vec4>& shadowPlanes = evidence.flattened.planes;
  const Test isInAir = [](const Sample& sample) { return sample.inAir(); };
  const Test isOnShadowPlane = [&](const Sample& sample) {
    return std::any_of(shadowPlanes.begin(), shadowPlanes.end(),
                       [&](glm::vec4 plane) { return liesOn(evidence.scene, sample, plane); });
  };
  const Test isMissedOnPlane = [](const Sample& at) { return isMissed(at) && at.expected.onPlane; };
  return !shadowPlanes.empty() && evidence.shareOf(isInAir, isDark) > 0.9f &&
         evidence.weightOf(isOnShadowPlane) == 0 &&
         evidence.weightOf(isMissedOnPlane) < 0.1f * evidence.weightOf(isDark);
}

}  // namespace

std::optional<std::string> doubtTheModel(const Evidence& evidence) {
  const std::vector<Batch>& withShadows = evidence.exam.withShadows.batches;
  const std::vector<Batch>& without = evidence.scene.recording.batches;
  const auto any = [](const std::vector<Batch>& batches, bool (*test)(const Batch&)) {
    return std::any_of(batches.begin(), batches.end(), test);
  };
  const auto isStippled = [](const Batch& batch) { return batch.stippled; };
  if (any(withShadows, isStippled) && !any(without, isStippled)) return "its shadows are stippled";
  if (any(without, [](const Batch& batch) { return batch.alpha.unknown; })) {
    return "it makes alpha with a texture combiner or a second texture, for a cut-out or a blend";
  }
  if (!any(without, [](const Batch& batch) { return batch.lit && batch.depthTested; })) {
    return "it draws the scene without a depth buffer, or without the depth test";
  }
  if (hasNoReceiver(evidence)) {
    return "no polygon lies in its shadows' plane to receive them. A grid of lines is not enough";
  }
  if (const auto other = findOtherCastingLight(evidence)) {
    const std::string number = std::to_string(*other);
    if (evidence.shareOf(isDark, wantsDark) > 0.8f) {
      return "GL_LIGHT" + number + " casts shadows too, and the judge takes one light";
    }
    return "its shadows come from GL_LIGHT" + number + ". Say so with --light " + number;
  }
  if (hasSoftEdges(evidence.exam)) return "its shadows are soft, and the judge takes hard ones";
  return std::nullopt;
}
