// The older pass 1, which needs no framebuffer object: draw the map in the window, and copy it.
#pragma once

#include "shadow_map.h"

namespace textbook {

// Leaves the window's depth buffer cleared.
void copyMap(const shadow_map::ShadowMap& map, glm::ivec2 windowSize,
             const shadow_map::Draw& drawCasters);

// `size`, or less if that would take too many tiles.
int affordableSize(int size, glm::ivec2 windowSize);

}  // namespace textbook
