// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "weiler_atherton.h"

namespace faults {

using weiler_atherton::Faces;
using weiler_atherton::Lights;
using weiler_atherton::Patches;
using weiler_atherton::Solution;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// The steps of solve(), with a bad argument for each fault that is on.
Solution solveBadly(const Faces& faces, const Lights& lights, const glm::dmat4& camera);

// A sliver is far thinner than a pixel, and seldom shows. While welding is off, this traces each.
void traceSlivers(const Faces& faces, const Patches& patches);

}  // namespace faults
