// Ways to look inside a frame: the slices and maps of `v`, and the passes that Tab stops at.
#pragma once

#include <string>
#include <vector>

#include "cascaded_maps.h"
#include "common/timing.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterMaps, AfterDimPass, AfterSlices, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Where each slice ends, and how wide its map's texels are.
timing::Lines figures(const std::vector<ShadowMap>& maps, const Split& split);

// Tints each pixel by its slice, which is its value in the stencil.
void tintSlices(int slices, float opacity);

// The maps, in their slices' tints, and darkest nearest to the sun: as insets, or filling the
// window.
void drawMapsSmall(const std::vector<ShadowMap>& maps);
void drawMapsLarge(const std::vector<ShadowMap>& maps);

}  // namespace inspect
