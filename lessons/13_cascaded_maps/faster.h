// Two speed-ups for drawing code that can skip what lies outside a matrix's clip volume. Each is
// called inside a Draw, asks GL which slice is being drawn, and returns the least that it needs.
#pragma once

#include "cascaded_maps.h"

namespace faster {

// From the world to the clip space of the running pass: all that it could show.
glm::mat4 wholeView();

// For the scene: a lit pass needs only its own slice of the view.
glm::mat4 narrowToSlice(const cascaded_maps::Split& split);

// For the casters: a slice fills only part of its sphere, so the rest of its map need not be drawn.
// This also sets the scissor round that part. `lens` is the camera's projection.
glm::mat4 cropToSlice(const cascaded_maps::Cascades& cascades, const glm::mat4& lens);

}  // namespace faster
