// Ways to look inside a frame: the lamps, one light's S, and the answer to a right click. What is
// drawn with GL needs the camera's matrices there.
#pragma once

#include <glm/glm.hpp>

#include "common/timing.h"
#include "picture.h"
#include "shadow_rays.h"

namespace inspect {

void drawLamps(const Camera& camera, const Scene& scene);

// In place of shade(): S for the light with this index, pale for 1 and dark for 0.
Vectors showS(const Surface& surface, const Scene& scene, const Visibility& s, int light);

// Draws the shadow rays of a pixel, as GLUT gave it, and returns the terms of its sum. There are
// none for a pixel outside the picture.
timing::Lines explain(glm::ivec2 asked, const Picture& picture, const Camera& camera,
                      const Scene& scene, const Visibility& s);

}  // namespace inspect
