// Shadow volumes, after Crow (1977), counted in the stencil as Heidmann did (1991): "z-pass".
//
// The window needs a depth buffer and an 8-bit stencil buffer. The caller has a perspective camera
// alone in the modelview matrix, and has placed GL_LIGHT0, the light that casts. All positions are
// in world space. The stencil buffer is overwritten; all other state is left as it was found.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace shadow_volumes {

// Opaque, lit drawing code that sets its own colours, clears nothing, and leaves the projection,
// the light's colours and the depth and stencil tests alone. It is called twice in a frame, and
// must draw the same each time. Lesson 15 takes code that breaks these rules.
using Draw = std::function<void()>;

// Flat and convex, and just where the scene draws it.
struct CasterPolygon {
  std::vector<glm::vec3> corners;
  // A sheet casts from either side, which is always right. To halve the volumes, say false for the
  // faces of a closed solid that has the light outside it and is wound counter-clockwise.
  bool isSheet = true;
};
using Casters = std::vector<CasterPolygon>;

struct Face {
  std::vector<glm::vec4> corners;  // counter-clockwise from outside; w = 0 at infinity
  glm::vec4 plane;                 // dot(plane, (P, 1)) is P's distance outside the face
};

// All that one polygon hides from the light. The far end is open.
struct Volume {
  Face cap;  // the polygon itself
  std::vector<Face> sides;
};
using Volumes = std::vector<Volume>;

// Draws the scene, casters included, with GL_LIGHT0's shadows.
void draw(const Casters& casters, const Draw& drawScene);

// Its steps, in order.

// GL_LIGHT0's position: w is 1 for a lamp, and 0 for the direction of the sun.
glm::vec4 lightInWorld();
Volumes shadowVolumes(const Casters& casters, const glm::vec4& light);
glm::vec3 eyeInWorld();
// The eye, moved a few thousandths if it lies on a volume's face.
glm::vec3 nudgedClear(const Volumes& volumes, glm::vec3 eye);
// Runs the passes with the camera moved to `eye`.
void seenFrom(const glm::vec3& eye, const Draw& passes);

// Pass 1: the scene's depth, and its colour as if all were in shadow.
void drawDimPass(const Draw& drawScene);
// Pass 2: the stencil starts at `countAtEye`, and each front face before the scene adds 1.
void countFrontFaces(int countAtEye, const Draw& drawFaces);
// Pass 3: each back face before the scene takes 1 away.
void countBackFaces(const Draw& drawFaces);
// Pass 4: the scene again, lit, where the count is 0.
void drawLitPass(const Draw& drawScene);

// For passes 2 and 3: the count at a point, and the faces to draw.
int countHolding(const Volumes& volumes, const glm::vec3& point);
void drawSides(const Volumes& volumes);
void drawCaps(const Volumes& volumes);

}  // namespace shadow_volumes
