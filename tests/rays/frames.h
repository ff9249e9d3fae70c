// What every comparison with rays starts from: one pose, with shadows, without, and unlit.
#pragma once

#include "tests/rays/truth.h"

constexpr int kEdgeBand = 2;            // pixels left out on each side of a true edge
constexpr int kMinContrast = 12;        // Where the light adds fewer levels, no shadow would show.
constexpr float kShareAllowed = 0.25f;  // A pixel's share of the light may be this far out.

struct Frames {
  Image shadows;
  Image shadowless;
  Image unlit;  // shadowless, and with no diffuse or specular light from the light that casts

  bool differAt(int x, int y) const {
    return difference(glm::ivec3(shadows(x, y)), glm::ivec3(shadowless(x, y))) > 2;
  }
};

struct TracedPose {
  Frames frames;
  Recording recording;  // of the shadowless frame
  Grid<Truth> truth;
};

// Of the present pose. Shadows must be on, and 's' must switch them.
TracedPose tracePose(Lesson& lesson, bool cutOutsCastWhole = false);
