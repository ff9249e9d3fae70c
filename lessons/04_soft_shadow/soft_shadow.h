// Soft shadows on a flat receiver: an area light is many point lights, and a texture, the mask,
// says what share of them each place cannot see.
//
// It needs glewInit, GL_ARB_framebuffer_object, GL_ARB_multitexture and
// GL_ARB_texture_border_clamp. The caller has the depth test on, lights the scene with GL_LIGHT0
// from the middle of the samples, has the camera alone in the modelview matrix, and leaves texture
// unit 1 free. All state is left as it was found.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <glm/glm.hpp>
#include <vector>

// Any drawing code that sets its own colours, clears nothing, and leaves the camera, the light,
// blending and the depth and stencil tests alone. It is called more than once in a frame, and must
// draw the same each time.
using Draw = std::function<void()>;

// The rectangle corner + s * across + t * along, for s and t from 0 to 1, in the receiver's plane.
// Shadows fall only within it, and on the side that across x along points to.
struct Patch {
  glm::vec3 corner;
  glm::vec3 across;
  glm::vec3 along;
};

struct Mask {
  Patch patch;
  int side = 0;  // in texels
  GLuint texture = 0;
  GLuint framebuffer = 0;
  GLuint depthAndStencil = 0;
  bool isUsable = false;  // The driver can draw into it.
};

Mask makeMask(const Patch& patch, int side);
void deleteMask(const Mask& mask);

// Points on the light, in world space: 255 at most.
using Samples = std::vector<glm::vec3>;

// rows * rows points on a level square.
Samples samplePanel(const glm::vec3& centre, float side, int rows);

// Draws an opaque receiver, with the casters' soft shadow on it. The casters themselves are yours
// to draw, before or after. Pass 1 is the receiver as it is, and the other two are below.
void drawWithSoftShadow(const Mask& mask, const Samples& samples, const Draw& drawReceiver,
                        const Draw& drawCasters);

// Pass 2: fills the mask, from 0 where every sample is in view to 1 where none is.
void gatherMask(const Mask& mask, const Samples& samples, const Draw& drawCasters);
// Pass 3: the receiver again, without the light, as opaque as the mask says.
void blendShadow(const Mask& mask, const Draw& drawReceiver);

// Lesson 03 in one call: the casters, flattened onto the patch's plane from a point. `toClipSpace`
// takes the place of both of GL's matrices.
void drawFlattened(const glm::mat4& toClipSpace, const Patch& patch, const glm::vec3& light,
                   const Draw& drawCasters);
