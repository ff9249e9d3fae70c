// What is opaque, in world space: a chapel and a walking monk. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{-15, 15};
  glm::vec2 light{23, 34};
  float eyeDistance = 8.5f;
};

void initScene();
void shine(const glm::vec4& light);  // sets GL_LIGHT0
void drawOpaque(float phase);

// These shine by themselves, so they are no part of the passes.
void drawSky(const glm::vec3& colour);
std::vector<glm::vec3> candleFlames();
