// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "span_line.h"

namespace faults {

using span_line::Findings;
using span_line::Polygons;
using span_line::ShadowPairs;
using span_line::View;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();

// If a fault is on, finds the shadowed spans again, with one of the casters' two clips left out.
void spoil(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light,
           const View& view, Findings& found);

}  // namespace faults
