// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "planar_shadow.h"
#include "scene.h"

namespace faults {

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();

// The casters, for markShadow: each fault that is on undoes a line of that pass before they are
// drawn. `camera` is the projection times the view.
Draw spoil(const Draw& drawCasters, const glm::mat4& camera, const glm::vec4& plane,
           const glm::vec4& light);

}  // namespace faults
