// Ways to look inside a frame: the lamps, one light's S, and the answer to a right click. What is
// drawn with GL needs the camera's matrices there.
#pragma once

#include <glm/glm.hpp>

#include "common/timing.h"
#include "picture.h"
#include "shadow_rays.h"

namespace inspect {

using namespace shadow_rays;

void drawLamps(const Camera& camera, const Scene& scene);

// S, as the keys have it.
Visibility chooseS(const Scene& scene, bool shadowsOn);

// trace(), a step at a time, so that the keys can come between the steps. If `shownLight` is not 0,
// the result is that light's S, pale for 1 and dark for 0.
Vectors traceInSteps(const Ray& ray, const Scene& scene, const Visibility& s, int shownLight);

// Draws the shadow rays of a pixel, as GLUT gave it, and returns the terms of its sum. There are
// none for a pixel outside the picture.
timing::Lines explain(glm::ivec2 asked, const Picture& picture, const Camera& camera,
                      const Scene& scene, const Visibility& s);

}  // namespace inspect
