// Passes 2 and 3 in one: a texture combiner chooses between each pixel's lit and dim colours.
//
// GL computes only the lit one, so the scene must come as parts that each tell their colour. They
// may move as they like. GL_LIGHT0 must be the only light, and nothing may glow or shine.
#pragma once

#include <vector>

#include "scene.h"
#include "shadow_map.h"

namespace faster {

bool canDrawInOnePass();
void drawInOnePass(const shadow_map::ShadowMap& map, const std::vector<Part>& parts);

}  // namespace faster
