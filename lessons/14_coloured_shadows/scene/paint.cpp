#include "paint.h"

#include <cmath>
#include <functional>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/noise.hpp>

#include "plan.h"

namespace {

// The share of red, green and blue that each kind of glass lets through.
const glm::vec3 kRuby(1, 0.1f, 0.14f);
const glm::vec3 kAmber(1, 0.52f, 0.06f);
const glm::vec3 kGold(1, 0.86f, 0.2f);
const glm::vec3 kEmerald(0.1f, 0.85f, 0.36f);
const glm::vec3 kSapphire(0.1f, 0.34f, 1);
const glm::vec3 kAzure(0.25f, 0.76f, 1);
const glm::vec3 kViolet(0.72f, 0.2f, 0.95f);
const glm::vec3 kPearl(1, 0.97f, 0.86f);

// `colourAt` is given each texel's middle, from (0, 0) to (1, 1).
Picture paint(glm::ivec2 size, const std::function<glm::vec3(glm::vec2)>& colourAt) {
  Picture picture{size, {}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec3 colour = colourAt((glm::vec2(x, y) + 0.5f) / glm::vec2(size));
      picture.texels.push_back(glm::clamp(colour, 0.f, 1.f));
    }
  }
  return picture;
}

// A number from 0 to 1 that is the same all over a cell of the grid, and unlike its neighbours'.
float chanceOf(glm::vec2 point) {
  const glm::uvec2 cell = glm::ivec2(glm::floor(point));
  const unsigned mixed = (cell.x * 73856093U ^ cell.y * 19349663U) + 12345U;
  return ((mixed ^ mixed >> 13) * 2654435761U >> 24) / 255.f;
}

// The distance to the nearest line of the grid.
float distanceToGrid(glm::vec2 point) {
  const glm::vec2 distance = glm::abs(point - glm::round(point));
  return glm::min(distance.x, distance.y);
}

glm::vec2 turnedAnEighth(glm::vec2 point) {
  return glm::vec2(point.x + point.y, point.y - point.x) / glm::root_two<float>();
}

// ---- Stained glass. A shape is the distance from its edge, negative inside. ----

float disc(glm::vec2 point, glm::vec2 centre, float radius) {
  return glm::distance(point, centre) - radius;
}

// Where two discs overlap. It points along x.
float petal(glm::vec2 point, float middle, float halfLength, float halfWidth) {
  const float radius = (halfLength * halfLength + halfWidth * halfWidth) / (2 * halfWidth);
  return disc({point.x, std::abs(point.y)}, {middle, halfWidth - radius}, radius);
}

// Turns the point into the first of `count` equal sectors, so that a shape there repeats all round.
glm::vec2 fold(glm::vec2 point, int count, float offsetSectors = 0) {
  const float sector = glm::two_pi<float>() / count;
  const float angle = std::remainder(std::atan2(point.y, point.x) + offsetSectors * sector, sector);
  return glm::length(point) * glm::vec2(std::cos(angle), std::sin(angle));
}

float lead(float distance) { return glm::mix(0.1f, 1.f, glm::smoothstep(0.f, 0.024f, distance)); }

// Sets a piece into the glass, with a strip of lead round it.
void inlay(glm::vec3& glass, float shape, const glm::vec3& piece) {
  glass = (shape < 0 ? piece : glass) * lead(std::abs(shape));
}

// Small diamonds, each of its own shade between two colours.
glm::vec3 quarries(glm::vec2 point, const glm::vec3& one, const glm::vec3& other) {
  constexpr float kSide = 0.19f;
  const glm::vec2 cell = turnedAnEighth(point) / kSide;
  const float chance = chanceOf(cell);
  return glm::mix(one, other, chance * chance) * lead(0.005f + kSide * distanceToGrid(cell));
}

glm::vec3 rose(glm::vec2 point) {
  const glm::vec2 spoke = fold(point, 12);
  const glm::vec2 between = fold(point, 12, 0.5f);
  glm::vec3 glass = kAmber * lead(std::abs(fold(point, 36).y));
  inlay(glass, disc(point, {0, 0}, 1.4f), kSapphire * lead(std::abs(spoke.y)));
  inlay(glass, petal(spoke, 1.28f, 0.14f, 0.06f), kPearl);
  inlay(glass, disc(between, {1.14f, 0}, 0.225f), kEmerald);
  inlay(glass, disc(between, {1.14f, 0}, 0.115f), kGold);
  inlay(glass, petal(between, 0.66f, 0.26f, 0.09f), kAzure);
  inlay(glass, petal(spoke, 0.7f, 0.44f, 0.15f), kRuby);
  inlay(glass, petal(spoke, 0.68f, 0.2f, 0.06f), kAmber);
  inlay(glass, disc(point, {0, 0}, 0.38f), kViolet);
  inlay(glass, petal(fold(point, 6, 0.5f), 0.2f, 0.19f, 0.09f), kGold);
  inlay(glass, disc(point, {0, 0}, 0.1f), kPearl);
  return glass;
}

// A border, and a column of medallions. The inner pair of lancets is red, and the outer one blue.
glm::vec3 lancet(const Arch& arch, glm::vec2 point) {
  constexpr float kPitch = 0.82f;
  const bool isInner = std::abs(arch.middle) < 1;
  const glm::vec2 local(point.x - arch.middle, point.y - arch.springing);
  const glm::vec2 medallion(local.x, std::remainder(local.y - 0.1f, kPitch));
  const bool isOdd = std::lround((local.y - 0.1f) / kPitch) % 2 != 0;
  glm::vec3 glass = isInner ? quarries(local, kRuby, kAmber) : quarries(local, kSapphire, kAzure);
  if (local.y < 0.5f) {
    const glm::vec3 field = isInner ? (isOdd ? kEmerald : kSapphire) : (isOdd ? kViolet : kRuby);
    inlay(glass, disc(fold(medallion, 4), {0.17f, 0}, 0.18f), field);
    inlay(glass, petal(fold(medallion, 4), 0.15f, 0.15f, 0.07f), isOdd ? kPearl : kGold);
    inlay(glass, disc(medallion, {0, 0}, 0.07f), kAmber);
  }
  const float bead = lead(std::abs(std::remainder(local.y, 0.27f)));
  inlay(glass, -0.14f - arch.distanceTo(point), bead * (isInner ? kGold : kEmerald));
  return glass;
}

glm::vec3 greatWindow(glm::vec2 point) {
  if (disc(point, kRoseCentre, kRoseRadius) < 0) return rose(point - kRoseCentre);
  for (const Arch& arch : kLancets) {
    if (arch.distanceTo(point) < 0) return lancet(arch, point);
  }
  return quarries(point, kViolet, kRuby);
}

// ---- Stone ----

float mottle(glm::vec2 at) {
  return 0.05f * glm::perlin(8.f * at, glm::vec2(8)) + 0.05f * chanceOf(256.f * at);
}

}  // namespace

Picture paintGreatWindow() {
  return paint({512, 512},
               [](glm::vec2 at) { return greatWindow(kGlassCorner + at * kGlassSize); });
}

// White is no glass at all.
Picture paintRoundel(const glm::vec3& colour) {
  return paint({128, 128}, [&](glm::vec2 at) {
    return disc(at, {0.5f, 0.5f}, 0.5f) < 0 ? colour : glm::vec3(1);
  });
}

// A boat at sunset, in a black mount.
Picture paintSlide() {
  return paint({512, 512}, [](glm::vec2 at) {
    constexpr float kHorizon = 0.45f;
    glm::vec3 colour = glm::mix(kAmber, kViolet, glm::smoothstep(kHorizon, 0.95f, at.y));
    const auto cover = [&](float shape, const glm::vec3& with) {
      colour = glm::mix(with, colour, glm::smoothstep(-0.003f, 0.003f, shape));
    };
    const float ripple = std::sin(150 * at.y + 2 * std::sin(30 * at.x));
    const glm::vec2 boat = at - glm::vec2(0.32f, 0.33f);
    cover(disc(at, {0.64f, 0.54f}, 0.14f), kGold);
    cover(at.y - kHorizon, glm::mix(kSapphire, kAzure, 0.3f + 0.2f * ripple));
    cover(glm::max(at.y - kHorizon, std::abs(at.x - 0.64f) - 0.05f - 0.06f * ripple), kGold);
    cover(glm::max(boat.y, disc(boat, {0, 0.14f}, 0.2f)), kRuby);
    cover(glm::max(0.015f - boat.y, std::abs(boat.x) + 0.4f * boat.y - 0.13f), kPearl);
    cover(glm::min(distanceToGrid(at), 0.38f - std::abs(at.y - 0.5f)) - 0.02f, glm::vec3(0));
    return colour;
  });
}

// Eight courses of four blocks, each course set half a block along.
Picture paintMasonry() {
  return paint({256, 256}, [](glm::vec2 at) {
    glm::vec2 block = at * glm::vec2(4, 8);
    block.x = glm::mod(block.x + 0.5f * std::floor(block.y), 4.f);
    const glm::vec2 joint = glm::abs(block - glm::round(block)) * glm::vec2(2, 1);
    const float face = glm::smoothstep(0.f, 0.06f, glm::min(joint.x, joint.y));
    return glm::vec3((0.76f + 0.2f * chanceOf(block) + mottle(at)) * (0.55f + 0.45f * face));
  });
}

// Four pale slabs by four, with a small dark diamond where they meet.
Picture paintPaving() {
  return paint({256, 256}, [](glm::vec2 at) {
    const glm::vec2 slab = 4.f * at;
    const glm::vec2 corner = glm::abs(slab - glm::round(slab));
    const float face = glm::smoothstep(0.f, 0.025f, distanceToGrid(slab));
    const float diamond = glm::smoothstep(0.1f, 0.125f, corner.x + corner.y);
    const float shade = 0.87f + 0.1f * chanceOf(slab) + mottle(at);
    return glm::vec3(shade * glm::min(0.7f + 0.3f * face, 0.6f + 0.4f * diamond));
  });
}
