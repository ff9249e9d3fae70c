// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "soft_shadow.h"

namespace faults {

using soft_shadow::Draw;
using soft_shadow::Panel;
using soft_shadow::Samples;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// The samples of a lamp's panel, and with `g` each moved to the middle of its cell.
Samples samplePanel(const glm::vec4& centre, const Panel& panel);

// The casters, to be flattened: each fault that is on undoes a line before they are drawn.
Draw spoil(const Draw& drawCasters);

}  // namespace faults
