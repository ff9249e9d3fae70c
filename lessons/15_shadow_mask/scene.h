// What is drawn, in world space: a room at dusk, and its lights. It knows nothing of shadows.
#pragma once

#include <glm/glm.hpp>
#include <vector>

// Where the eye and the lamp stand. A direction is (azimuth, elevation), in degrees.
struct Pose {
  glm::vec2 eye{-10, 19};
  glm::vec2 light{-48, 32};
  float lensDegrees = 50;
};

struct Light {
  glm::vec4 position;  // w is 1 for a lamp, and 0 for the direction of the sun
  glm::vec3 colour;
  float fading;  // the quadratic attenuation
};

Light lampAt(const glm::vec3& position);
Light sun();
Light floorLamp();

// The first goes in GL_LIGHT0, and so on. The rest of the three are off.
void placeLights(const std::vector<Light>& lights);

void initScene();

// The walls and the furniture, and a mobile that turns once as `phase` goes round.
void drawRoom(float phase);
// What is seen through the window.
void drawSky();
// The table's top. It is blended, so it comes last.
void drawGlass(bool writesDepth = false);
