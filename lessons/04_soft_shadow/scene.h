// What is drawn, in world space: a floor and four casters. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>

// Where the eye and the light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{-28, 32};
  glm::vec2 light{78, 45};
  float eyeDistance = 11;
  float panelSide = 1;
};

constexpr float kFloorSide = 12;  // The floor is a square round the origin, in the plane y = 0.

void initScene();

// A table, a tumbling cube, a ring and a half-sunken post. Each is a closed surface, and all repeat
// as `phase` goes round.
void drawCasters(float phase);
void drawFloor();
