// Ways to look inside a frame: the light's panel, the regions of `v`, and the frame taken a pass at
// a time, so that Tab, the faults and the speed-up can come between the passes.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "soft_shadow.h"

namespace inspect {

using soft_shadow::Draw;
using soft_shadow::Mask;
using soft_shadow::Panel;
using soft_shadow::Patch;
using soft_shadow::Samples;

// The last pass that a frame runs.
enum class Stop { AfterReceiver, AfterMask, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

struct Steps {
  Stop stop = Stop::Never;
  bool skipLitBlocks = false;
};

// soft_shadow::draw, as `steps` and the faults say.
void drawInSteps(const Steps& steps, Mask& mask, const Panel& panel, const Draw& drawReceiver,
                 const Draw& drawCasters);

// Clears the window and shows the mask in its middle, white where it is 1.
void drawMask(const Mask& mask);

// A level square, with a dot for each sample.
void drawPanel(const glm::vec3& centre, float side, const Samples& samples);

// Paints the umbra blue and the penumbra orange, on a receiver that is already drawn. `camera` is
// the projection times the view.
void tintRegions(const glm::mat4& camera, const Patch& patch, const Samples& samples,
                 const Draw& drawReceiver, const Draw& drawCasters);

}  // namespace inspect
