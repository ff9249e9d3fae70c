// Ways to look inside a frame: the lamp, the maps of `v`, and the passes that Tab stops at.
#pragma once

#include <string>

#include "point_shadow_map.h"

namespace inspect {

// The maps, and then each face.
constexpr int kPasses = 7;

// For a frame that stops after that many passes.
std::string caption(int passes);

// Each face has a colour, which frames its map.
glm::vec3 tintOf(int face);

void drawLamp(const glm::vec3& position);

// In a map, dark is near the lamp.
void drawMapsInRow(const PointShadowMap& cube);
void fillWindowWith(const PointShadowMap& cube);

}  // namespace inspect
