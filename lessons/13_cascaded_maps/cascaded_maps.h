// Cascaded shadow maps: the view is cut into slices, and the sun has a map for each.
//
// The window needs a depth and a stencil buffer, and glewInit must have run. The caller has the
// depth test on and a projection like gluPerspective's, lights the scene with GL_LIGHT0, and has
// the camera alone in the modelview matrix. Texture unit 1 must be free. The stencil buffer is
// overwritten; all other state is left as it was found.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <glm/glm.hpp>
#include <vector>

// Any drawing code that sets its own colours, keeps to texture unit 0, and leaves the camera, the
// light, blending and the depth and stencil tests alone. It is called several times in a frame, and
// must draw the same each time.
using Draw = std::function<void()>;

struct Sphere {
  glm::vec3 centre;
  float radius;
};

struct ShadowMap {
  GLuint texture = 0;
  GLuint framebuffer = 0;
  int size = 0;             // texels a side
  glm::mat4 view{1};        // from the world to light space
  glm::mat4 projection{1};  // and on to clip space
};

// How the view is cut. Distances are from the eye, along the line of sight.
struct Split {
  float nearest = 1;     // to the nearest thing worth a sharp shadow; more than 0
  float farthest = 100;  // to the last shadow
  int slices = 4;
  float logShare = 0.95f;  // 0 makes the slices equally deep, and 1 gives their ends equal ratios
};

// Draws the scene with the sun's shadows: all the steps below, in order. `maps` starts empty, and
// is yours to keep from frame to frame. `bounds` holds every caster, in world space.
void drawWithCascadedMaps(std::vector<ShadowMap>& maps, const Split& split, const Sphere& bounds,
                          const glm::vec3& towardsSun, const Draw& drawScene, int size = 1024);

// Leaves `count` maps of this size. If they are so already, it costs nothing.
void resizeMaps(std::vector<ShadowMap>& maps, int count, int size);

// In the world's units.
float texelWidth(const ShadowMap& map);

// Light space has the sun along +z. Its origin is the world's, wherever the camera goes.
glm::mat4 sunView(const glm::vec3& towardsSun);

// Slice i runs from sliceStart(split, i) to sliceStart(split, i + 1).
float sliceStart(const Split& split, int slice);

// A sphere round a slice of the present camera's view, in world space.
Sphere sphereRound(const Split& split, int slice);

// Sets the map's matrices, so that it covers `slice` and all in `bounds` that can shade it.
void aimMap(ShadowMap& map, const Sphere& slice, const Sphere& bounds, const glm::vec3& towardsSun);

// Pass 1, for each slice: the casters' depth, as the sun sees it.
void captureMap(const ShadowMap& map, const Draw& drawCasters);
// Pass 2: everything as if it were in shadow.
void drawDimPass(const Draw& drawScene);
// Pass 3: the stencil becomes the number of each pixel's slice, from 0.
void markSlices(const Split& split);
// Pass 4, for each slice: brings in the light where the map allows. Uses texture unit 1.
void addLitPass(const ShadowMap& map, int slice, const Draw& drawScene);
