// What rays expect of each pixel of an unknown program's frame, and where they have no say.
#pragma once

#include "tests/judge/grading/options.h"
#include "tests/judge/tracing/scene.h"
#include "tests/rays/frames.h"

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
