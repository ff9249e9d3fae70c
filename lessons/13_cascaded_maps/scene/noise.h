// Numbers that look random, and are the same on every run and every machine.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>

// From 0 to 1.
inline float scramble(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return float((bits ^ bits >> 16) >> 8) / (1 << 24);
}

// Smooth bumps from 0 to 1, about a unit across. They repeat after `period`, a power of two.
inline float noise(glm::vec2 place, int period = 256) {
  const glm::ivec2 cell = glm::floor(place);
  const glm::vec2 share = glm::smoothstep(0.f, 1.f, glm::fract(place));
  const auto at = [&](int right, int up) {
    const glm::ivec2 corner = (cell + glm::ivec2(right, up)) & (period - 1);
    return scramble(1 + corner.x + period * corner.y);
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x),
                  share.y);
}

// Compilers differ on the order of a call's arguments, so roll once in a statement.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : count_(seed << 12) {}

  float roll(float low = 0, float high = 1) { return glm::mix(low, high, scramble(++count_)); }

  glm::vec3 direction() {
    const float height = roll(-1, 1);
    const float angle = glm::radians(roll(0, 360));
    const float level = glm::sqrt(1 - height * height);
    return {level * glm::cos(angle), height, level * glm::sin(angle)};
  }

 private:
  std::uint32_t count_;
};
