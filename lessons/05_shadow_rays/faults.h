// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "shadow_rays.h"

namespace faults {

using namespace shadow_rays;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// `e` steps through these: the right one, none, and far too much.
struct Epsilon {
  float value;
  const char* name;
  const char* sentence;
};
const Epsilon& epsilon();

// S by shadow rays, which with `f` have no end.
Visibility byShadowRay(const Scene& scene);

// With `g`, the highlights that S took out of the sum are to be added to it again.
bool highlightsIgnoreS();
Vectors blockedHighlights(const Surface& surface, const Scene& scene, const Visibility& s);

}  // namespace faults
