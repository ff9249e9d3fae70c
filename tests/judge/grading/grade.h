// Takes a submission from its sources to a verdict.
#pragma once

#include "tests/judge/building/sources.h"
#include "tests/judge/diagnosing/causes.h"
#include "tests/judge/driving/display.h"
#include "tests/judge/driving/run.h"

struct Grade {
  Status status = Right;
  std::string message;  // the verdict, or why there is none
  std::string details;  // what the compiler or the program printed
  Strings notes;
  Strings poses;  // a line on each
  std::optional<double> error;
  std::vector<Cause> causes;
  // Of the worst pose. Each is empty if things did not get that far.
  Image seen;
  Image expected;
  Image difference;
};

// Whatever a submission does, these return a grade.
Grade gradeSources(const Paths& paths, const Options& options, const Display& display);
Grade gradeProgram(const Subject& subject, const Options& options);
