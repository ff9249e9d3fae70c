// What is drawn, in world space: a room and its furniture. It knows nothing of shadows.
#pragma once

#include <GL/glew.h>

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{28, 26};
  glm::vec2 light{0, 30};
  float eyeDistance = 12.5f;
};

struct Part {
  GLuint shape;  // a display list
  glm::mat4 placement;
  float radius;  // of a sphere round the placement's origin that holds the part
  glm::vec3 colour;
  GLuint texture = 0;
};

void initScene();

// The furniture, and a cube that comes back to where it was as `phase` goes round.
std::vector<Part> castersAt(float phase);
// Those, and the room's sides, which have nothing beyond them to shade.
std::vector<Part> sceneAt(float phase);

void drawParts(const std::vector<Part>& parts, const glm::vec3& tint = glm::vec3(1));
