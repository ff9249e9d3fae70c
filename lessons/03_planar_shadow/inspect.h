// Ways to look inside a frame: the lamp, the rays of `v`, and the passes that Tab stops at.
#pragma once

#include <glm/glm.hpp>
#include <string>

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterReceiver, AfterShadow, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Tints each pixel by its value in the stencil.
void drawStencil();

void drawLamp(const glm::vec3& position);

// Joins each corner of the boxes to its shadow.
void drawRays(float phase, const glm::vec4& light);

}  // namespace inspect
