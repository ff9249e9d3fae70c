// The older pass 1, which needs no framebuffer object: draw the map in the window, and copy it.
#pragma once

#include "shadow_map.h"

// Overwrites the window's depth buffer.
void copyMap(const ShadowMap& map, glm::ivec2 windowSize, const Draw& drawCasters);

// `size`, or less if that would take too many tiles.
int affordableSize(int size, glm::ivec2 windowSize);
