// The textbook method, behind `b`: a whole frame of lesson 03 for each sample, and their average.
// The window needs a stencil buffer.
#pragma once

#include <functional>
#include <glm/glm.hpp>

#include "soft_shadow.h"

namespace textbook {

using soft_shadow::Draw;
using soft_shadow::Patch;
using soft_shadow::Samples;

// The receiver, with lesson 03's hard shadow from one point. `camera` is the projection times the
// view, and the stencil must be clear.
void drawWithHardShadow(const glm::mat4& camera, const Patch& patch, const glm::vec4& light,
                        const Draw& drawReceiver, const Draw& drawCasters);

// Fills the viewport with the average of the samples' frames. It needs GL_ARB_window_pos.
void averageFrames(const Samples& samples, const std::function<void(const glm::vec4&)>& drawFrame);

}  // namespace textbook
