// What is drawn, in world space: a round temple on a tiled floor. It knows nothing of shadows.
#pragma once

#include <GL/glew.h>

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the light stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{8, 27};
  glm::vec2 light{-69, 45};
  float lensDegrees = 40;
};

struct Part {
  GLuint shape;  // a display list
  glm::mat4 placement;
  glm::vec3 colour;
  GLuint texture = 0;
};

void initScene();

// The temple, with a ring and a cube in it. All of them turn, and repeat as `phase` goes round.
std::vector<Part> castersAt(float phase);
// Those, and the floor.
std::vector<Part> sceneAt(float phase);

void drawPart(const Part& part);
void drawParts(const std::vector<Part>& parts);
