// Ways to look inside a frame: the lamp, the volume of `v`, and the passes that Tab stops at.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "common/timing.h"
#include "methods.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterScene, AfterCount, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Tints each pixel of the scene by its count in the stencil.
void drawStencil();

void drawLamp(const glm::vec3& position);

// The extruded edges as lines, and the sides as tinted glass.
void drawOutline(const methods::Plan& plan, const glm::mat4& placement);

timing::Lines figures(const Mesh& mesh, const methods::Plan& plan);

}  // namespace inspect
