// What is drawn, in world space: a valley with woods, fences, villages and a windmill, in haze. It
// knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the sun stand. A direction is (azimuth, elevation), in degrees. The eye's is
// the one that it looks from, and its azimuth counts from the road's.
struct Pose {
  glm::vec2 eye{8, 6};
  glm::vec2 light{157, 21};
  float eyeHeight = 6;
  float setOut = 0;  // the clock's phase when the walk was at its start
};

glm::vec3 direction(glm::vec2 degrees);

// The walk goes once round the road as `phase` goes round.
glm::mat4 viewOnWalk(const Pose& pose, float phase);

// No part of the landscape is farther than this from the origin.
constexpr float kSceneRadius = 145;

// The corners of boxes that together hold all of it.
const std::vector<glm::vec3>& outline();

void initScene();
void placeSun(const glm::vec3& towardsSun);

// Leaves out some of what lies outside the clip volume of `worldToClip`.
void drawLandscape(float phase, const glm::mat4& worldToClip);
