// All that is known about one pose.
#pragma once

#include <memory>

#include "tests/judge/comparing/comparison.h"

struct Exam {
  Frames frames;
  std::unique_ptr<Scene> scene;  // from the frame with shadows off
  Recording withShadows;
  Grid<Expectation> expectations;
  Comparison comparison;

  bool showsShadow() const {
    return countDifferent(frames.shadows, frames.shadowless, 8) > comparison.verdict.shadowed / 100;
  }
};
