// Ways to look inside a frame: the light's panel, the regions of `v`, and the passes of Tab.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "soft_shadow.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterReceiver, AfterMask, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Clears the window and shows the mask in its middle, white where it is 1.
void drawMask(const Mask& mask);

// A level square, with a dot for each sample.
void drawPanel(const glm::vec3& centre, float side, const Samples& samples);

// Paints the umbra blue and the penumbra orange, on a receiver that is already drawn. `camera` is
// the projection times the view.
void tintRegions(const glm::mat4& camera, const Patch& patch, const Samples& samples,
                 const Draw& drawReceiver, const Draw& drawCasters);

}  // namespace inspect
