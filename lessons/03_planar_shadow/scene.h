// What is drawn, in world space: a floor, a wall and four casters. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{8, 28};
  glm::vec2 light{-36, 36};
  float eyeDistance = 11;
};

// The rectangle corner + s * across + t * along, for s and t from 0 to 1.
struct Receiver {
  glm::vec3 corner;
  glm::vec3 across;
  glm::vec3 along;
  glm::vec3 colour;
  bool isTiled;
};

inline const std::vector<Receiver> kReceivers = {
    {{-6, 0, -3}, {12, 0, 0}, {0, 5, 0}, {0.80f, 0.74f, 0.68f}, false},
    {{-6, 0, 5}, {12, 0, 0}, {0, 0, -8}, {1, 1, 1}, true},
};

glm::vec4 planeOf(const Receiver& receiver);

struct Box {
  glm::mat4 placement;  // of a cube with sides of 1
  glm::vec3 colour;
};

// An arch, a tumbling cube and a half-sunken post. All repeat as `phase` goes round.
std::vector<Box> boxesAt(float phase);

void initScene();
void drawCasters(float phase);  // the boxes, and a ring
void drawReceiver(const Receiver& receiver, const glm::vec4& light);
