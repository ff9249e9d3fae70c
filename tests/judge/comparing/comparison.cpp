#include "tests/judge/comparing/comparison.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <tuple>

#include "tests/judge/comparing/shade.h"

namespace {

// In levels of 255.
constexpr float kRounding = 3;  // what several passes may lose
constexpr float kFaintest = 5;  // shadow that is judged
constexpr float kPlainToSee = 8;

constexpr size_t kEnoughPixels = 200;  // to learn one surface's shade

// What fog alone puts in the pixel. No shadow takes that away.
glm::vec3 fogAt(const Scene& scene, const Truth& truth) {
  if (truth.triangle < 0) return glm::vec3(0);
  const protocol::Fog& fog = scene.recording.batchOf(truth.triangle).fog;
  const float distance = std::abs(truth.point.z);
  const float thickness = fog.density * distance;
  float clear = 1;
  if (fog.law == protocol::Fog::Exponential) clear = std::exp(-thickness);
  if (fog.law == protocol::Fog::Squared) clear = std::exp(-thickness * thickness);
  if (fog.law == protocol::Fog::Linear && fog.end != fog.start) {
    clear = (fog.end - distance) / (fog.end - fog.start);
  }
  return 255 * (1 - std::clamp(clear, 0.f, 1.f)) * glm::vec3(fog.colour);
}

Colours coloursAt(const Frames& frames, const Image& matte, int x, int y, glm::vec3 fog) {
  Colours pixel{glm::vec3(frames.shadows(x, y)) - fog, glm::vec3(frames.shadowless(x, y)) - fog,
                glm::vec3(frames.unlit(x, y)) - fog, glm::vec3(0)};
  if (matte.contains(x, y)) {
    pixel.diffuse = (glm::vec3(matte(x, y)) - fog - pixel.unlit) / protocol::kMatteShare;
  }
  return pixel;
}

bool isChanged(const Colours& pixel) { return largest(pixel.seen - pixel.lit) > 2; }

// No shadow shows on black, whatever the shade of the surface round it.
bool staysBlack(const Colours& pixel) {
  return largest(pixel.lit) < kFaintest && largest(pixel.seen) < kFaintest;
}

// How bright the usual pixel is, as a share of what it is with shadows off.
float usualBrightness(const std::vector<Colours>& pixels) {
  std::vector<float> shares;
  for (const Colours& pixel : pixels) {
    const glm::vec3 ones(1);
    shares.push_back((glm::dot(pixel.seen, ones) + 1) / (std::abs(glm::dot(pixel.lit, ones)) + 1));
  }
  const auto median = shares.begin() + long(shares.size() / 2);
  std::nth_element(shares.begin(), median, shares.end());
  return shares.empty() ? 1 : *median;
}

std::vector<Colours> darkened(const std::vector<Colours>& pixels, const Shade& light) {
  std::vector<Colours> some;
  std::copy_if(pixels.begin(), pixels.end(), std::back_inserter(some), [&](const Colours& pixel) {
    return largest(pixel.seen - light.of(pixel)) > kRounding;
  });
  return some;
}

// An object, or one large plane of it. A program may give each its own shade.
struct Surface {
  std::vector<Colours> inLight;
  std::vector<Colours> inShadow;
  Shade light = kUnchanged;
  Shade shadow;
  bool hasOwnShade = false;
  bool takesLight = false;
};

class Surfaces {
 public:
  Surfaces(const Scene& scene, const Frames& frames, const Image& matte,
           const Grid<Expectation>& expectations)
      : scene_(scene) {
    for (int y = 0; y < expectations.height; ++y) {
      for (int x = 0; x < expectations.width; ++x) {
        const Expectation& pixel = expectations(x, y);
        if (pixel.onEdge || pixel.kind < Expectation::Lit) continue;
        const Colours colours = coloursAt(frames, matte, x, y, fogAt(scene, pixel.truth));
        if (staysBlack(colours)) continue;
        surfaces_[keyOf(pixel)].takesLight |= scene.recording.batchOf(pixel.truth.triangle).lit;
        for (Surface* surface : {&all_, &surfaces_[keyOf(pixel)]}) {
          (pixel.kind == Expectation::Lit ? surface->inLight : surface->inShadow)
              .push_back(colours);
        }
      }
    }
    const bool hasExamples = learnFromAll();
    for (auto& [key, surface] : surfaces_) {
      learn(surface);
      // With no example to go by, an unlit floor must not be taken to show no shadow.
      if (!hasExamples && !surface.takesLight) surface.shadow = kHalfAsBright;
    }
  }

  const Surface& of(const Expectation& pixel) const {
    const auto found = pixel.truth.triangle < 0 ? surfaces_.end() : surfaces_.find(keyOf(pixel));
    return found == surfaces_.end() ? all_ : found->second;
  }

 private:
  using Key = std::tuple<int, int, int, int>;

  Key keyOf(const Expectation& pixel) const {
    glm::ivec3 facing(0);
    if (pixel.onPlane) facing = glm::round(3.f * scene_.rays.normal(pixel.truth.triangle));
    return {scene_.objects.indexOf[pixel.truth.triangle], facing.x, facing.y, facing.z};
  }

  // The passes that make shadows may light a surface a little otherwise. That is no shadow, so long
  // as the shadows are plainly darker.
  void learnLight(Surface& surface) const {
    surface.light = all_.light;
    if (surface.inLight.size() < kEnoughPixels) return;
    const auto changed = std::count_if(surface.inLight.begin(), surface.inLight.end(), isChanged);
    surface.light = kUnchanged;
    if (2 * size_t(changed) < surface.inLight.size()) return;
    const bool hasShadow = surface.inShadow.size() >= kEnoughPixels;
    const float inLight = usualBrightness(surface.inLight);
    const float inShadow = usualBrightness(hasShadow ? surface.inShadow : all_.inShadow);
    const bool isLight = inLight > 0.9f || (inLight > 0.6f && inLight > 1.15f * inShadow);
    if (isLight && inLight > 1.05f * inShadow) surface.light = fitShade(surface.inLight);
  }

  // From the true shadow where it is drawn, or else from whatever the program darkened. Returns
  // whether there was anything to learn from.
  bool learnFromAll() {
    learnLight(all_);
    std::vector<Colours> examples = darkened(all_.inShadow, all_.light);
    all_.hasOwnShade = examples.size() >= kEnoughPixels;
    if (!all_.hasOwnShade) {
      const std::vector<Colours> others = darkened(all_.inLight, all_.light);
      examples.insert(examples.end(), others.begin(), others.end());
    }
    all_.shadow = fitShade(examples);
    return !examples.empty();
  }

  void learn(Surface& surface) const {
    learnLight(surface);
    const std::vector<Colours> examples = darkened(surface.inShadow, surface.light);
    surface.hasOwnShade = examples.size() >= kEnoughPixels;
    surface.shadow = surface.hasOwnShade ? fitShade(examples) : all_.shadow;
  }

  const Scene& scene_;
  Surface all_;
  std::map<Key, Surface> surfaces_;
};

// Where the shade is borrowed from elsewhere it says little, and the light's own share counts too.
bool shadowWouldShow(const Surface& surface, const Colours& pixel, float contrast) {
  if (surface.hasOwnShade) return contrast >= kFaintest;
  const bool takesNoLight = largest(pixel.lit - pixel.unlit) < kPlainToSee;
  return takesNoLight ? contrast >= 2 * kPlainToSee : contrast >= kFaintest;
}

Finding::Kind judgeShade(const Expectation& expected, const Surface& surface, const Colours& pixel,
                         glm::vec3 fog, const Finding& finding) {
  const glm::vec3 light = surface.light.of(pixel);
  const glm::vec3 shadow = surface.shadow.of(pixel);
  if (finding.isDark) {
    if (!isShadowLike({pixel.seen + fog, light + fog, pixel.unlit + fog, pixel.diffuse}))
      return Finding::OddColour;
    if (largest(glm::min(pixel.seen, 0.f)) > 12) return Finding::Unfogged;
    if (!surface.hasOwnShade || expected.veiled) return Finding::Agrees;
  }
  const glm::vec3 wanted = expected.nearEdge
                               ? glm::mix(light, shadow, std::clamp(finding.depth, 0.f, 1.f))
                               : (finding.isDark ? shadow : light);
  const float allowed = std::max(10.f, (finding.isDark ? 0.15f : 0.25f) * largest(shadow - light));
  return largest(pixel.seen - wanted) > allowed ? Finding::Uneven : Finding::Agrees;
}

Finding judgePixel(const Expectation& expected, const Surface& surface, const Colours& pixel,
                   glm::vec3 fog) {
  Finding finding;
  const bool inAir = expected.kind == Expectation::Air;
  const glm::vec3 light = inAir ? pixel.lit : surface.light.of(pixel);
  const glm::vec3 change = pixel.seen - light;
  const glm::vec3 towardsShade = surface.shadow.of(pixel) - light;
  const float contrast = largest(towardsShade);
  const bool wantsDark = expected.kind == Expectation::Shadowed;
  if (contrast >= kFaintest && !inAir) {
    finding.depth = glm::dot(change, towardsShade) / glm::dot(towardsShade, towardsShade);
    // A shadow that is there, but pale, is of the wrong shade and not missing.
    const bool isEnough = finding.depth > 0.5f || (wantsDark && largest(change) > contrast / 8);
    finding.isDark = isEnough && largest(change) > kRounding;
  } else {
    finding.isDark = largest(change) > (wantsDark ? kRounding : kPlainToSee);
    finding.depth = finding.isDark;
  }

  if (expected.onEdge || expected.kind == Expectation::Anything || staysBlack(pixel))
    return finding;
  const bool isFaint = largest(change) <= kPlainToSee;
  if (wantsDark && isFaint && !shadowWouldShow(surface, pixel, contrast)) return finding;
  if (wantsDark && !finding.isDark) {
    finding.kind = Finding::MissedShadow;
  } else if (!wantsDark && finding.isDark) {
    finding.kind = Finding::FalseShadow;
  } else {
    finding.kind = inAir ? Finding::Agrees : judgeShade(expected, surface, pixel, fog, finding);
  }
  return finding;
}

// A program whose shade is no shadow's is shown one that is.
glm::vec3 expectedColour(const Expectation& expected, const Surface& surface,
                         const Colours& pixel) {
  if (expected.kind == Expectation::Anything || staysBlack(pixel)) return pixel.seen;
  if (expected.kind == Expectation::Air) return pixel.lit;
  if (expected.kind == Expectation::Lit) return surface.light.of(pixel);
  const glm::vec3 shade = glm::max(surface.shadow.of(pixel), 0.f);
  return isShadowLike({shade, pixel.lit, pixel.unlit, pixel.diffuse}) ? shade : pixel.lit / 2.f;
}

}  // namespace

double Comparison::error() const { return std::max(verdict.error(), verdict.shadeError()); }

Comparison compare(const Scene& scene, const Frames& frames, const Grid<Expectation>& expectations,
                   const Image& matte) {
  const Surfaces surfaces(scene, frames, matte, expectations);
  Comparison comparison{
      {expectations.width, expectations.height}, Verdict::blank(frames.shadows), frames.shadows};
  Verdict& verdict = comparison.verdict;
  for (int y = 0; y < expectations.height; ++y) {
    for (int x = 0; x < expectations.width; ++x) {
      const Expectation& expected = expectations(x, y);
      const Surface& surface = surfaces.of(expected);
      const glm::vec3 fog = fogAt(scene, expected.truth);
      const Colours pixel = coloursAt(frames, matte, x, y, fog);
      const glm::vec3 colour = expectedColour(expected, surface, pixel) + fog;
      comparison.expected(x, y) = glm::u8vec4(glm::clamp(colour, 0.f, 255.f), 255);
      comparison.findings(x, y) = judgePixel(expected, surface, pixel, fog);

      const Finding::Kind kind = comparison.findings(x, y).kind;
      verdict.shadowed += kind != Finding::Unjudged && expected.kind == Expectation::Shadowed;
      if (kind == Finding::FalseShadow) verdict.addFalseShadow(x, y);
      if (kind == Finding::MissedShadow) verdict.addMissedShadow(x, y);
      if (kind > Finding::MissedShadow) verdict.addWrongShade(x, y);
    }
  }
  return comparison;
}
