// The older way to an area light: the mean of many frames, each with hard shadows from one point.
#pragma once

#include "scene.h"
#include "shadow_mask.h"

namespace textbook {

// The lights are as wide as the mask's lightSize says. It takes 25 shadow-mapped frames.
void draw(shadow_mask::Mask& mask, const std::vector<Light>& lights,
          const shadow_mask::Draw& drawScene, const shadow_mask::Draw& drawCasters);

}  // namespace textbook
