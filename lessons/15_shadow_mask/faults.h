// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "shadow_mask.h"

namespace faults {

// If `key` is a fault's, switches it, and the others off. A fault that comes on moves the pose to
// where it shows. A mask learns about its program, so it is made to forget.
void handleKey(unsigned char key, Pose& pose, shadow_mask::Mask& mask);
void reset(shadow_mask::Mask& mask);
timing::Lines lines();
bool anyIsOn();

// Draws the scene as the fault that is on would have it.
void draw(shadow_mask::Mask& mask, const glm::vec3& lamp, float phase);

}  // namespace faults
