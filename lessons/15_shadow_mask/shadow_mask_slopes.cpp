// Which way a pixel's surface faces. GL keeps no normals, and a program's are often wrong, but the
// depths of the pixels round it tell.
#include <algorithm>
#include <cmath>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

// Does the map hold this pixel's own surface, or something in front of it?
bool isInMap(const Frame& frame, const Map& map, int pixel) {
  const Place place = placeOfPixel(frame, map.plainLookup, pixel);
  const float* below = texelsRound(map, place);
  if (!below) return false;
  const float* above = below + map.width;
  return std::min({below[0], below[1], above[0], above[1]}) < place.depth + map.tolerance;
}

// How the depth changes from the pixel before this one, and on to the one after.
struct Steps {
  double before;
  double after;
};

// At the window's edge there is only one step, which then serves for both.
Steps stepsAt(const float* depth, int stride, bool hasBefore, bool hasAfter) {
  const double before = hasBefore ? depth[0] - depth[-stride] : 0;
  const double after = hasAfter ? depth[stride] - depth[0] : before;
  return {hasBefore ? before : after, after};
}

struct Neighbours {
  Steps across;
  Steps up;
};

Neighbours neighboursOf(const Frame& frame, int x, int y) {
  const int width = frame.area.width;
  const float* depth = &frame.base.depths[y * width + x];
  return {stepsAt(depth, 1, x > 0, x + 1 < width),
          stepsAt(depth, width, y > 0, y + 1 < frame.area.height)};
}

}  // namespace

// Of the steps to the two sides it takes the lesser, since the other may go over an edge.
glm::dvec2 slopeAt(const Frame& frame, int x, int y) {
  const auto lesser = [](const Steps& steps) {
    return std::abs(steps.before) < std::abs(steps.after) ? steps.before : steps.after;
  };
  const Neighbours neighbours = neighboursOf(frame, x, y);
  return {lesser(neighbours.across), lesser(neighbours.up)};
}

// A plane is a plane in the window's space too, and faces the light if that is on the eye's side of
// it. At an edge the steps to the two sides disagree, and the light gets the benefit of the doubt.
bool facesAway(const Frame& frame, const glm::dvec4& light, int pixel) {
  const auto mostRise = [](const Steps& steps, double way) {
    return std::max(way * steps.before, way * steps.after) + kDepthStep * std::abs(way);
  };
  const int x = pixel % frame.area.width;
  const int y = pixel / frame.area.width;
  const Neighbours neighbours = neighboursOf(frame, x, y);
  const double across = mostRise(neighbours.across, light.x - x * light.w);
  const double up = mostRise(neighbours.up, light.y - y * light.w);
  return light.z > frame.base.depths[pixel] * light.w + across + up;
}

// GL's lighting leaves a surface dark if it faces away from the light. A film must do so itself,
// but not to what casts nothing, such as a sky or a bulb.
void darkenFarSides(const Frame& frame, Light& light) {
  for (const Map& map : light.maps) {
    for (const Patch& patch : map.patches) {
      const Rectangle& pixels = patch.pixels;
      const int first = pixels.y * frame.area.width + pixels.x;
      const int middle = first + pixels.height / 2 * frame.area.width + pixels.width / 2;
      const bool facesLight = patch.isFlat && facesAway(frame, -light.inPixels, middle);
      if (facesLight) continue;
      for (int y = 0; y < pixels.height; ++y) {
        const int start = first + y * frame.area.width;
        for (int pixel = start; pixel < start + pixels.width; ++pixel) {
          if (light.visible[pixel] == 0 || !facesAway(frame, light.inPixels, pixel)) continue;
          if (isInMap(frame, map, pixel)) light.visible[pixel] = 0;
        }
      }
    }
  }
}

}  // namespace shadow_mask
