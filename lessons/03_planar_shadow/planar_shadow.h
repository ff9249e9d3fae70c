// Planar shadows, after Blinn (1988): a matrix flattens the casters onto a flat receiver.
//
// The window needs a depth and a stencil buffer. The caller has the depth test on, lights the scene
// with GL_LIGHT0, and has the camera alone in the modelview matrix. The stencil buffer is
// overwritten; all other state is left as it was found.
#pragma once

#include <functional>
#include <glm/glm.hpp>

// Any drawing code that sets its own colours, clears nothing, and leaves the camera, the light,
// blending and the depth and stencil tests alone. It is called more than once in a frame, and must
// draw the same each time.
using Draw = std::function<void()>;

// A plane is (normal, d), with a unit normal on its lit side: the ground y = 0 is (0, 1, 0, 0).
// A light is as for glLightfv: w is 1 for a lamp, and 0 for the direction of the sun.

// Takes each point to its shadow on the plane.
glm::mat4 shadowMatrix(const glm::vec4& plane, const glm::vec4& light);

// Draws an opaque receiver that lies in `plane`, with the casters' shadow on it. The casters
// themselves are yours to draw, before or after. It is the three passes below, in order.
void drawWithPlanarShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawReceiver,
                          const Draw& drawCasters);

// Pass 1: the receiver, lit. The stencil becomes 1 wherever it shows.
void markReceiver(const Draw& drawReceiver);
// Pass 2: the casters, flattened and unseen. They raise a 1 to 2.
void markShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawCasters);
// Pass 3: the receiver again, without the light, where the stencil is 2.
void shadeShadow(const Draw& drawReceiver);
