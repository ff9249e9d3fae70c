// Shadow maps for a lamp among the casters: one of lesson 07's maps for each face of a cube.
//
// It needs what shadow_map.h does, and GL_CLIP_PLANE0 to GL_CLIP_PLANE3. All state is left as it
// was found.
#pragma once

#include <array>

#include "shadow_map.h"

// Four planes in world space, with unit normals that point in.
using Pyramid = std::array<glm::vec4, 4>;

struct Face {
  ShadowMap map;
  Pyramid pyramid{};  // the part of the world that the map serves
  bool hasCasters = true;
};

// A spread is a half-width, one unit from the lamp: exactly 1 for a cube's face. The pyramids
// overlap a little, so that they leave no crack, and each map sees a little more still.
struct PointShadowMap {
  std::array<Face, 6> faces;
  float pyramidSpread = 1.02f;
  float mapSpread = 1.03f;
};

// Once, when the window exists.
PointShadowMap makePointShadowMap(int size);

// Then these three, in each frame.

// The sphere holds all the casters. They must keep a 25th of its radius clear of the lamp.
void aimMaps(PointShadowMap& cube, const glm::vec3& lamp, const Sphere& casters);
// The casters' depth through each face.
void captureMaps(const PointShadowMap& cube, const Draw& drawCasters);
// Draws the whole scene, casters included, with its shadows, a face at a time.
void drawWithPointShadowMap(const PointShadowMap& cube, const Draw& drawScene);

// The parts of those, for whoever builds on them.

bool mayTouch(const Sphere& sphere, const Pyramid& pyramid);
void drawClippedTo(const Pyramid& pyramid, const Draw& draw);
void drawFace(const Face& face, const Draw& drawScene);
