// Ways to look inside a frame: the maps of `v`, the projector's beam, and the passes that Tab stops
// at.
#pragma once

#include <string>

#include "coloured_shadows.h"
#include "glass.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterMap, AfterFilter, AfterDim, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Both maps, small, at the right.
void drawMaps(const ShadowMap& map);
// One of the two, over the whole picture.
void fillWindowWith(const ShadowMap& map, GLuint texture);

// Lines from the lamp to the corners of the slide, and round them.
void drawProjector(const glm::vec3& lamp, const Pane& slide);

}  // namespace inspect
