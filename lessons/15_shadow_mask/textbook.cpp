#include "textbook.h"

#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "shadow_mask_gl.h"

namespace textbook {
namespace {

constexpr int kSamples = 25;

// Points spread evenly over a ball of width 1, which looks like a disc from every side.
glm::vec3 pointOnBall(int sample) {
  constexpr float kGoldenAngle = 2.399963f;
  const float y = 1 - 2 * (sample + 0.5f) / kSamples;
  const float level = std::sqrt(1 - y * y);
  const float angle = kGoldenAngle * sample;
  return 0.5f * glm::vec3(level * std::cos(angle), y, level * std::sin(angle));
}

// The sun's size is an angle.
std::vector<Light> shifted(std::vector<Light> lights, const glm::vec3& offset) {
  for (Light& light : lights) {
    const bool isSun = light.position.w == 0;
    const float scale = isSun ? glm::radians(glm::length(light.position)) : 1;
    light.position += glm::vec4(scale * offset, 0);
  }
  return lights;
}

}  // namespace

// The sums are kept in memory, since not every driver has an accumulation buffer.
void draw(shadow_mask::Mask& mask, const std::vector<Light>& lights,
          const shadow_mask::Draw& drawScene, const shadow_mask::Draw& drawCasters) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  const shadow_mask::Rectangle window{0, 0, viewport[2], viewport[3]};
  const float lightSize = std::exchange(mask.lightSize, 0.f);

  shadow_mask::Colours colours;
  std::vector<glm::vec3> sums(size_t(window.width) * window.height);
  for (int sample = 0; sample < kSamples; ++sample) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    placeLights(shifted(lights, lightSize * pointOnBall(sample)));
    shadow_mask::draw(mask, drawScene, drawCasters);
    shadow_mask::readColours(window, colours);
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += glm::vec3(glm::unpackUnorm4x8(colours[i]));
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    colours[i] = glm::packUnorm4x8(glm::vec4(sums[i] / float(kSamples), 1));
  }
  shadow_mask::writeColours(window, window, colours);
  mask.lightSize = lightSize;
}

}  // namespace textbook
