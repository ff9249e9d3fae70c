// Planar shadows, after Blinn (1988): a matrix flattens the casters onto a flat receiver.
//
// The window needs a depth and a stencil buffer. The caller has the depth test on, has the camera
// alone in the modelview matrix, and has placed GL_LIGHT0, the light that casts. The stencil buffer
// is overwritten; all other state is left as it was found.
#pragma once

#include <functional>
#include <glm/glm.hpp>

namespace planar_shadow {

// Opaque, lit drawing code that sets its own colours, clears nothing, and leaves the projection,
// the light's colours and the depth and stencil tests alone. It may be called more than once in a
// frame, and must draw the same each time. Lesson 15 takes code that breaks these rules.
using Draw = std::function<void()>;

// Draws a receiver that lies in `plane`, with the casters' shadow from GL_LIGHT0 on it. The casters
// themselves are yours to draw, before or after.
// A plane is (normal, d), with a unit normal on its lit side: the ground y = 0 is (0, 1, 0, 0).
void draw(const glm::vec4& plane, const Draw& drawReceiver, const Draw& drawCasters);

// Its steps, in order.

// Pass 1: the receiver, lit. The stencil becomes 1 wherever it shows.
void markReceiver(const Draw& drawReceiver);
// GL_LIGHT0's position: w is 1 for a lamp, and 0 for the direction of the sun.
glm::vec4 lightInWorld();
// Pass 2: the casters, flattened and unseen. They raise a 1 to 2.
void markShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawCasters);
// Pass 3: the receiver again, without the light, where the stencil is 2.
void shadeShadow(const Draw& drawReceiver);

// Takes each point of the world to its shadow on the plane.
glm::mat4 shadowMatrix(const glm::vec4& plane, const glm::vec4& light);

}  // namespace planar_shadow
