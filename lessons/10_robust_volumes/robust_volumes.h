// Shadow volumes from silhouettes, counted by z-fail, after Everitt and Kilgard (2002). They are
// right for any mesh, and from any eye.
//
// The window needs a depth and a stencil buffer, and OpenGL 2.0 with GL_ARB_depth_clamp. The caller
// has the depth test on, has the camera alone in the modelview matrix, and has placed GL_LIGHT0,
// the light that casts; any other shines into the shadows. The stencil buffer is overwritten, and
// all other state is left as it was found.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "feedback.h"
#include "mesh.h"
#include "volume.h"

namespace robust_volumes {

// Casters that move as one, or not at all.
struct Part {
  const Mesh& mesh;
  glm::mat4 placement{1};  // from the mesh's space to the world
};

// Draws the scene, casters included, with GL_LIGHT0's shadows. If nothing is seen under some plane,
// give it as `floor`, for the same picture in far less time. The plane y = h is (0, 1, 0, -h).
void draw(const std::vector<Part>& casters, const Draw& drawScene,
          const glm::vec4& floor = glm::vec4(0));

// Its steps, in order.

// GL_LIGHT0's position: w is 1 for a lamp, and 0 for the direction of the sun.
glm::vec4 lightInWorld();
// Pass 1: the scene, all lit, and with it each pixel's depth.
void drawLitPass(const Draw& drawScene);
// Pass 2: the stencil becomes the number of triangles between each pixel and the light.
void countCrossings(const Draw& drawClosedVolume);
// Pass 3: the scene again, without the light, where that number is not 0.
void shadeShadow(const Draw& drawScene);

// What pass 2 draws.
void drawVolumeOf(const Part& part, const glm::vec4& light, const glm::vec4& floor);
void drawVolume(const Volume& volume);
void drawSurface(const Surface& surface);

}  // namespace robust_volumes
