// Ways to look inside a frame: the lamps, the volumes of `v` and the stencil (inspect.cpp), the
// frame taken a pass at a time (inspect_steps.cpp), and a right click (inspect_pixel.cpp).
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "common/timing.h"
#include "scene.h"
#include "shadow_volumes.h"

namespace inspect {

using namespace shadow_volumes;

// The last pass that a frame runs.
enum class Stop { AfterDim, AfterFront, AfterBack, Never };

Stop next(Stop stop);
std::string caption(Stop stop);

// The first is GL_LIGHT0, and the second GL_LIGHT1.
struct Lamp {
  glm::vec4 position;
  glm::vec4 colour;
  Volumes volumes = {};
};
using Lamps = std::vector<Lamp>;

// shadow_volumes::draw, a pass at a time, so that Tab, the faults, a second lamp and a right click
// can come between the passes. Returns the answer for the pixel that was asked, if any.
timing::Lines drawInSteps(const Quads& quads, const Lamps& lamps, Stop stop,
                          std::optional<glm::ivec2> asked);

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
