// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "scene.h"
#include "shadow_volumes.h"

namespace faults {

using namespace shadow_volumes;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// Each of these is a step of the technique, as long as its faults are off.
Volumes buildVolumes(Casters casters, const glm::vec4& lamp);
glm::vec3 placeEye(const Volumes& volumes, const glm::vec3& eye);
int countAtEye(const Volumes& volumes, const glm::vec3& eye);
void drawFaces(const Volumes& volumes);

// The scene, for drawLitPass.
Draw spoil(const Draw& drawScene);

}  // namespace faults
