// Most parts of a scene lie in only one or two pyramids. The other faces need not draw them.
#pragma once

#include <vector>

#include "point_shadow_map.h"
#include "scene.h"

namespace faster {

std::vector<Part> partsIn(const point_shadow_map::Pyramid& pyramid, const std::vector<Part>& parts);

}  // namespace faster
