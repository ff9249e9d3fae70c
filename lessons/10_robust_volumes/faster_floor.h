// A shortcut for z-fail under a lamp. It needs only the technique, so it can be copied with it.
#pragma once

#include "robust_volumes.h"

namespace faster {

// drawWithShadowVolume, for a scene in which nothing shows below the height `floorY`.
void drawAboveFloor(float floorY, const Mesh& casters, const glm::vec4& light,
                    const Draw& drawScene);

// Ends the volume of `casters` just under the height `floorY`, instead of at infinity. It stays
// closed, and every count from that height up stays as it was, for any eye. Nothing changes under
// the sun, or if any caster is as high as the lamp.
void stopAtFloor(const Mesh& casters, const glm::vec4& light, float floorY, Volume& volume);
void stopAtFloor(const Mesh& casters, const glm::vec4& light, float floorY, Surface& partOfVolume);

}  // namespace faster
