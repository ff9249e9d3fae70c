#include "monk.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/spline.hpp>

#include "shapes.h"

namespace {

const Material kWool{{0.62f, 0.6f, 0.56f}};
const Material kDark{{0.12f, 0.08f, 0.07f}};
const Material kBrass{{0.58f, 0.42f, 0.15f}};

constexpr int kStridesPerLap = 12;

// Rings from the bottom up, as (x, y, z, radius). He faces along z.
using Rings = std::vector<glm::vec4>;

// A smooth skin over the rings, with folds that are deepest at the bottom.
void drawCloth(const Material& material, const glm::mat4& place, int sides, float folds,
               const Rings& rings) {
  const int last = int(rings.size()) - 1;
  const auto ring = [&](int i) { return rings[glm::clamp(i, 0, last)]; };
  drawSurface(material, {sides, 2 * last}, [&](float u, float v) {
    const int i = int(v * last);
    const glm::vec4 at =
        glm::catmullRom(ring(i - 1), ring(i), ring(i + 1), ring(i + 2), v * last - i);
    const float radius = at.w * (1 + folds * (1 - v) * roundAbout(7 * u).x);
    return glm::vec3(place * glm::vec4(glm::vec3(at) + radius * roundAbout(u), 1));
  });
}

glm::mat4 placeAt(float phase) {
  const float angle = phase - 1.75f;
  const glm::vec2 radii(0.9f, 1.3f);
  const float bob = 0.012f * (1 + std::sin(2 * kStridesPerLap * phase));
  const glm::vec3 feet(1.55f + radii.x * std::sin(angle), bob, -0.9f + radii.y * std::cos(angle));
  const float heading = std::atan2(radii.x * std::cos(angle), -radii.y * std::sin(angle));
  return glm::rotate(glm::translate(glm::mat4(1), feet), heading, glm::vec3(0, 1, 0));
}

void drawCenser(const glm::mat4& hand, float swing) {
  const glm::mat4 hung = glm::rotate(hand, 0.6f * swing, glm::vec3(0, 0, 1));
  drawCloth(kBrass, hung, 4, 0, {{0, -0.5f, 0, 0.008f}, {0, 0, 0, 0.008f}});
  drawCloth(kBrass, hung, 8, 0, {{0, -0.66f, 0, 0}, {0, -0.6f, 0, 0.09f}, {0, -0.46f, 0, 0}});
}

}  // namespace

void drawMonk(float phase) {
  const glm::mat4 place = placeAt(phase);
  const float stride = std::sin(kStridesPerLap * phase);
  const Rings habit = {{0.03f * stride, 0, -0.04f, 0.36f},
                       {0.01f * stride, 0.5f, 0, 0.28f},
                       {0, 1.05f, 0, 0.21f},
                       {0, 1.45f, 0.02f, 0.19f}};
  const Rings cape = {{0, 1.2f, 0, 0.31f}, {0, 1.44f, 0.01f, 0.25f}, {0, 1.57f, 0.03f, 0.08f}};
  const Rings hood = {{0, 1.5f, 0.03f, 0.11f},
                      {0, 1.66f, 0.04f, 0.15f},
                      {0, 1.8f, 0.02f, 0.115f},
                      {0, 1.89f, -0.08f, 0}};
  const Rings face = {{0, 1.55f, 0.13f, 0}, {0, 1.65f, 0.125f, 0.09f}, {0, 1.78f, 0.12f, 0}};
  drawCloth(kWool, place, 28, 0.1f, habit);
  drawCloth(kWool, place, 14, 0, cape);
  drawCloth(kWool, place, 12, 0, hood);
  drawCloth(kDark, place, 8, 0, face);
  for (const float side : {-1.f, 1.f}) {
    const Rings sleeve = {{0.02f * side, 0.95f, 0.36f, 0},
                          {0.08f * side, 1, 0.3f, 0.11f},
                          {0.22f * side, 1.1f, 0.08f, 0.1f},
                          {0.18f * side, 1.38f, 0, 0.07f}};
    drawCloth(kWool, place, 8, 0, sleeve);
  }
  drawCenser(glm::translate(place, glm::vec3(0, 1, 0.42f)), stride);
}
