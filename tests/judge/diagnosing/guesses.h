// The tests of each cause. A guess says how a program with that fault would have drawn the pose,
// and how well that fits what this one drew.
#pragma once

#include "tests/judge/diagnosing/causes.h"
#include "tests/judge/diagnosing/evidence.h"

struct Guess {
  Cause cause;
  Fit fit;
};

// Each list has the more particular causes first.
using Guesses = std::vector<Guess>;

Guesses guessKnownLights(const Evidence& evidence);  // lights.cpp
Guess guessAnyLight(const Evidence& evidence);
Guesses guessExtraShadow(const Evidence& evidence);    // extra.cpp
Guesses guessMissingShadow(const Evidence& evidence);  // missing.cpp
Guesses guessCulling(const Evidence& evidence);
Guesses guessPatterns(const Evidence& evidence);  // patterns.cpp
Guesses guessShades(const Evidence& evidence);    // Its fits are of the pixels of the wrong shade.
