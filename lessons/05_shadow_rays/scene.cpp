#include "scene.h"

#include <vector>

using namespace shadow_rays;

namespace {

constexpr float kGloss = 0.9f;
constexpr float kLampDistance = 5.5f;
constexpr float kLampSpacingDegrees = 78;
const std::array<glm::vec3, kMostLights> kLampColours = {
    {{0.75f, 0.30f, 0.14f}, {0.20f, 0.52f, 0.20f}, {0.14f, 0.24f, 0.70f}}};
const glm::vec3 kAmbient(0.18f, 0.19f, 0.24f);
const glm::vec3 kBackground(0.13f, 0.15f, 0.2f);
const Floor kFloor{7, {0.86f, 0.84f, 0.80f}, {0.76f, 0.74f, 0.70f}};

Spheres ballsAt(float phase) {
  const glm::vec3 orbit(1.9f * glm::cos(phase), 2.1f, 1.9f * glm::sin(phase));
  const float bounce = 0.5f + 0.9f * glm::abs(glm::sin(3 * phase));
  return {{{0, 1.2f, 0}, 1.2f, {0.88f, 0.86f, 0.82f}, kGloss},
          {orbit, 0.42f, {0.95f, 0.72f, 0.2f}, kGloss},
          {{-2.6f, 0.75f, 1}, 0.75f, {0.85f, 0.36f, 0.25f}, kGloss},
          {{2.7f, bounce, 1.5f}, 0.5f, {0.25f, 0.55f, 0.85f}, kGloss},
          {{-0.3f, 0.45f, 2.9f}, 0.45f, {0.3f, 0.68f, 0.48f}, kGloss}};
}

std::vector<Light> placeLamps(glm::vec2 degrees, int count) {
  std::vector<Light> lamps;
  for (int i = 0; i < count; ++i) {
    lamps.push_back({kLampDistance * direction(degrees), kLampColours[i]});
    degrees.x += kLampSpacingDegrees;
  }
  return lamps;
}

}  // namespace

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

Scene sceneAt(float phase, glm::vec2 firstLampDegrees, int lightCount) {
  return {ballsAt(phase), kFloor, placeLamps(firstLampDegrees, lightCount), kAmbient, kBackground};
}
