// Answers a right click, "why is this pixel dark?", from the scene's depth and the map themselves.
// Pixels count from the top left, as GLUT gives them.
#pragma once

#include <optional>

#include "common/timing.h"
#include "shadow_map.h"

namespace probe {

using shadow_map::Draw;
using shadow_map::ShadowMap;

// The pixel to explain after a click. A click on the last one's dot ends the explanation.
std::optional<glm::ivec2> pick(std::optional<glm::ivec2> last, glm::ivec2 clicked);

// Puts the answer in the readout, and a dot on the pixel. Needs the eye's matrices.
void explain(glm::ivec2 asked, const ShadowMap& map, bool shadowsOn, const Draw& drawScene,
             timing::Readout& readout);

}  // namespace probe
