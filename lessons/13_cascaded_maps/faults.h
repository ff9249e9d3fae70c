// The keys that break the technique, from outside it.
#pragma once

#include "cascaded_maps.h"
#include "common/timing.h"
#include "scene/scene.h"

namespace faults {

using cascaded_maps::Draw;
using cascaded_maps::ShadowMap;
using cascaded_maps::Sphere;
using cascaded_maps::Split;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose, float phase);
void reset();
timing::Lines lines();
bool anyIsOn();

// Each of these is the right thing, unless a fault is on.
void spoilSun();
Split spoilSplit(Split split);
void spoilFit(ShadowMap& map, const Sphere& slice, const glm::vec3& towardsSun);
Draw spoilCapture(const Draw& drawCasters);
Draw spoilDimPass(const Draw& drawScene);

}  // namespace faults
