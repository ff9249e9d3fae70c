#include "faster.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace faster {

glm::mat4 cropToSlice(const ShadowMap& map, const glm::mat4& sliceToClip) {
  constexpr float kSpareTexels = 2;  // for the filter, and for rounding
  const glm::mat4 sliceToMap = map.projection * map.view * glm::inverse(sliceToClip);
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (int bits = 0; bits < 8; ++bits) {
    const glm::vec3 corner = 2.f * glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 1.f;
    const glm::vec4 inMap = sliceToMap * glm::vec4(corner, 1);
    low = glm::min(low, glm::vec2(inMap) / inMap.w);
    high = glm::max(high, glm::vec2(inMap) / inMap.w);
  }
  const float halfSize = map.size / 2.f;
  low = glm::clamp(low, -1.f, 1.f) - kSpareTexels / halfSize;
  high = glm::clamp(high, -1.f, 1.f) + kSpareTexels / halfSize;

  const glm::ivec2 first = glm::floor(halfSize * (low + 1.f));
  const glm::ivec2 last = glm::ceil(halfSize * (high + 1.f));
  glEnable(GL_SCISSOR_TEST);
  glScissor(first.x, first.y, last.x - first.x, last.y - first.y);
  return glm::ortho(low.x, high.x, low.y, high.y, 1.f, -1.f) * map.projection * map.view;
}

}  // namespace faster
