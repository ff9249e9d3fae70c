// Guesses from the look of the wrong pixels: stripes, steps and shades.
#include <algorithm>
#include <map>

#include "tests/judge/diagnosing/guesses.h"

namespace {

// How often a line through the sample goes into or out of its kind of error, where rays expect no
// change at all.
int changesAlong(const Exam& exam, const Sample& sample, glm::vec2 step) {
  constexpr int kReach = 24;
  const Grid<Finding>& findings = exam.comparison.findings;
  int changes = 0;
  for (const int sign : {-1, 1}) {
    bool wasWrong = true;
    for (int i = 1; i <= kReach; ++i) {
      const glm::ivec2 at = sample.pixel + glm::ivec2(glm::round(float(sign * i) * step));
      if (!findings.contains(at.x, at.y)) break;
      if (exam.expectations(at.x, at.y).kind != sample.expected.kind) break;
      const bool isWrong = findings(at.x, at.y).isDark != sample.wantsDark();
      changes += isWrong != wasWrong;
      wasWrong = isWrong;
    }
  }
  return changes;
}

// The way to the light, as a step of one pixel on the screen.
glm::vec2 stepTowardsLight(const Scene& scene, const Sample& sample) {
  const glm::vec4 from = scene.recording.projection * glm::vec4(sample.toLight.origin, 1);
  const glm::vec4 way = scene.recording.projection * glm::vec4(sample.toLight.direction, 0);
  const glm::vec2 pixels(scene.recording.viewport.z, scene.recording.viewport.w);
  const glm::vec2 step = pixels * (glm::vec2(way) * from.w - glm::vec2(from) * way.w);
  return glm::length(step) > 0 ? glm::normalize(step) : glm::vec2(1, 0);
}

// A lone line gives two changes, so stripes and specks take four. Streaks that run away from the
// light are a volume's fault, and the way to the light does not cross them.
Guess guessStripes(const Evidence& evidence, Cause cause, Finding::Kind kind) {
  const Test isStriped = [&](const Sample& sample) {
    if (sample.found.kind != kind || sample.inAir()) return false;
    return std::max(changesAlong(evidence.exam, sample, {1, 0}),
                    changesAlong(evidence.exam, sample, {0, 1})) >= 4;
  };
  const Test endsSoon = [&](const Sample& sample) {
    return changesAlong(evidence.exam, sample, stepTowardsLight(evidence.scene, sample)) >= 2;
  };
  if (evidence.shareOf(endsSoon, isStriped) < 0.5f) return {cause, {}};
  // Some stripes are always too broad to count.
  return {cause, {std::min(1.f, 1.25f * evidence.shareOf(isStriped, isMisplaced)), 1}};
}

// The sizes of the patches of misplaced pixels.
std::vector<int> patchSizes(const Grid<Finding>& findings) {
  Grid<char> seen(findings.width, findings.height);
  std::vector<int> sizes;
  for (int start = 0; start < int(findings.values.size()); ++start) {
    std::vector<glm::ivec2> next = {{start % findings.width, start / findings.width}};
    int size = 0;
    while (!next.empty()) {
      const glm::ivec2 at = next.back();
      next.pop_back();
      if (!seen.contains(at.x, at.y) || seen(at.x, at.y)) continue;
      if (!findings(at.x, at.y).isMisplaced()) continue;
      seen(at.x, at.y) = 1;
      ++size;
      next.insert(next.end(),
                  {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}});
    }
    if (size > 0) sizes.push_back(size);
  }
  return sizes;
}

// Many small patches, on both sides of the true edges and close to them.
Guess guessBlockyEdges(const Evidence& evidence) {
  constexpr int kWidestStep = 12;
  if (!evidence.hasMap()) return {Cause::BlockyEdges, {}};
  const Grid<Expectation>& expected = evidence.exam.expectations;
  const std::vector<int> sizes = patchSizes(evidence.exam.comparison.findings);
  const float falseShare = evidence.shareOf(isFalse, isMisplaced);
  if (sizes.size() < 12 || falseShare < 0.1f || falseShare > 0.9f ||
      *std::max_element(sizes.begin(), sizes.end()) > 0.3f * evidence.weightOf(isMisplaced)) {
    return {Cause::BlockyEdges, {}};
  }
  Grid<char> shadowed(expected.width, expected.height);
  for (size_t i = 0; i < shadowed.values.size(); ++i) {
    shadowed.values[i] = char(expected.values[i].truth.kind == Truth::Shadowed);
  }
  const Grid<char> band = findEdgeBands(shadowed, kWidestStep);
  const Test isInBand = [&](const Sample& sample) { return band(sample.pixel.x, sample.pixel.y); };
  return {Cause::BlockyEdges, {evidence.shareOf(isInBand, isMisplaced), 1}};
}

bool isOfWrongShade(const Sample& sample) { return sample.found.kind > Finding::MissedShadow; }

// The pixels that are too dark have more polygons between them and the light than the usual one
// has, and those that are too pale have fewer.
Guess guessDoubleDarkening(const Evidence& evidence) {
  // A film that writes depth fights with itself, and so any number of its layers may show.
  const std::vector<Recording::Batch>& batches = evidence.flattened.batches;
  const auto isBareFilm = [](const auto& batch) {
    return batch.blendsByAlpha && !batch.stencilled;
  };
  const bool isMottled =
      !batches.empty() && std::all_of(batches.begin(), batches.end(), isBareFilm);
  const Test isEven = [](const Sample& sample) {
    return sample.wantsDark() && sample.found.kind == Finding::Agrees;
  };
  std::map<size_t, float> weights = {{0, 0}};
  for (const Sample& sample : evidence.samples) {
    if (isEven(sample)) weights[sample.blockers.size()] += sample.weight;
  }
  const size_t usual = std::max_element(weights.begin(), weights.end(), [](auto one, auto other) {
                         return one.second < other.second;
                       })->first;
  const Test fitsItsLayers = [&](const Sample& sample) {
    if (!sample.wantsDark() || sample.found.kind != Finding::Uneven) return false;
    if (isMottled) return sample.blockers.size() > 1 || usual > 1;
    return sample.found.depth > 1 ? sample.blockers.size() > usual : sample.blockers.size() < usual;
  };
  return {Cause::DoubleDarkening, {evidence.shareOf(fitsItsLayers, isOfWrongShade), 1}};
}

// Where the fog is thin, such a shadow is only darker than the program's usual one.
Guess guessIgnoresFog(const Evidence& evidence) {
  const Test isUnfogged = [](const Sample& sample) {
    return sample.found.kind == Finding::Unfogged;
  };
  const Test isTooDark = [&](const Sample& sample) {
    return isUnfogged(sample) || sample.found.depth > 1;
  };
  if (evidence.shareOf(isUnfogged, isOfWrongShade) < 0.5f) return {Cause::IgnoresFog, {}};
  return {Cause::IgnoresFog, {evidence.shareOf(isTooDark, isOfWrongShade), 1}};
}

// Flattened casters that are opaque and still lit show their own materials.
Guess guessStillLit(const Evidence& evidence) {
  const std::vector<Recording::Batch>& batches = evidence.flattened.batches;
  const auto isLit = [](const auto& batch) { return batch.lit && !batch.blendsByAlpha; };
  if (batches.empty() || !std::all_of(batches.begin(), batches.end(), isLit))
    return {Cause::StillLit, {}};
  return {Cause::StillLit, {evidence.shareOf(isDark, isOfWrongShade), 1}};
}

}  // namespace

Guesses guessPatterns(const Evidence& evidence) {
  return {guessStripes(evidence, Cause::Acne, Finding::FalseShadow),
          guessStripes(evidence, Cause::DepthFight, Finding::MissedShadow),
          guessBlockyEdges(evidence)};
}

Guesses guessShades(const Evidence& evidence) {
  const Test isOdd = [](const Sample& sample) { return sample.found.kind == Finding::OddColour; };
  return {{Cause::OddColour, {evidence.shareOf(isOdd, isOfWrongShade), 1}},
          guessIgnoresFog(evidence),
          guessStillLit(evidence),
          guessDoubleDarkening(evidence)};
}
