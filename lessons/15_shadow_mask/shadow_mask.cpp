// I = ambient + the sum, over the lights, of S (diffuse + specular). GL draws the terms, as whole
// pictures. This file works out each S, and adds them up.
#include "shadow_mask.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

// S for a point that lies among four texels, `across` and `up` from the first, at depth r.
float compareWithTexels(const float* texel, int width, float across, float up, float r,
                        float steepest) {
  const float depths[] = {texel[0], texel[1], texel[width], texel[width + 1]};
  if (depths[0] < r && depths[1] < r && depths[2] < r && depths[3] < r) return 0;

  // A surface that slopes has texels both nearer and farther than its point, but their blend is the
  // point's own depth. So it needs hardly any bias. At a shadow's edge each texel has its say,
  // and half is enough: a shadow that is too wide would peep out from behind its caster.
  const float weights[] = {(1 - across) * (1 - up), across * (1 - up), (1 - across) * up,
                           across * up};
  float blend = 0;
  float share = 0;
  for (int i = 0; i < 4; ++i) {
    blend += weights[i] * (depths[i] - r);
    if (depths[i] > r - steepest) share += weights[i];
  }
  return blend >= 0 || share > 0.5f ? 1 : 2 * share;
}

// The heart of it: each pixel is mapped back to the world, and on into the light's z-buffer. One
// matrix does both. The loops are in plain numbers, which are quick even with no optimiser.
void compareWithMap(const Frame& frame, const Map& map, const Rectangle& pixels, Light& light) {
  constexpr float kSteepestSlope = 16;
  const double* lookup = glm::value_ptr(map.lookup);
  const float* texels = map.depths.data();
  for (int y = pixels.y; y < pixels.y + pixels.height; ++y) {
    const float* depths = &frame.base.depths[y * frame.area.width];
    std::uint8_t* visible = &light.visible[y * frame.area.width];
    for (int x = pixels.x; x < pixels.x + pixels.width; ++x) {
      const auto [s, t, r] = placeOf(lookup, x, y, depths[x]);
      if (s < 0 || t < 0 || s >= map.width - 1 || t >= map.height - 1) continue;
      const int column = int(s);
      const int row = int(t);
      const float share =
          compareWithTexels(texels + row * map.width + column, map.width, s - column, t - row, r,
                            kSteepestSlope * map.texelDepth);
      visible[x] = std::uint8_t(share * kLit + 0.5f);
    }
  }
}

// With no outline near, a patch whose ends are both lit is lit all over.
bool isPlainlyLit(const Frame& frame, const Map& map, const Patch& patch, Light& light) {
  if (patch.largestGap > 0) return false;
  for (const Patch::Point& end : patch.ends) {
    const int width = frame.area.width;
    compareWithMap(frame, map, {end.pixel % width, end.pixel / width, 1, 1}, light);
    if (light.visible[end.pixel] < kLit) return false;
  }
  return true;
}

void askMaps(const Mask& mask, Light& light, const Draw& drawCasters) {
  Frame& frame = *mask.frame;
  light.visible.assign(frame.lit.size(), kLit);
  fitMaps(mask, light);
  for (Map& map : light.maps) {
    captureMap(frame, light, map, drawCasters);
    findLargestGaps(frame, map);
    for (Patch& patch : map.patches) {
      patch.isPlainlyLit = isPlainlyLit(frame, map, patch, light);
      if (!patch.isPlainlyLit) compareWithMap(frame, map, patch.pixels, light);
    }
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

// Shades each pixel of a patch that has lost some of one light. Returns true if there is any.
bool shadePatch(Frame& frame, const Rectangle& patch, const Term& own,
                const std::vector<Term>& terms) {
  const std::uint32_t* lit = frame.lit.data();
  const std::uint32_t* base = frame.base.colours.data();
  const float* depths = frame.base.depths.data();
  std::uint32_t* shadowed = frame.shadowed.data();
  bool hasShadow = false;
  for (int y = patch.y; y < patch.y + patch.height; ++y) {
    const int first = y * frame.area.width + patch.x;
    for (int i = first; i < first + patch.width; ++i) {
      if (own.visible[i] == kLit || shadowed[i] != 0 || depths[i] == 1) continue;
      if (((own.alone[i] ^ base[i]) & kRgb) == 0) continue;
      shadowed[i] = shade(lit[i], base[i], terms.data(), int(terms.size()), i);
      hasShadow = true;
    }
  }
  return hasShadow;
}

// Only pixels that have lost some light are written, so all that is lit stays exactly as it was.
void combine(Frame& frame) {
  std::vector<Term> terms;
  for (const int i : frame.casting) {
    terms.push_back({frame.lights[i].alone, frame.lights[i].visible.data()});
  }
  frame.shadowed.resize(frame.lit.size());
  std::memset(frame.shadowed.data(), 0, frame.shadowed.size() * sizeof(std::uint32_t));
  glm::ivec2 low(frame.area.width, frame.area.height);
  glm::ivec2 high(0);
  for (size_t i = 0; i < terms.size(); ++i) {
    for (const Map& map : frame.lights[frame.casting[i]].maps) {
      for (const Patch& patch : map.patches) {
        const Rectangle& pixels = patch.pixels;
        if (patch.isPlainlyLit || !shadePatch(frame, pixels, terms[i], terms)) continue;
        low = glm::min(low, {pixels.x, pixels.y});
        high = glm::max(high, {pixels.x + pixels.width, pixels.y + pixels.height});
      }
    }
  }
  if (high.x == 0) return;
  loadState(frame.after);
  writeColours(frame.area, {low.x, low.y, high.x - low.x, high.y - low.y}, frame.shadowed);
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
