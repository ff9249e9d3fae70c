#include "tests/judge/diagnosing/diagnosis.h"

#include <algorithm>
#include <optional>

#include "tests/judge/diagnosing/guesses.h"

namespace {

// A later guess must be plainly better to displace an earlier one.
std::optional<Cause> choose(const Guesses& guesses, Fit least) {
  std::optional<Guess> best;
  for (const Guess& guess : guesses) {
    if (guess.fit.explained < least.explained || guess.fit.borneOut < least.borneOut) continue;
    if (!best || guess.fit.score() > best->fit.score() + 0.03f) best = guess;
  }
  return best ? std::optional(best->cause) : std::nullopt;
}

std::optional<Cause> explainMisplaced(Evidence& evidence, float allowedPixels) {
  // With none of the true shadow drawn, and only stray pixels besides, almost any guess would fit.
  if (evidence.shareOf(isDark, wantsDark) <= 0.01f &&
      evidence.weightOf(isDark) <= 0.25f * evidence.weightOf(wantsDark)) {
    return evidence.exam.showsShadow() ? std::nullopt : std::optional(Cause::NoShadow);
  }

  // Planar shadows can do no better off the planes, so any other fault is sought on them.
  const Test isOffPlanes = [](const Sample& at) { return at.wantsDark() && !at.expected.onPlane; };
  if (evidence.shareOf(isMissed, isOffPlanes) > 0.97f) {
    std::vector<Sample>& samples = evidence.samples;
    samples.erase(std::remove_if(samples.begin(), samples.end(), isOffPlanes), samples.end());
    if (evidence.weightOf(isMisplaced) <= allowedPixels) return Cause::PlanesOnly;
  }

  const Fit ofLights{0.9f, 0.9f};
  if (const auto cause = choose(guessKnownLights(evidence), ofLights)) return cause;
  if (const auto cause = choose(guessExtraShadow(evidence), {0.8f, 0.5f})) return cause;
  if (const auto cause = choose(guessCulling(evidence), {0.8f, 0.7f})) return cause;
  if (const auto cause = choose(guessMissingShadow(evidence), {0.9f, 0.6f})) return cause;
  if (const auto cause = choose({guessAnyLight(evidence)}, ofLights)) return cause;
  return choose(guessPatterns(evidence), {0.8f, 1});
}

}  // namespace

std::vector<Cause> diagnose(Evidence evidence, double maxError) {
  const Verdict& verdict = evidence.exam.comparison.verdict;
  const auto allowedPixels = float(maxError * std::max(verdict.shadowed, Verdict::kEnoughShadow));
  const auto misplaced = float(verdict.falseShadow + verdict.missedShadow);
  const auto ofWrongShade = float(verdict.wrongShade);
  std::vector<Cause> causes;
  // A small fault beside a great one is more likely its side effect.
  if (ofWrongShade > allowedPixels && ofWrongShade > 0.1f * misplaced) {
    if (const auto cause = choose(guessShades(evidence), {0.8f, 1})) causes.push_back(*cause);
  }
  if (misplaced > allowedPixels && misplaced > 0.1f * ofWrongShade) {
    if (const auto cause = explainMisplaced(evidence, allowedPixels)) causes.push_back(*cause);
  }
  return causes;
}
