// A shadow's edge can only come from a caster's outline, where the map's depth jumps. Most patches
// have no outline near them, and need not be asked pixel by pixel.
#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

constexpr int kCellSize = 16;  // texels

// For each cell of the map, the depth of the nearest outline in it, or 1.
struct Outlines {
  int columns;
  int rows;
  Depths inCell;
  float nearest;
};

Outlines findOutlines(const Map& map) {
  constexpr int kStep = 2;
  Outlines outlines{map.width / kCellSize + 1, map.height / kCellSize + 1, {}, 1};
  outlines.inCell.assign(size_t(outlines.columns) * outlines.rows, 1);
  const float jump = map.texelDepth;
  const int up = kStep * map.width;
  for (int t = kStep; t < map.height - kStep; t += kStep) {
    const float* row = &map.depths[t * map.width];
    float* cells = &outlines.inCell[t / kCellSize * outlines.columns];
    for (int s = kStep, end = map.width - kStep; s < end; s += kStep) {
      // On a plane, a texel is the mean of its neighbours. On an outline it stands in front.
      const float* texel = row + s;
      if (texel[-kStep] + texel[kStep] + texel[-up] + texel[up] - 4 * *texel < jump) continue;
      cells[s / kCellSize] = std::min(cells[s / kCellSize], *texel);
    }
  }
  outlines.nearest = *std::min_element(outlines.inCell.begin(), outlines.inCell.end());
  return outlines;
}

// A box in the map that holds all of a patch's points.
struct Footprint {
  Place low{INFINITY, INFINITY, 1};
  Place high{-INFINITY, -INFINITY, 0};
};

Footprint footprintOf(const Frame& frame, const Map& map, const Patch& patch) {
  Footprint box;
  for (int corner = 0; corner < 8; ++corner) {
    const int x = patch.pixels.x + (corner & 1 ? patch.pixels.width : 0);
    const int y = patch.pixels.y + (corner & 2 ? patch.pixels.height : 0);
    const float depth = frame.base.depths[patch.ends[corner / 4].pixel];
    const Place place = placeOf(glm::value_ptr(map.lookup), x, y, depth);
    box.low.s = std::min(box.low.s, place.s);
    box.low.t = std::min(box.low.t, place.t);
    box.high.s = std::max(box.high.s, place.s);
    box.high.t = std::max(box.high.t, place.t);
    box.high.depth = std::max(box.high.depth, place.depth);
  }
  return box;
}

// Among the outlines that lie over the box, or whose penumbras reach it.
float findLargestGap(const Outlines& outlines, const glm::vec2& blur, const Footprint& box) {
  constexpr float kMargin = 3;  // texels
  const auto cell = [](float texel, int count) {
    return int(std::clamp(texel / kCellSize, 0.f, count - 1.f));
  };
  const auto [low, high] = box;
  const glm::vec2 reach = (high.depth - outlines.nearest) * blur + kMargin;
  const int left = cell(low.s - reach.s, outlines.columns);
  const int right = cell(high.s + reach.s, outlines.columns);
  const int bottom = cell(low.t - reach.t, outlines.rows);
  const int top = cell(high.t + reach.t, outlines.rows);

  float largest = 0;
  for (int row = bottom; row <= top; ++row) {
    const float* cells = &outlines.inCell[row * outlines.columns];
    for (int column = left; column <= right; ++column) {
      const float gap = high.depth - cells[column];
      if (gap <= largest) continue;
      const float apartS = std::max(column * kCellSize - high.s, low.s - (column + 1) * kCellSize);
      const float apartT = std::max(row * kCellSize - high.t, low.t - (row + 1) * kCellSize);
      if (apartS < gap * blur.s + kMargin && apartT < gap * blur.t + kMargin) largest = gap;
    }
  }
  return largest;
}

}  // namespace

void findLargestGaps(const Frame& frame, Map& map) {
  const Outlines outlines = findOutlines(map);
  for (Patch& patch : map.patches) {
    patch.largestGap = findLargestGap(outlines, map.blur, footprintOf(frame, map, patch));
  }
}

}  // namespace shadow_mask
