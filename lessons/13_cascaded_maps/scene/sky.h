// The backdrop: the sky, the sun, clouds and far mountains. It neither casts nor receives.
#pragma once

#include <glm/glm.hpp>

// The colour of the fog, and of the sky at the horizon.
inline const glm::vec3 kHaze(0.95f, 0.8f, 0.68f);

// 1 by day. It falls to 0 as the sun sinks to the horizon.
float sunshine(const glm::vec3& towardsSun);

// What the colours of the sky and the haze are multiplied by: white by day, and then dusky.
glm::vec3 skyTint(const glm::vec3& towardsSun);

void initSky();

// Fills the pixels that nothing has been drawn on. The modelview matrix holds the camera.
void drawSky(const glm::vec3& towardsSun);
