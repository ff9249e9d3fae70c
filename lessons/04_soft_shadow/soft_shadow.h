// Soft shadows on a flat receiver: an area light is many point lights, and a texture, the mask,
// says what share of them each place cannot see.
//
// The window needs a depth buffer. The caller has the depth test on, has the camera alone in the
// modelview matrix, and has placed GL_LIGHT0, the middle of the light that casts. Texture unit 1
// must be free. All state is left as it was found.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace soft_shadow {

// Opaque, lit drawing code that sets its own colours, clears nothing, and leaves the projection,
// the light's colours and the depth and stencil tests alone. It is called more than once in a
// frame, and must draw the same each time. Lesson 15 takes code that breaks these rules.
using Draw = std::function<void()>;

// The rectangle corner + s * across + t * along, for s and t from 0 to 1, in the receiver's plane.
// Shadows fall only within it, and on the side that across x along points to.
struct Patch {
  glm::vec3 corner;
  glm::vec3 across;
  glm::vec3 along;
};

// Keep one for each receiver, from frame to frame. Its first two members are yours to change.
struct Mask {
  Patch patch;
  int side = 512;  // in texels

  std::vector<unsigned char> texels{};
  unsigned texture = 0;
  unsigned framebuffer = 0;
  unsigned depthAndStencil = 0;
};

// The light's shape: a square round GL_LIGHT0's position. A lamp's lies along x and z. The sun's
// faces the scene from the tip of its direction, so for a direction of length 1 the side is in
// radians. The real sun's is 0.01.
struct Panel {
  float side = 1;
  int rows = 5;  // of as many samples each: 15 at most, since the stencil counts to 255
};

// Draws a receiver, with the casters' soft shadow on it. The casters themselves are yours to draw,
// before or after.
void draw(Mask& mask, const Panel& panel, const Draw& drawReceiver, const Draw& drawCasters);

// Its steps, in order.

// Points on the light, in world space. As for glLightfv, w is 1 for a lamp and 0 for the sun.
using Samples = std::vector<glm::vec4>;

// Makes the mask's texture and framebuffer, when first called or when `side` has changed.
void prepareMask(Mask& mask);
// GL_LIGHT0's position.
glm::vec4 lightInWorld();
Samples samplePanel(const glm::vec4& centre, const Panel& panel);
// Pass 1: the receiver, as if there were no shadows.
void drawLitPass(const Draw& drawReceiver);
// Pass 2: fills the mask, from 0 where every sample is in view to 1 where none is.
void gatherMask(Mask& mask, const Samples& samples, const Draw& drawCasters);
// Pass 3: the receiver again, without the light, as opaque as the mask says.
void blendShadow(const Mask& mask, const Draw& drawReceiver);

// Lesson 03 in one call: the casters, flattened onto the patch's plane from one sample.
// `toClipSpace` is the camera that looks at them, from world space on.
void drawFlattened(const glm::mat4& toClipSpace, const Patch& patch, const glm::vec4& light,
                   const Draw& drawCasters);

}  // namespace soft_shadow
