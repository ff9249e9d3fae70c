// Curved and flat surfaces, with the chapel's ambient light worked out at each vertex.
#pragma once

#include <GL/glew.h>

#include <functional>
#include <glm/glm.hpp>
#include <vector>

#include "paint.h"

GLuint makeTexture(const Picture& picture, GLint wrap);

struct Material {
  glm::vec3 colour;
  GLuint texture = 0;
};

// The point for each (u, v) from 0 to 1. Seen from the front, u goes right and v goes up.
using Surface = std::function<glm::vec3(float u, float v)>;
// The point for each u from 0 to 1.
using Curve = std::function<glm::vec3(float u)>;
// A radius and a height, from the bottom up.
using Outline = std::vector<glm::vec2>;

// These leave the texture enabled or not, as their material has it.
void drawSurface(const Material& material, glm::ivec2 cells, const Surface& surface);
void drawRectangle(const Material& material, glm::vec3 corner, glm::vec3 across, glm::vec3 up);
void drawBox(const Material& material, glm::vec3 low, glm::vec3 high);
void drawBall(const Material& material, glm::vec3 centre, float radius);
// The curve lies in a plane that faces along z.
void drawTube(const Material& material, float radius, int pieces, const Curve& curve);
// The outline, turned about the upright through `base`.
void drawTurned(const Material& material, glm::vec3 base, int sides, const Outline& outline);

// The point of the level unit circle, `turns` of the way round from z towards x.
glm::vec3 roundAbout(float turns);
