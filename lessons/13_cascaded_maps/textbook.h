// The method that cascades improve on: as in lesson 07, one map, fitted round the whole scene.
#pragma once

#include "cascaded_maps.h"

namespace textbook {

// The side of one map with as many texels as `slices` maps of `size`.
int sizeForSameStorage(int slices, int size);

// The tightest fit round the landscape. The camera has no say, so the edges never shimmer.
void aimMap(cascaded_maps::ShadowMap& map, const glm::vec3& towardsSun);

}  // namespace textbook
