// The keys that break the technique, from outside it.
#pragma once

#include "common/timing.h"
#include "point_shadow_map.h"
#include "scene.h"

namespace faults {

using point_shadow_map::Draw;
using point_shadow_map::Face;
using point_shadow_map::PointShadowMap;

// If `key` is a fault's, switches it. A fault that comes on moves the pose to where it shows.
void handleKey(unsigned char key, Pose& pose);
void reset();
timing::Lines lines();
bool anyIsOn();

// The cube, with a bad number for each fault that is on.
PointShadowMap spoil(PointShadowMap cube);

// The casters for that face's map, or none.
Draw spoilCasters(int face, const Draw& drawCasters);

// What comes before the first face: nothing, unless the faces are to be added up.
void beginFaces(const Draw& drawScene);
// drawFace, or a wrong version of it.
void drawSpoiltFace(const Face& face, const Draw& drawScene);

}  // namespace faults
