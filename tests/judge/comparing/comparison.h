// Compares one pose of an unknown program with what rays expect of it.
#pragma once

#include "tests/judge/tracing/expectation.h"
#include "tests/rays/check.h"

struct Finding {
  enum Kind : char {
    Unjudged,
    Agrees,
    FalseShadow,
    MissedShadow,
    Uneven,     // neither the lit colour nor the program's own shade
    OddColour,  // no shadow could look like that
    Unfogged,   // darker than the fog in front of it
  } kind = Unjudged;
  bool isDark = false;  // The program drew a shadow here.
  float depth = 0;      // 0 for the lit colour, 1 for the program's shade, more if darker still

  bool isMisplaced() const { return kind == FalseShadow || kind == MissedShadow; }
};

struct Comparison {
  Grid<Finding> findings;
  Verdict verdict;  // with the picture of the difference
  Image expected;   // the shadowless frame, with rays' shadows in the program's own shade

  // The larger of the shares that are misplaced and of the wrong shade.
  double error() const;
};

// `matte` is the shadowless frame with no highlights and kMatteShare of the light. It may be empty.
Comparison compare(const Scene& scene, const Frames& frames, const Grid<Expectation>& expectations,
                   const Image& matte = {});
