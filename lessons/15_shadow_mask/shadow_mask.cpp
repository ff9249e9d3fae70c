// I = ambient + the sum, over the lights, of S (diffuse + specular). GL draws the terms, as whole
// pictures. This file works out each S, and adds them up.
#include "shadow_mask.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

// The heart of it: each pixel is mapped back to the world, and on into the light's z-buffer. One
// matrix does both. It is spelt out in plain numbers, which are quick even with no optimiser.
void compareWithMap(const Frame& frame, const Map& map, const Rectangle& patch, Light& light) {
  const double* m = glm::value_ptr(map.lookup);
  const float* texels = map.depths.data();
  const int width = map.width;
  const double lastS = map.width - 1;
  const double lastT = map.height - 1;
  for (int y = patch.y; y < patch.y + patch.height; ++y) {
    const float* depths = frame.base.depths.data() + y * frame.area.width;
    std::uint8_t* visible = light.visible.data() + y * frame.area.width;
    const double row[] = {m[4] * y + m[12], m[5] * y + m[13], m[6] * y + m[14], m[7] * y + m[15]};
    for (int x = patch.x, end = x + patch.width; x < end; ++x) {
      const double z = depths[x];
      const double overQ = 1 / (m[3] * x + m[11] * z + row[3]);
      const double s = (m[0] * x + m[8] * z + row[0]) * overQ;
      const double t = (m[1] * x + m[9] * z + row[1]) * overQ;
      const double r = (m[2] * x + m[10] * z + row[2]) * overQ;
      if (!(overQ > 0 && s >= 0 && t >= 0 && s < lastS && t < lastT)) continue;

      // However a surface slopes, one of the four texels round a point is as far as the point.
      const float* texel = texels + int(t) * width + int(s);
      if (texel[0] < r && texel[1] < r && texel[width] < r && texel[width + 1] < r) visible[x] = 0;
    }
  }
}

void askMaps(const Mask& mask, Light& light, const Draw& drawCasters) {
  Frame& frame = *mask.frame;
  light.visible.assign(frame.lit.size(), kLit);
  fitMaps(mask, light);
  for (Map& map : light.maps) {
    captureMap(frame, light, map, drawCasters);
    for (const Patch& patch : map.patches) compareWithMap(frame, map, patch.pixels, light);
  }
}

// Works out one light's S for each pixel.
void findVisibility(const Mask& mask, Light& light, const std::string& name,
                    const Draw& drawCasters) {
  Frame& frame = *mask.frame;
  light.hasShone = light.hasShone || shines(frame, light);
  if (light.hasShone) askMaps(mask, light, drawCasters);
  if (!light.hasShone || light.maps.empty()) return light.visible.assign(frame.lit.size(), kLit);
  const bool isInDoubt = !light.hasReachedSomething || !reachesSomething(frame, light);
  if (isInDoubt && findBulb(frame, light, drawCasters)) askMaps(mask, light, drawCasters);

  // A light that was seen to work may be hidden for a while. One that never was is shut in or out.
  light.hasReachedSomething = light.hasReachedSomething || reachesSomething(frame, light);
  if (!light.hasReachedSomething) {
    sayLightReachesNothing(frame, name);
    light.visible.assign(frame.lit.size(), kLit);
  } else if (mask.lightSize > 0) {
    for (const Map& map : light.maps) softenEdges(frame, map, light);
  }
}

struct Term {
  const std::uint32_t* alone;
  const std::uint8_t* visible;
};

// base + the sum of S (alone - base), in each channel. GL's colours stop at white, so the sum could
// come out brighter than the program's own pixel, which is therefore the limit.
std::uint32_t shade(std::uint32_t lit, std::uint32_t base, const Term* terms, int count,
                    int pixel) {
  std::uint32_t colour = ~kRgb;
  for (int shift = 0; shift < 24; shift += 8) {
    const int ambient = int(base >> shift & 255);
    const int limit = int(lit >> shift & 255);
    int added = 0;
    for (const Term* term = terms; term < terms + count; ++term) {
      added += term->visible[pixel] * (int(term->alone[pixel] >> shift & 255) - ambient);
    }
    const int sum = added > 0 ? ambient + (added + kLit / 2) / kLit : ambient;
    colour |= (sum < limit ? sum : limit) << shift;
  }
  return colour;
}

// Only pixels that have lost some light are written, so all that is lit stays exactly as it was.
void combine(Frame& frame) {
  std::vector<Term> terms;
  for (const int i : frame.casting) {
    terms.push_back({frame.lights[i].alone, frame.lights[i].visible.data()});
  }
  frame.shadowed.resize(frame.lit.size());
  std::memset(frame.shadowed.data(), 0, frame.shadowed.size() * sizeof(std::uint32_t));
  std::uint32_t* shadowed = frame.shadowed.data();
  const std::uint32_t* lit = frame.lit.data();
  const std::uint32_t* base = frame.base.colours.data();
  const float* depths = frame.base.depths.data();
  const Term* allTerms = terms.data();
  const int count = int(terms.size());
  const int width = frame.area.width;

  int left = width;
  int right = -1;
  int bottom = frame.area.height;
  int top = -1;
  for (const Term& term : terms) {
    for (int y = 0; y < frame.area.height; ++y) {
      for (int x = 0, pixel = y * width; x < width; ++x, ++pixel) {
        if (term.visible[pixel] == kLit || shadowed[pixel] || depths[pixel] == 1) continue;
        if (((term.alone[pixel] ^ base[pixel]) & kRgb) == 0) continue;
        shadowed[pixel] = shade(lit[pixel], base[pixel], allTerms, count, pixel);
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < bottom) bottom = y;
        if (y > top) top = y;
      }
    }
  }
  if (right < left) return;
  loadState(frame.after);
  writeColours(frame.area, {left, bottom, right + 1 - left, top + 1 - bottom}, frame.shadowed);
}

// With no lighting to take away, the base is the program's picture under a film. Only what the
// drawing itself put in the window gets it: a sky that was there before does not.
void makeFilm(const Mask& mask, const Draw& drawScene) {
  Frame& frame = *mask.frame;
  drawAgain(frame, frame.before, frame.backdrop, drawScene);
  readPicture(frame.area, frame.base);
  checkDepth(frame);
  if (!isUniform(frame.backdrop.depths)) {
    drawAgain(frame, frame.before, emptied(frame.backdrop), drawScene);
    Depths own;
    readDepths(frame.area, own);
    for (size_t i = 0; i < frame.lit.size(); ++i) {
      if (frame.base.depths[i] != own[i]) frame.base.depths[i] = 1;
    }
  }
  const auto kept = std::uint32_t(256 * std::clamp(1 - mask.darkness, 0.f, 1.f));
  const std::uint32_t* lit = frame.lit.data();
  std::uint32_t* base = frame.base.colours.data();
  for (size_t i = 0, count = frame.lit.size(); i < count; ++i) {
    const std::uint32_t redAndBlue = ((lit[i] & 0xff00ff) * kept >> 8) & 0xff00ff;
    const std::uint32_t green = ((lit[i] & 0xff00) * kept >> 8) & 0xff00;
    base[i] = redAndBlue | green;
  }
}

// Draws the program's own picture, and then tries to add shadows to it.
void drawThen(Mask& mask, const Draw& drawScene, const std::function<void(Frame&)>& addShadows) {
  if (!mask.frame) {
    glewInit();
    mask.frame = std::make_shared<Frame>();
  }
  Frame& frame = *mask.frame;
  frame.casting.clear();
  if (!canCast(frame)) {
    drawScene();
    return;
  }
  drawLit(frame, drawScene);
  try {
    checkCamera(frame);
    checkHabits(frame, drawScene);
    addShadows(frame);
  } catch (const NoShadows&) {
    frame.casting.clear();
  }
  loadState(frame.after);
  glFlush();  // A window with a single buffer may get no other.
}

}  // namespace

void draw(Mask& mask, const Draw& drawScene, const Draw& drawCasters) {
  drawThen(mask, drawScene, [&](Frame& frame) {
    findLights(frame);
    drawBase(frame, drawScene);
    checkDepth(frame);
    for (const int i : frame.casting) {
      drawAlone(frame, i, drawScene);
      findVisibility(mask, frame.lights[i], nameOfLight(i), drawCasters);
    }
    checkLighting(frame);
    combine(frame);
  });
}

void darken(Mask& mask, const Position& light, const Draw& drawScene, const Draw& drawCasters) {
  drawThen(mask, drawScene, [&](Frame& frame) {
    const std::string name = "darken's light";
    makeFilm(mask, drawScene);
    Light& only = frame.lights[0];
    only.position =
        glm::dmat4(frame.before.modelviews.back()) * glm::dvec4(light.x, light.y, light.z, light.w);
    only.alone = frame.lit.data();
    if (isAtEye(frame, only.position)) return sayLightIsAtEye(frame, name);
    frame.casting = {0};
    findVisibility(mask, only, name, drawCasters);
    combine(frame);
  });
}

void draw(Mask& mask, const Draw& drawScene) { draw(mask, drawScene, drawScene); }

void darken(Mask& mask, const Position& light, const Draw& drawScene) {
  darken(mask, light, drawScene, drawScene);
}

}  // namespace shadow_mask
