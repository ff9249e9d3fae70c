// The keys that break the technique, from outside it.
#pragma once

#include "coloured_shadows.h"
#include "common/timing.h"
#include "scene/scene.h"

namespace faults {

using coloured_shadows::Draw;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

bool glassIsSolid();

// What captureMaps is given to draw.
Draw spoilMap(const Draw& drawOpaque, const Draw& drawGlass);
Draw spoilFilter(const Draw& drawGlass);

}  // namespace faults
