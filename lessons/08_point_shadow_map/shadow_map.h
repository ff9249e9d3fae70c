// The shadow map, after Williams (1978): a z-buffer drawn from the light says what the light sees.
//
// The window needs a depth buffer, and glewInit must have run. The caller has the depth test on,
// lights the scene with GL_LIGHT0, and has the camera alone in the modelview matrix. Texture unit 1
// and GL_CLIP_PLANE0 must be free. All state is left as it was found.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <glm/glm.hpp>

// Any drawing code that sets its own colours, clears nothing, and leaves the camera, the light,
// blending and the depth test alone. It is called more than once in a frame, and must draw the same
// each time.
using Draw = std::function<void()>;

struct Sphere {
  glm::vec3 centre;
  float radius;
};

struct ShadowMap {
  GLuint texture = 0;
  GLuint framebuffer = 0;  // stays 0 on a driver that has none
  int size = 0;            // texels a side
  float biasTexels = 1;
  bool isFiltered = false;
  glm::mat4 view{1};        // from the world to light space
  glm::mat4 projection{1};  // and on to the light's clip space
};

// Once, when the window exists.
ShadowMap makeShadowMap(int size);

// Then these three, in each frame.

// Points the light's camera at a sphere that holds all the casters. `light` is in world space, as
// for glLightfv: w is 1 for a lamp, and 0 for the direction of the sun.
void aimMap(ShadowMap& map, const glm::vec4& light, const Sphere& casters);
// Pass 1: the casters' depth, as the light sees it.
void captureMap(const ShadowMap& map, const Draw& drawCasters);
// Draws the whole scene, casters included, with its shadows. It is passes 2 and 3.
void drawWithShadowMap(const ShadowMap& map, const Draw& drawScene);

// The parts of those, for whoever builds on them.

void resizeMap(ShadowMap& map, int size);
// Draws the casters from the light, into the present depth buffer and viewport.
void drawDepth(const ShadowMap& map, const Draw& drawCasters);
// From the world to the map's (s, t, r, q).
glm::mat4 lookupMatrix(const ShadowMap& map);
// Makes the active texture unit's alpha 1 where the light arrives, and 0 in shadow.
void enableComparison(const ShadowMap& map);
// Pass 2: everything as if it were in shadow.
void drawDimPass(const Draw& drawScene);
// Pass 3: adds the light where the map allows. Uses texture unit 1, and leaves unit 0 to the scene.
void addLitPass(const ShadowMap& map, const Draw& drawScene);
// Clips one drawing to what lies in front of the lamp, and the other to the rest.
void splitAtLight(const ShadowMap& map, const Draw& drawInFront, const Draw& drawBehind);
