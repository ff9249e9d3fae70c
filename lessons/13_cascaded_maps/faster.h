// A speed-up: a slice fills only part of its sphere, so the rest of its map need not be drawn.
#pragma once

#include "cascaded_maps.h"

namespace faster {

// Call it inside captureMap's Draw. It sets the scissor round all that `sliceToClip`, the camera
// with the slice's near and far planes, can see. The matrix that it returns has that part of the
// map as its clip volume, for culling.
glm::mat4 cropToSlice(const ShadowMap& map, const glm::mat4& sliceToClip);

}  // namespace faster
