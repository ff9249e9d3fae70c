// Ways to look inside a frame: the lamp, the maps of `v`, and the frame taken a face at a time, so
// that Tab, the faults and the faster way can come between the faces.
#pragma once

#include <string>

#include "point_shadow_map.h"

namespace inspect {

using point_shadow_map::PointShadowMap;
using point_shadow_map::Sphere;

// The maps, and then each face.
constexpr int kPasses = 7;

// For a frame that stops after that many passes.
std::string caption(int passes);

struct Steps {
  bool showMaps = false;
  bool skipParts = false;
  int passes = kPasses;
};

// Pass 1 alone, which returns the maps as the faults left them, and then the whole of
// point_shadow_map::draw, each as `steps` and the faults say.
PointShadowMap makeMaps(PointShadowMap& maps, const Sphere& casterBounds, const Steps& steps,
                        float phase);
void drawInSteps(PointShadowMap& maps, const Sphere& casterBounds, const Steps& steps, float phase);

void drawLamp(const glm::vec3& position);

// In a map, dark is near the lamp.
void drawMapsInRow(const PointShadowMap& cube);
void fillWindowWith(const PointShadowMap& cube);

}  // namespace inspect
