// What is drawn, in world space: the polygons of closed solids. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "paint.h"
#include "polygon.h"

// Where the eye and the lamp stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{8, 28};
  glm::vec2 light{-42, 42};
  float eyeDistance = 11;
};

inline const span_line::Palette kPalette = {
    {0.36f, 0.39f, 0.48f}, {0.92f, 0.85f, 0.70f}, {0.13f, 0.15f, 0.2f}};

constexpr int kFewestPolygons = 112;

// A tiled floor, a wall, an arch, stairs, a half-sunken post, a star and a cube. A swarm of further
// cubes brings the polygons up to `count`. All repeat as `phase` goes round.
span_line::Polygons sceneAt(double phase, int count);

// Adds the solid that `section` sweeps out from z = -halfDepth to +halfDepth. The section runs
// counter-clockwise round the origin. `placement` only turns and moves.
void addPrism(span_line::Polygons& scene, const std::vector<glm::dvec2>& section, double halfDepth,
              const glm::dmat4& placement, const glm::vec3& colour);

void initScene();

// The usual way, with no shadows.
void drawWithDepthBuffer(const span_line::Polygons& scene, const glm::dvec3& light);
