// The reference for coloured shadows: a ray from each pixel to the light, which is stopped by the
// recorded triangles and multiplied by every pane that it crosses. It uses no map.
#pragma once

#include <string>

#include "tests/support/lesson.h"

struct Comparison {
  int judged = 0;  // the pixels that face the light, and that rays find tinted or shadowed
  int tinted = 0;
  int wrong = 0;
  glm::dvec3 error{0};  // summed over the judged pixels, in levels of 255
  glm::dvec3 tintedError{0};
  Image picture;  // wrong pixels are red

  double meanError() const;  // in the worst channel
  double meanTintedError() const;
  double wrongShare() const;
  bool passes() const { return meanError() <= 5 && wrongShare() <= 0.01; }
  std::string summary() const;
};

// Checks the present pose. Shadows must be on.
Comparison compareWithRays(Lesson& lesson);
