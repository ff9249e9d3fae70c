#include "quality.h"

#include <GL/glew.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>

namespace {

constexpr int kSmallestMap = 64;
constexpr int kLargestMap = 4096;

struct Bias {
  float texels;
  const char* sentence;
};

constexpr Bias kBiases[] = {
    {0, "Bias off: lit surfaces shade themselves (acne)"},
    {0.25f, "A quarter of a texel of bias: steep slopes still shade themselves"},
    {1, "One texel of bias: just enough"},
    {5, "5 texels of bias: more than is needed"},
    {20, "20 texels of bias: light leaks where casters are thin"},
    {100, "100 texels of bias: shadows come loose from their casters"}};

// The most that the driver can both store and draw into.
int largestMapSize() {
  GLint texture = 0;
  GLint viewport[2] = {};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
  int size = kLargestMap;
  while (size > std::min({texture, viewport[0], viewport[1]})) size /= 2;
  return size;
}

}  // namespace

void Quality::applyTo(shadow_map::ShadowMap& map) const {
  map.size = mapSize_;
  map.isFiltered = isFiltered_;
  map.biasTexels = kBiases[biasStep_].texels;
}

void Quality::setMapSize(int size) {
  mapSize_ = std::clamp(size, kSmallestMap, largestMapSize());
  timing::say("The map has " + std::to_string(mapSize_) + " texels a side");
}

void Quality::setBiasStep(int step) {
  biasStep_ = std::clamp(step, 0, int(std::size(kBiases)) - 1);
  timing::say(kBiases[biasStep_].sentence);
}

void Quality::handleKey(unsigned char key) {
  if (key == '[') setMapSize(mapSize_ / 2);
  if (key == ']') setMapSize(mapSize_ * 2);
  if (key == '-') setBiasStep(biasStep_ - 1);
  if (key == '+') setBiasStep(biasStep_ + 1);
  if (key == 'f') {
    timing::toggle(isFiltered_, "Filtering on: four comparisons are averaged",
                   "Filtering off: the nearest texel decides");
  }
}

timing::Lines Quality::lines() const {
  std::ostringstream bias;
  bias << kBiases[biasStep_].texels;
  return {{"[ ]", "map size", std::to_string(mapSize_)},
          {"f", "filtering", timing::onOff(isFiltered_)},
          {"- +", "bias in texels", bias.str()}};
}
