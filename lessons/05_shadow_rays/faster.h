// The speed-up behind `t`: the rays of one small tile of the window can meet few of the spheres.
#pragma once

#include <optional>

#include "picture.h"
#include "shadow_rays.h"

namespace faster {

using namespace shadow_rays;

// The scene without the spheres that the tile's rays cannot meet, if shadow rays start `epsilon`
// off a surface. Nothing, if the eye's rays meet not even the floor.
std::optional<Scene> sceneFor(const Tile& tile, const Scene& scene, const Camera& camera,
                              float epsilon);

}  // namespace faster
