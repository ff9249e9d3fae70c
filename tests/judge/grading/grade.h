// Takes a submission from its sources to a verdict.
#pragma once

#include <algorithm>

#include "tests/judge/building/sources.h"
#include "tests/judge/diagnosing/causes.h"
#include "tests/judge/driving/run.h"

struct Grade {
  Status status = Right;
  std::string message;  // the verdict, or why there is none
  std::string details;  // what the compiler or the program printed
  Strings notes;
  Strings poses;       // a line on each
  std::string method;  // what the shadows are seen to be made with, as in "depth texture; stencil"
  // The largest shares, in any pose, that are misplaced and of the wrong shade.
  double placementError = 0;
  double shadeError = 0;
  std::vector<Cause> causes;
  // Of the worst pose. Each is empty if things did not get that far.
  Image seen;
  Image expected;
  Image difference;

  bool isVerdict() const { return status <= WrongShadows; }
  double error() const { return std::max(placementError, shadeError); }
};

// Whatever a submission does, these return a grade.
Grade gradeSources(const Paths& paths, const Options& options);
Grade gradeProgram(const Subject& subject, const Options& options);
