// Which way a pixel's surface faces. GL keeps no normals, and a program's are often wrong, but the
// depths of the pixels round it tell.
#include <algorithm>
#include <cmath>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

// Does the map hold this pixel's own surface, or something in front of it?
bool isInMap(const Frame& frame, const Map& map, int pixel) {
  const Place place = placeOfPixel(frame, map.lookup, pixel);
  const float* below = texelsRound(map, place);
  if (!below) return false;
  const float* above = below + map.width;
  return std::min({below[0], below[1], above[0], above[1]}) < place.depth + map.tolerance;
}

}  // namespace

// Of the steps to the two sides it takes the lesser, since the other may go over an edge.
glm::dvec2 slopeAt(const Frame& frame, int x, int y) {
  const float* depth = &frame.base.depths[y * frame.area.width + x];
  const auto slope = [depth](int stride, bool hasBefore, bool hasAfter) {
    const double before = hasBefore ? depth[0] - depth[-stride] : 1;
    const double after = hasAfter ? depth[stride] - depth[0] : 1;
    return std::abs(before) < std::abs(after) ? before : after;
  };
  return {slope(1, x > 0, x + 1 < frame.area.width),
          slope(frame.area.width, y > 0, y + 1 < frame.area.height)};
}

// A plane is a plane in the window's space too, and faces the light if that is on the eye's side of
// it. At an edge the steps to the two sides disagree, and the light gets the benefit of the doubt.
bool facesAway(const Frame& frame, const glm::dvec4& light, int pixel) {
  const int width = frame.area.width;
  const int x = pixel % width;
  const int y = pixel / width;
  const float* depth = &frame.base.depths[pixel];
  const auto mostRise = [depth](int stride, bool hasBefore, bool hasAfter, double way) {
    const double before = hasBefore ? way * (depth[0] - depth[-stride]) : -INFINITY;
    const double after = hasAfter ? way * (depth[stride] - depth[0]) : -INFINITY;
    return (before > after ? before : after) + kDepthStep * (way > 0 ? way : -way);
  };
  const double across = mostRise(1, x > 0, x + 1 < width, light.x - x * light.w);
  const double up = mostRise(width, y > 0, y + 1 < frame.area.height, light.y - y * light.w);
  return light.z > *depth * light.w + across + up;
}

// GL's lighting leaves a surface dark if it faces away from the light. A film must do so itself,
// but not to what casts nothing, such as a sky or a bulb.
void darkenFarSides(const Frame& frame, Light& light) {
  for (const Map& map : light.maps) {
    for (const Patch& patch : map.patches) {
      const Rectangle& pixels = patch.pixels;
      const int first = pixels.y * frame.area.width + pixels.x;
      const int middle = first + pixels.height / 2 * frame.area.width + pixels.width / 2;
      if (patch.isFlat && !facesAway(frame, light.inPixels, middle)) continue;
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
