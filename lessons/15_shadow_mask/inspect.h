// Ways to look inside a frame. The mask keeps all that its passes made, so Tab and `v` only have to
// show it.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "shadow_mask.h"

namespace inspect {

// The last pass that a frame shows. From AfterAlone on, they are the first light's.
enum class Stop { AfterLit, AfterBase, AfterDepth, AfterAlone, AfterMaps, AfterVisibility, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Fills the window with what that pass made.
void showPass(const shadow_mask::Mask& mask, Stop stop);
// Each light's S, in a row of small pictures. It is blue where the light would add nothing anyway.
void showVisibility(const shadow_mask::Mask& mask);

// For each light, as in "4 + 1 + 3".
std::string countMaps(const shadow_mask::Mask& mask);

void drawLamp(const glm::vec3& position);

}  // namespace inspect
