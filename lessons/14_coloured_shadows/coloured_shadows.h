// Coloured shadows by projective texturing, after Segal and others (1992). Beside the depth map of
// what is opaque, a filter map holds the colour of the glass that each ray passes on its way there.
//
// The window needs a depth buffer, and glewInit must have run. The caller has the depth test on,
// lights the scene with GL_LIGHT0, and has the camera alone in the modelview matrix. Texture units
// 1 and 2 must be free. All state is left as it was found.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <glm/glm.hpp>

// Any drawing code that sets its own colours, and leaves the camera, the light, blending and the
// depth test alone. It is called more than once in a frame, and must draw the same each time.
using Draw = std::function<void()>;

struct Sphere {
  glm::vec3 centre;
  float radius;
};

struct ShadowMap {
  GLuint texture = 0;      // the depth map
  GLuint filter = 0;       // the filter map
  GLuint framebuffer = 0;  // draws into both
  int size = 0;            // texels a side
  float biasTexels = 2;
  bool isLitOutside = true;  // beyond the map's edges: false indoors, and for a projector
  glm::mat4 view{1};         // from the world to light space
  glm::mat4 projection{1};   // and on to the light's clip space
};

// Once, when the window exists. Its framebuffer is 0 if the driver cannot draw into such maps.
ShadowMap makeShadowMap(int size);

// In each frame, one of these two. Outdoors, `target` holds all the casters and the glass; indoors,
// just the windows. The maps take in whatever lies within `reach` along the rays.
void aimSun(ShadowMap& map, const glm::vec3& towardsSun, const Sphere& target, float reach);
void aimProjector(ShadowMap& map, const glm::vec3& lamp, const glm::vec3& target, float lensDegrees,
                  float reach);

// Then these. The opaque scene has no glass in it, and nothing that shines by itself,
// which pass 4 would add a second time.

// Pass 1: the depth of all that is opaque, as the light sees it.
void captureMap(const ShadowMap& map, const Draw& drawOpaque);
// Pass 2: the product of the glass in front of that.
void captureFilter(const ShadowMap& map, const Draw& drawGlass);
// Pass 3: everything as if it were in shadow.
void drawDimPass(const Draw& drawOpaque);
// Pass 4: adds the light, times both maps. Leaves texture unit 0 to the scene.
void addLitPass(const ShadowMap& map, const Draw& drawOpaque);

// Multiplies what has been drawn by the colour of the glass in front of it: for the light in pass
// 2, and for the eye after pass 4.
void multiplyByGlass(const Draw& drawGlass);
