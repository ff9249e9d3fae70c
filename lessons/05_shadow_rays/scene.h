// What there is to see, in world space: five balls on a floor, under coloured lamps.
#pragma once

#include <array>
#include <glm/glm.hpp>

#include "shadow_rays.h"

constexpr int kMostLights = 3;

// Where the eye and the first lamp stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{0, 32};
  glm::vec2 light{-45, 48};
  float eyeDistance = 11;
};

glm::vec3 direction(glm::vec2 degrees);

// Two balls move, and repeat as `phase` goes round. The lamps hang on one ring.
shadow_rays::Scene sceneAt(float phase, glm::vec2 firstLampDegrees, int lightCount);

// In the order of the scene's spheres.
inline constexpr std::array kBallNames = {"white ball", "yellow ball", "red ball", "blue ball",
                                          "green ball"};
