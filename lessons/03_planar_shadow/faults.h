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
bool anyIsOn();

// With `l`, GL_LIGHT0 is placed again, as if before the camera.
void misplaceLight(const glm::vec4& light);

// The casters, for markShadow: each fault that is on undoes a line of that pass before they are
// drawn. Call it before that pass, while GL's matrices are the camera's.
planar_shadow::Draw spoil(const planar_shadow::Draw& drawCasters, const glm::vec4& plane,
                          const glm::vec4& light);

}  // namespace faults
