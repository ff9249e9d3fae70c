// The keys that break the technique, from outside it.
#pragma once

#include <vector>

#include "common/timing.h"
#include "mesh.h"
#include "scene.h"

namespace faults {

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows, and
// only then is the result true.
bool handleKey(unsigned char key, Pose& pose);
void reset();
bool anyIsOn();
timing::Lines lines();

// What the faults that are on do: to an open mesh's silhouette, to the caps, and to the state that
// countCrossings has set.
void spoilSilhouette(std::vector<robust_volumes::Edge>& silhouette);
bool keepsCaps();
void spoilState();

}  // namespace faults
