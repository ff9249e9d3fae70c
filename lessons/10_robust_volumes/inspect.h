// Ways to look inside a frame: the lamp, the volume of `v`, and the frame taken a pass at a time,
// so that Tab, the faults and the other methods can come between the passes.
#pragma once

#include <cstddef>
#include <glm/glm.hpp>
#include <string>

#include "common/timing.h"
#include "methods.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterScene, AfterCount, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// robust_volumes::draw, as the plan and the faults say. After pass 2 it shows the stencil's counts.
void drawInSteps(const Caster& caster, const Frame& frame, const methods::Plan& plan,
                 const methods::Faces& faces, Stop stop);

void drawLamp(const glm::vec3& position);

// The extruded edges as lines, and the sides as tinted glass.
void drawOutline(const methods::Faces& faces, const glm::mat4& placement);

struct Tally {
  std::size_t sides = 0;
  std::size_t trianglesInCaps = 0;
};

Tally tally(const methods::Faces& faces);
// The same for the volume that robust_volumes::draw builds, without building it again.
Tally tally(const robust_volumes::Mesh& mesh, const glm::vec4& light);
timing::Lines figures(const robust_volumes::Mesh& mesh, const Tally& tally);

}  // namespace inspect
