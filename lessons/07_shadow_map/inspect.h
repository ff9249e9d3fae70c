// Ways to look inside a frame: the lamp, the map and frustum of `v`, and the passes that Tab stops
// at.
#pragma once

#include <string>

#include "shadow_map.h"

namespace inspect {

// The last pass that a frame shows.
enum class Stop { AfterMap, AfterDim, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

std::string storage(const ShadowMap& map);

void drawDot(const glm::vec3& position, const glm::vec3& colour, float pixels);
void drawLamp(const glm::vec3& position);

// In a map, dark is near the light.
void drawFrustumAndMap(const ShadowMap& map);
void fillWindowWith(const ShadowMap& map);

}  // namespace inspect
