// What the tests that every lesson gets must know about one lesson.
#pragma once

#include <optional>

#include "tests/rays/check.h"

struct Profile {
  std::string quietKeys;   // keys that change only the value shown, when pressed at the start
  std::string costlyKeys;  // keys that make frames slow, which the monkey soon undoes
  bool usesStencil = false;
  int tabStops = 0;              // how many passes Tab stops after, before the whole frame again
  std::optional<Rules> rules;    // for a lesson that the ray check can read
  std::string poseKeys;          // modes as right as the default: poses press them at random
  int posesWithEyeInShadow = 0;  // how many poses, at least, must have the eye in shadow
  std::string whyNoRayCheck;     // A lesson with no rules must give its reason.
};

// Each lesson's tests define this, or they do not link.
Profile profile();

// A test program has the name of its lesson.
std::string thisLesson();

// The lesson as users run it, with no harness.
std::string plainProgram();
Strings plainEnvironment();
