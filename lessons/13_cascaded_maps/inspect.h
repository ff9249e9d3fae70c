// Ways to look inside a frame: the slices and maps of `v`, and the frame taken a pass at a time, so
// that Tab, the faults and the textbook's map can come between the passes.
#pragma once

#include <string>
#include <vector>

#include "cascaded_maps.h"
#include "common/timing.h"

namespace inspect {

using cascaded_maps::Cascades;
using cascaded_maps::Draw;
using cascaded_maps::ShadowMap;
using cascaded_maps::Sphere;

// The last pass that a frame runs.
enum class Stop { AfterMaps, AfterDimPass, AfterSlices, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

struct Steps {
  bool oneMap = false;
  Stop stop = Stop::Never;
};

// The whole of cascaded_maps::draw, as `steps` and the faults say.
void drawInSteps(Cascades& cascades, const Sphere& casterBounds, const Steps& steps,
                 const Draw& drawCasters, const Draw& drawScene);

// Where each slice ends, and how wide its map's texels are.
timing::Lines figures(const Cascades& cascades);

// Tints each pixel by its slice, which is its value in the stencil.
void tintSlices(int slices, float opacity);

// The maps, as insets or filling the window. Each has its slice's tint, and dark is near the sun.
void drawMapsSmall(const std::vector<ShadowMap>& maps);
void drawMapsLarge(const std::vector<ShadowMap>& maps);

}  // namespace inspect
