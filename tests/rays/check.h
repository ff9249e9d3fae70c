// The ray check: compares what a program darkened with a shadow ray for each pixel.
#pragma once

#include <functional>

#include "tests/support/lesson.h"
#include "tests/support/random.h"

struct Rules {
  double maxError = 0.002;
  bool largePlanesOnly = false;
  float minCosine = 0.15f;  // Surfaces with a smaller N·L are too dim to tell.
  // Lit pixels must look as in the shadowless frame, and shadowed ones as in its ambient term.
  bool checkShades = true;
  bool cutOutsCastWhole = false;  // The eye sees through their holes, but the light does not.
};

struct Verdict {
  static constexpr int kEnoughShadow = 2000;

  int shadowed = 0;  // the compared pixels that rays find in shadow
  int falseShadow = 0;
  int missedShadow = 0;
  int wrongShade = 0;
  bool eyeInShadow = false;
  Image picture;  // false shadow red, missed shadow blue, wrong shade yellow

  static Verdict blank(const Image& frame);  // with nothing wrong yet, and the frame in grey
  void addFalseShadow(int x, int y);
  void addMissedShadow(int x, int y);
  void addWrongShade(int x, int y);

  // Both are shares of the shadowed pixels, counted as kEnoughShadow at least.
  double error() const;  // of those that are misplaced
  double shadeError() const;
  bool passes(const Rules& rules) const;
  std::string summary() const;
};

// Checks the present pose. Shadows must be on, and 's' must switch them.
Verdict checkRays(Lesson& lesson, const Rules& rules);

// Sets a random time, window size, camera, zoom and light. One light in four is low.
void strikePose(Lesson& lesson, Random& random);

struct Trial {
  int poses = 0;  // those with enough shadow to count; the others must pass too
  int posesWithEyeInShadow = 0;
  double worstError = 0;
  std::string failure;  // empty if all passed; else the pose, the figures and the picture's path
};

// Checks seeded poses until `poses` of them had enough shadow, or one fails. `vary`, if given, runs
// after each pose is struck. A failure's picture is failures/NAME.png in the build folder.
Trial checkPoses(Lesson& lesson, const std::string& name, const Rules& rules, int poses,
                 const std::function<void(Lesson&, Random&)>& vary = {});

// Writes the verdict's picture to failures/NAME.png, and returns its summary with that path.
std::string reportFailure(const Verdict& verdict, const std::string& name);
