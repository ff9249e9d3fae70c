// Cascaded shadow maps: the view is cut into slices, and the sun has a map for each.
//
// The window needs a depth and a stencil buffer. The caller has the depth test on, has the camera
// alone in the modelview matrix, and has placed GL_LIGHT0 as the sun. Texture units 1 and 2 must be
// free. The stencil buffer is overwritten; all other state is left as it was found.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace cascaded_maps {

// Opaque, lit drawing code that sets its own colours, clears nothing, and leaves the projection,
// the light's colours and the depth and stencil tests alone. It is called several times in a frame,
// and must draw the same each time. Lesson 15 takes code that breaks these rules.
using Draw = std::function<void()>;

struct Sphere {
  glm::vec3 centre;
  float radius;
};

// How the view is cut. Distances are along the line of sight, like those of the near and far plane.
struct Split {
  float nearest = 1;     // to the nearest thing worth a sharp shadow; more than 0
  float farthest = 100;  // to where shadows have faded away
  int slices = 4;
  float logShare = 0.95f;  // 0 makes the slices equally deep, and 1 gives their ends equal ratios
};

struct ShadowMap {
  unsigned texture = 0;
  unsigned framebuffer = 0;
  int size = 0;
  glm::mat4 view{1};        // from the world to light space
  glm::mat4 projection{1};  // and on to the light's clip space
};

// Keep one from frame to frame. Its first two members are yours to change.
struct Cascades {
  Split split;
  int size = 1024;  // texels along each map's side

  std::vector<ShadowMap> maps = {};
  unsigned fadeTexture = 0;
};

// Draws the scene, casters included, with the sun's shadows. The sphere holds all the casters.
void draw(Cascades& cascades, const Sphere& casterBounds, const Draw& drawCasters,
          const Draw& drawScene);

// Its steps, in order.

// Makes a map for each slice, when first called or when their number or size has changed.
void prepareMaps(Cascades& cascades);
// The direction towards GL_LIGHT0.
glm::vec3 sunInWorld();
// A sphere round a slice of the present camera's view, in world space.
Sphere sphereRound(const Split& split, int slice);
// Sets the map's matrices, so that it holds all that can shade the slice.
void aimMap(ShadowMap& map, const Sphere& slice, const Sphere& casters,
            const glm::vec3& towardsSun);
// Pass 1, for each slice: the casters' depth, as the sun sees it.
void captureMap(const ShadowMap& map, const Draw& drawCasters);
// Pass 2: everything as if it were in shadow.
void drawDimPass(const Draw& drawScene);
// Pass 3: the stencil becomes the number of each pixel's slice, from 0.
void markSlices(const Split& split);
// Pass 4, for each slice: adds the light where its map allows. Leaves texture unit 0 to the scene.
void addLitPass(const Cascades& cascades, int slice, const Draw& drawScene);

// Their parts, for whoever builds on them.

// Slice i runs from sliceStart(split, i) to sliceStart(split, i + 1).
float sliceStart(const Split& split, int slice);
// Light space has the sun along +z. Its origin is the world's, wherever the camera goes.
glm::mat4 sunView(const glm::vec3& towardsSun);
// In the world's units.
float texelWidth(const ShadowMap& map);

}  // namespace cascaded_maps
