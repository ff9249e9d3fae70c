// Ways to look inside a frame: the lamp, the rays of `v`, and the frame taken a pass at a time,
// so that Tab and the faults can come between the passes.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "planar_shadow.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterReceiver, AfterShadow, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// planar_shadow::draw, as far as `stop`, and with the faults that are on.
void drawInSteps(Stop stop, const glm::vec4& plane, const glm::vec4& light,
                 const planar_shadow::Draw& drawReceiver, const planar_shadow::Draw& drawCasters);

// Tints each pixel by its value in the stencil.
void drawStencil();

void drawLamp(const glm::vec3& position);

// Joins each corner of the boxes to its shadow.
void drawRays(float phase, const glm::vec4& light);

}  // namespace inspect
