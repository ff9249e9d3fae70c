// The keys that break the technique, from outside it.
#pragma once

#include "cascaded_maps.h"
#include "common/timing.h"
#include "scene.h"

namespace faults {

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose, float phase);
void reset();
timing::Lines lines();

// Each of these is the right thing, unless a fault is on.
Split spoilSplit(Split split);
void spoilFit(ShadowMap& map, const Sphere& slice, const glm::vec3& towardsSun);
Draw spoilCapture(const Draw& drawCasters);
Draw spoilDimPass(const Draw& drawScene);

}  // namespace faults
