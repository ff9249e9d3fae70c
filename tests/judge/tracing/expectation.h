// What rays expect of each pixel of an unknown program's frame, and where they have no say.
#pragma once

#include "tests/judge/grading/options.h"
#include "tests/judge/tracing/scene.h"

struct Frames {
  Image shadows;
  Image shadowless;
  Image unlit;  // shadowless, and with no diffuse or specular light from the light that casts
  Image matte;  // shadowless, with no highlights and kMatteShare of the light. It may be empty.

  bool differAt(int x, int y) const {
    return difference(glm::ivec3(shadows(x, y)), glm::ivec3(shadowless(x, y))) > 2;
  }
};

struct Expectation {
  enum Kind : char { Anything, Air, Lit, Shadowed } kind = Anything;
  Truth truth;
  bool onPlane = false;   // on a large one
  bool onEdge = false;    // too close to a true edge to be judged
  bool nearEdge = false;  // close enough for a filtered edge to be half dark
  bool veiled = false;    // a reflection shows through it
};

// `withShadows` is the recording of the frame with shadows, for its overlays. This may find that
// an object, such as a sky, casts nothing, and change its role.
Grid<Expectation> expect(Scene& scene, const Recording& withShadows, const Frames& frames,
                         const Options& options);
