// Ways to look inside a frame: the lamps, the volumes of `v` and the passes that Tab stops at
// (inspect.cpp), and the answer to a right click (inspect_pixel.cpp).
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "common/timing.h"
#include "scene.h"
#include "shadow_volumes.h"

namespace inspect {

// The last pass that a frame runs.
enum class Stop { AfterDim, AfterFront, AfterBack, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// Tints each pixel by its count, if the frame stopped at a pass that counts.
void drawStencil(Stop stop);

void drawLamp(const glm::vec3& position);

// The volumes' sides as tinted glass, with their edges, as far down as the floor.
void drawVolumes(const Volumes& volumes);

// A cross round a pixel. Here and below, pixels count from the bottom left.
void drawMark(glm::ivec2 pixel);

// Adds the pixel's count, and the faces between the eye and its surface, to `answer`. The
// background adds nothing. Call it once a lamp's passes are done: it reads their stencil and depth,
// and then uses the pixel's stencil for itself.
void explain(glm::ivec2 pixel, int lampNumber, const Volumes& volumes, const Quads& quads,
             const glm::vec3& eye, timing::Lines& answer);

}  // namespace inspect
