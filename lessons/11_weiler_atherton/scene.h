// What is drawn, in world space: a room and some solids. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>

#include "face.h"

// Where the eye and the first light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{8, 28};
  glm::vec2 light{-36, 36};
  float eyeDistance = 11;
};

// A floor, a wall, an arch, steps, a frame, a star, and three beams that each lie over the next.
// They touch, but none passes through another. All repeat as `phase` goes round.
weiler_atherton::Faces facesAt(double phase);

void initScene();

// The usual way, with no shadows.
void drawWithDepthBuffer(const weiler_atherton::Faces& faces);
