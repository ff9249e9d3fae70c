// Ways to look inside a frame: the maps of `v`, the projector's beam, and the frame taken a pass at
// a time, so that Tab and the faults can come between the passes.
#pragma once

#include <string>

#include "coloured_shadows.h"
#include "scene/glass.h"

namespace inspect {

using coloured_shadows::Draw;
using coloured_shadows::Maps;
using coloured_shadows::Sphere;

// The last pass that a frame runs.
enum class Stop { AfterMap, AfterFilter, AfterDim, AfterLit, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Passes 1 and 2 alone, and then the whole of coloured_shadows::draw, as the faults say.
void makeMaps(Maps& maps, const Sphere& bounds, const Draw& opaque, const Draw& glass);
void drawInSteps(Maps& maps, const Sphere& bounds, const Draw& opaque, const Draw& glass,
                 Stop stop);

// Both maps, small, at the right.
void drawMaps(const Maps& maps);
// One of the two, over the whole picture.
void fillWindowWith(const Maps& maps, unsigned texture);

// Lines from the lamp to the corners of the slide, and round them.
void drawProjector(const glm::vec3& lamp, const Pane& slide);

}  // namespace inspect
