// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "shadow_mask.h"

namespace faults {

// If `key` is a fault's, switches it, and the others off. A fault that comes on moves the pose to
// where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// Draws the scene as the fault that is on would have it.
void draw(float lightSize, const glm::vec3& lamp, float phase);

// A mask learns about its program, so each fault has its own. With none on, this gives `usual`.
const shadow_mask::Mask& maskInUse(const shadow_mask::Mask& usual);

}  // namespace faults
