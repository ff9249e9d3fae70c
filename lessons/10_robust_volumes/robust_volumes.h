// Shadow volumes from silhouettes, counted by z-fail, after Everitt and Kilgard (2002). They are
// right for any mesh, and from any eye.
//
// It needs OpenGL 2.0 with GL_ARB_depth_clamp, a call of glewInit, and a window with a depth and a
// stencil buffer. The caller has the depth test on, and lights an opaque scene with GL_LIGHT0. The
// mesh and the light are in the space of the modelview matrix: the world, if that holds the camera
// alone. The stencil buffer is overwritten; all other state is left as it was found.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "feedback.h"
#include "mesh.h"

// Draws the scene, with the shadows of `casters` on it. The light is as for glLightfv: w is 1 for a
// lamp, and 0 for the direction of the sun. It is the steps below, in order.
void drawWithShadowVolume(const Mesh& casters, const glm::vec4& light, const Draw& drawScene);

// ---- The volume ----

struct Surface {
  std::vector<glm::vec4> points;
  std::vector<Triangle> triangles;  // counter-clockwise, seen from outside the volume
};

struct Volume {
  Surface sides;
  Surface frontCap;
  Surface backCap;
};

// For each triangle: +1 if it faces the light, -1 if it must be turned over, or 0 to leave it out.
using Facings = std::vector<std::int16_t>;

inline glm::vec3 towardsLight(const glm::vec3& point, const glm::vec4& light) {
  return glm::vec3(light) - light.w * point;
}

Volume buildVolume(const Mesh& mesh, const glm::vec4& light);

Facings findFacings(const Mesh& mesh, const glm::vec4& light);
std::vector<Edge> findSilhouette(const Mesh& mesh, const Facings& facings);
Surface extrude(const Mesh& mesh, const std::vector<Edge>& edges, const glm::vec4& light);
void addCaps(const Mesh& mesh, const Facings& facings, const glm::vec4& light, Volume& volume);

// ---- The passes. Pass 1 is the scene itself, lit. ----

void drawSurface(const Surface& surface);
void drawVolume(const Volume& volume);

// Pass 2: the stencil becomes the number of triangles between each pixel and the light.
void countCrossings(const Draw& drawClosedVolume);
// Pass 3: the scene again, without the light, where that number is not 0.
void shadeShadow(const Draw& drawScene);
