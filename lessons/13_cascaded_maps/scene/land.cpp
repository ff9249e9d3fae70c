#include "land.h"

#include <vector>

#include "noise.h"

namespace {

constexpr int kSectors = 144;
constexpr float kLandRadius = 140;

// The ground is made of rings that follow the road, and are closest together beside it.
const std::vector<float> kRings = {-60,  -54,   -48,   -42,   -36,   -30,   -24, -19,  -14,
                                   -10,  -6.5f, -3.6f, -2.2f, -1.8f, -0.5f, 0,   0.5f, 1.8f,
                                   2.2f, 3.6f,  6.5f,  10,    14,    19,    25,  32,   39,
                                   46,   53,    60,    67,    74,    80};
constexpr float kRoadRadius = 60;

float bump(float x) { return glm::exp(-x * x); }

float heightAt(glm::vec2 place, float offset) {
  const float radius = glm::length(place);
  const float swell = 5 * noise(place / 45.f + 3.f);
  const float knolls = 5 * noise(place / 19.f) - 2.5f;
  const float middleHill = 7 * bump(radius / 22);
  const float outerHills = (3 + 18 * noise(place / 42.f + 9.f)) * bump((radius - 114) / 28);
  // The edge is the lowest ground, so the sun never comes in underneath.
  const float edge = -14 * glm::smoothstep(120.f, kLandRadius, radius);
  return swell + glm::smoothstep(3.f, 28.f, glm::abs(offset)) * (knolls + middleHill + outerHills) +
         edge;
}

glm::vec3 colourAt(const glm::vec3& point, float offset) {
  const glm::vec3 grass(0.43f, 0.52f, 0.25f);
  const glm::vec3 stubble(0.72f, 0.6f, 0.3f);
  const glm::vec3 fallenLeaves(0.62f, 0.42f, 0.22f);
  const glm::vec3 dust(0.78f, 0.68f, 0.58f);
  const glm::vec2 place(point.x, point.z);
  const float ripeness = 0.75f * noise(place / 21.f + 40.f) + 0.25f * noise(place / 4.f);
  glm::vec3 colour = glm::mix(grass, stubble, glm::smoothstep(0.35f, 0.7f, ripeness));
  colour = glm::mix(colour, fallenLeaves, 0.5f * woodiness(point));
  if (offset == 0) return glm::mix(colour, dust, noise(place / 2.f));
  return glm::abs(offset) < 2 ? dust : colour;
}

Vertex vertexAt(int sector, float offset) {
  constexpr float kTextureSize = 9;
  const float degrees = 360.f * sector / kSectors;
  const glm::vec3 straight = groundAt(degrees, offset);
  const float ragged = 0.35f * noise(glm::vec2(straight.x, straight.z)) - 0.175f;
  const glm::vec3 point = groundAt(degrees, offset + ragged);
  const glm::vec3 along = groundAt(degrees + 1, offset + 1) - groundAt(degrees - 1, offset + 1);
  const glm::vec3 across = groundAt(degrees, offset + 1) - groundAt(degrees, offset - 1);
  const glm::vec3 normal = glm::normalize(glm::cross(across, along));
  const glm::vec3 gentler = glm::mix(normal, glm::vec3(0, 1, 0), 0.35f);  // or slopes burn out
  return {point, gentler, colourAt(point, offset), glm::vec2(point.x, point.z) / kTextureSize};
}

}  // namespace

glm::vec3 groundAt(float degrees, float offset) {
  const float angle = glm::radians(degrees);
  const float bends = 4 * glm::sin(3 * angle) + 2 * glm::sin(5 * angle + 1);
  const float nearRoad = 1 - glm::smoothstep(0.f, kRoadRadius, glm::abs(offset));
  const float radius = kRoadRadius + offset + nearRoad * bends;
  const glm::vec2 place = radius * glm::vec2(glm::sin(angle), glm::cos(angle));
  return {place.x, heightAt(place, offset), place.y};
}

glm::vec3 roadAhead(float degrees) {
  const glm::vec3 step = groundAt(degrees + 1, 0) - groundAt(degrees - 1, 0);
  return glm::normalize(glm::vec3(step.x, 0, step.z));
}

float woodiness(const glm::vec3& point) {
  return glm::smoothstep(0.5f, 0.68f, noise(glm::vec2(point.x, point.z) / 24.f + 17.f));
}

void addGround(Patches& ground) {
  std::vector<std::vector<Vertex>> spokes(kSectors);
  for (int sector = 0; sector < kSectors; ++sector) {
    for (const float offset : kRings) spokes[sector].push_back(vertexAt(sector, offset));
  }
  for (int sector = 0; sector < kSectors; ++sector) {
    const std::vector<Vertex>& here = spokes[sector];
    const std::vector<Vertex>& next = spokes[(sector + 1) % kSectors];
    for (size_t ring = 1; ring < kRings.size(); ++ring) {
      ground.addQuad({here[ring - 1], here[ring], next[ring], next[ring - 1]});
    }
  }
}
