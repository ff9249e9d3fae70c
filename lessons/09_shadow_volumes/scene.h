// What is drawn, in world space: a floor and five casters. It knows nothing of shadows.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

// Where the eye and the lamp stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{9, 30};
  glm::vec2 light{-42, 54};
  float eyeDistance = 11.5f;
  bool isBehindCube = false;  // Then the eye leaves its orbit, and only turns and zooms.
};

// Its corners go counter-clockwise, seen from where its normal points.
struct Quad {
  std::array<glm::vec3, 4> corners;
  glm::vec3 normal;
  glm::vec3 colour;
  const char* name;      // of what it belongs to
  bool isSheet = false;  // It bounds no solid.
};
using Quads = std::vector<Quad>;

// The floating cube turns about its centre, and no part of it is farther from there than this.
inline const glm::vec3 kCubeCentre(-1.5f, 1.6f, 2.7f);
constexpr float kCubeRadius = 0.7f;

// An arch, a flight of steps, a cube, a ring of 3 * ringSides * ringSides quads, and a panel that
// is a single quad. All repeat as `phase` goes round.
Quads quadsAt(float phase, int ringSides);

void initScene();
void drawScene(const Quads& quads);  // the quads, and the floor
