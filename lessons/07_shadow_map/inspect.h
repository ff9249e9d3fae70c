// Ways to look inside a frame: the lamp, the map and frustum of `v`, and the frame taken a pass at
// a time, so that Tab, the faults and the other methods can come between the passes.
#pragma once

#include <string>

#include "shadow_map.h"

namespace inspect {

using shadow_map::Draw;
using shadow_map::ShadowMap;
using shadow_map::Sphere;

// The last pass that a frame shows.
enum class Stop { AfterMap, AfterDim, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

struct Steps {
  bool copyFromWindow = false;
  bool onePass = false;
  Stop stop = Stop::Never;
};

// Pass 1 alone, and then the whole of shadow_map::draw, each as `steps` and the faults say.
void makeMap(ShadowMap& map, const Sphere& casterBounds, const Steps& steps, float phase);
void drawInSteps(ShadowMap& map, const Sphere& casterBounds, const Steps& steps, float phase);

std::string storage(const ShadowMap& map);

void drawDot(const glm::vec3& position, const glm::vec3& colour, float pixels);
void drawLamp(const glm::vec3& position);

// In a map, dark is near the light.
void drawFrustumAndMap(const ShadowMap& map);
void fillWindowWith(const ShadowMap& map);

}  // namespace inspect
