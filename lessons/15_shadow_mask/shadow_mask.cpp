// I = ambient + the sum, over the lights, of S (diffuse + specular). GL draws the terms, as whole
// pictures. This file works out each S, and adds them up.
#include "shadow_mask.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {

void draw(Mask& mask, const Draw& drawScene, const Draw& drawCasters) {
  drawLitAndThen(mask, drawScene, [&](Frame& frame) {
    findLights(frame);
    drawBase(frame, drawScene);
    for (Light* light : frame.casting) {
      drawAlone(frame, *light, drawScene);
      captureMaps(mask, *light, drawCasters);
      startNextAlone(frame, *light, drawScene);  // only so that GL need not wait
      findVisibility(mask, *light, drawCasters);
    }
    checkLighting(frame);
    combine(frame);
  });
}

void darken(Mask& mask, const Position& light, const Draw& drawScene, const Draw& drawCasters) {
  drawLitAndThen(mask, drawScene, [&](Frame& frame) {
    takeLight(frame, light);
    makeBaseWithFilm(frame, mask.darkness, drawScene);
    captureMaps(mask, *frame.casting[0], drawCasters);
    findVisibility(mask, *frame.casting[0], drawCasters);
    darkenFarSides(frame, *frame.casting[0]);
    combine(frame);
  });
}

void draw(Mask& mask, const Draw& drawScene) { draw(mask, drawScene, drawScene); }

void darken(Mask& mask, const Position& light, const Draw& drawScene) {
  darken(mask, light, drawScene, drawScene);
}

namespace {

// S for a point at (s, t) and depth r, from the four texels round it.
float compareWithTexels(const Map& map, const Place& place) {
  const float* below = texelsRound(map, place);
  if (!below) return 1;
  const float* above = below + map.width;
  const auto [s, t, r] = place;
  const Blend blend{s - int(s), t - int(t)};

  // On a slope, the blend of the texels is the point's own depth.
  if (blend(below[0], below[1], above[0], above[1]) >= r) return 1;
  if (below[0] < r && below[1] < r && above[0] < r && above[1] < r) return 0;

  // At a shadow's edge each has its say, and half is enough: a shadow that was too wide would peep
  // out from behind its caster.
  const float own = r - map.tolerance;
  const float share = blend(below[0] > own, below[1] > own, above[0] > own, above[1] > own);
  return share > 0.5f ? 1 : 2 * share;
}

// The heart of it: each pixel is mapped back to the world, and on into the light's z-buffer. If
// that holds something nearer to the light, the pixel is in shadow.
void compareWithMap(const Frame& frame, const Map& map, const Rectangle pixels, Light& light) {
  const double* lookup = glm::value_ptr(map.lookup);
  for (int y = pixels.y; y < pixels.y + pixels.height; ++y) {
    const float* depths = &frame.base.depths[y * frame.area.width];
    std::uint8_t* visible = &light.visible[y * frame.area.width];
    for (int x = pixels.x; x < pixels.x + pixels.width; ++x) {
      if (depths[x] == 1) continue;  // Nothing was drawn here.
      visible[x] = toByte(compareWithTexels(map, placeOf(lookup, x, y, depths[x])));
    }
  }
}

void askMaps(const Frame& frame, Light& light) {
  light.visible.assign(frame.lit.size(), kLit);
  for (const Map& map : light.maps) {
    for (const Patch& patch : map.patches) {
      if (!answerAtOnce(frame, map, patch, light)) compareWithMap(frame, map, patch.pixels, light);
    }
  }
}

// base + the sum of S (alone - base), in each channel. GL's colours stop at white, so the sum could
// come out brighter than the program's own pixel, which is therefore the limit.
Colour shade(const Frame& frame, int pixel) {
  const std::uint8_t* base = channelsOf(frame.base.colours[pixel]);
  const std::uint8_t* lit = channelsOf(frame.lit[pixel]);
  int added[3] = {};
  for (const Light* light : frame.casting) {
    const std::uint8_t* alone = channelsOf(light->alone[pixel]);
    const int visible = light->visible[pixel];
    for (int i = 0; i < 3; ++i) added[i] += visible * (alone[i] - base[i]);
  }
  Colour colour = ~kRgb;  // opaque
  for (int i = 0; i < 3; ++i) {
    const int sum = base[i] + (added[i] > 0 ? added[i] + kLit / 2 : 0) / kLit;
    colour |= (sum < lit[i] ? sum : lit[i]) << 8 * i;
  }
  return colour;
}

bool hasLostLight(const Frame& frame, int pixel) {
  for (const Light* light : frame.casting) {
    if (light->visible[pixel] != kLit && receives(frame, *light, pixel)) return true;
  }
  return false;
}

}  // namespace

// Works out one light's S for each pixel.
void findVisibility(const Mask& mask, Light& light, const Draw& drawCasters) {
  Frame& frame = *mask.frame;
  light.inPixels = glm::inverse(frame.pixelToEye) * light.position;
  askMaps(frame, light);
  if (light.maps.empty()) return;
  const bool isInDoubt = !light.hasReachedSomething || !reachesSomething(frame, light);
  if (isInDoubt && findBulb(frame, light, drawCasters)) {
    captureMaps(mask, light, drawCasters);
    askMaps(frame, light);
  }
  if (!checkReach(frame, light)) {
    light.visible.assign(frame.lit.size(), kLit);
    light.maps.clear();
  } else if (mask.lightSize > 0) {
    for (const Map& map : light.maps) softenEdges(frame, map, light);
  }
}

// Only pixels that have lost some light are written, so all that is lit stays exactly as it was.
void combine(Frame& frame) {
  frame.shadowed.assign(frame.lit.size(), 0);
  glm::ivec2 low(frame.area.width, frame.area.height);
  glm::ivec2 high(0);
  for (int y = 0; y < frame.area.height; ++y) {
    for (int x = 0; x < frame.area.width; x += kPatchSize) {
      const int length = std::min(kPatchSize, frame.area.width - x);
      const int first = y * frame.area.width + x;
      if (areAllLit(frame, first, length)) continue;
      for (int pixel = first; pixel < first + length; ++pixel) {
        if (hasLostLight(frame, pixel)) frame.shadowed[pixel] = shade(frame, pixel);
      }
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + length, y + 1});
    }
  }
  if (high.x == 0) return;
  loadState(frame.after);
  writeColours(frame.area, {low.x, low.y, high.x - low.x, high.y - low.y}, frame.shadowed);
}

}  // namespace shadow_mask
