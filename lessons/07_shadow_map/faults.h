// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "shadow_map.h"

namespace faults {

using shadow_map::Draw;
using shadow_map::ShadowMap;
using shadow_map::Sphere;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// The casters' bounds, or far larger ones.
Sphere spoil(const Sphere& bounds);

// The scene, for addLitPass: each fault that is on undoes a line of that pass before it is drawn.
Draw spoilLitPass(const ShadowMap& map, float phase);
// Whether such a fault is on.
bool needLitPass();

// splitAtLight, unless that step is left out.
void split(const ShadowMap& map, const Draw& drawInFront, const Draw& drawBehind);

}  // namespace faults
