#include "props.h"

#include <glm/gtc/constants.hpp>
#include <vector>

namespace {

const glm::vec3 kUp(0, 1, 0);
const glm::vec3 kBark(0.42f, 0.3f, 0.22f);
const glm::vec3 kTiles(0.62f, 0.29f, 0.19f);
const glm::vec3 kWhitewash(0.74f, 0.69f, 0.66f);
const glm::vec3 kStone(0.5f, 0.43f, 0.38f);
constexpr float kFooting = 2;  // how far walls go into the ground, which slopes

// Upright things face a low sun squarely, and would burn out. A short normal takes less light.
constexpr float kNormalLength = 0.45f;

// A flat, convex polygon, counter-clockwise.
void addFace(Patches& solids, const std::vector<glm::vec3>& corners, const glm::vec3& colour) {
  const glm::vec3 normal =
      kNormalLength * glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  const glm::vec3 shade = colour * (1 + 0.2f * normal.y + 0.16f * normal.z);  // shape, with no sun
  for (size_t i = 2; i < corners.size(); ++i) {
    solids.addTriangle({Vertex{corners[0], normal, shade}, Vertex{corners[i - 1], normal, shade},
                        Vertex{corners[i], normal, shade}});
  }
}

// A rectangle that shows from both sides.
void addSheet(Patches& solids, const glm::vec3& corner, const glm::vec3& along,
              const glm::vec3& across, const glm::vec3& colour) {
  addFace(solids, {corner, corner + along, corner + along + across, corner + across}, colour);
  addFace(solids, {corner, corner + across, corner + along + across, corner + along}, colour);
}

// Two unit vectors at right angles to `axis` and to each other. The first is level.
glm::mat2x3 squareTo(const glm::vec3& axis) {
  const glm::vec3 across = glm::normalize(glm::cross(kUp + glm::vec3(1e-3f, 0, 0), axis));
  return {across, glm::normalize(glm::cross(axis, across))};
}

// A prism or a cone, with the radius `radii.x` at its start and `radii.y` at its capped end.
void addColumn(Patches& solids, const glm::vec3& start, const glm::vec3& end, glm::vec2 radii,
               int sides, const glm::vec3& colour) {
  const glm::mat2x3 plane = squareTo(end - start);
  const auto spoke = [&](int side) {
    const float angle = glm::two_pi<float>() * (side % sides + 0.5f) / sides;
    return plane * glm::vec2(glm::cos(angle), glm::sin(angle));
  };
  std::vector<glm::vec3> cap;
  for (int side = 0; side < sides; ++side) {
    cap.push_back(end + radii.y * spoke(side));
    addFace(solids,
            {start + radii.x * spoke(side), start + radii.x * spoke(side + 1),
             end + radii.y * spoke(side + 1), cap.back()},
            colour);
  }
  addFace(solids, cap, colour);
}

// A door, and a row of windows for each storey, on the wall that runs from `left` to `right`.
void addWindows(Patches& solids, const glm::vec3& left, const glm::vec3& right, float height) {
  constexpr float kSpacing = 2.2f;
  const glm::vec3 glass(0.2f, 0.26f, 0.3f);
  const glm::vec3 half = 0.36f * glm::normalize(right - left);
  const glm::vec3 proud = 0.02f * glm::cross(half, kUp);
  const int columns = int(glm::distance(left, right) / kSpacing);
  for (int storey = 0; storey < int(height / kSpacing); ++storey) {
    for (int column = 0; column < columns; ++column) {
      const glm::vec3 sill = glm::mix(left, right, (column + 0.5f) / columns) + proud +
                             (0.9f + kSpacing * storey) * kUp;
      const bool isDoor = storey == 0 && column == 1;
      const glm::vec3 bottom = isDoor ? sill - kFooting * kUp : sill;
      addFace(solids, {bottom - half, bottom + half, sill + half + kUp, sill - half + kUp},
              isDoor ? kBark : glass);
    }
  }
}

}  // namespace

void addBeam(Patches& solids, const glm::vec3& start, const glm::vec3& end, float width,
             const glm::vec3& colour, float taper) {
  addColumn(solids, start, end, width / glm::sqrt(2.f) * glm::vec2(1, taper), 4, colour);
}

// The sprays lie loosely round an egg, and are lit as if they were its surface.
void addTree(Patches& solids, Patches& leaves, const Tree& tree, Dice& dice) {
  constexpr float kGoldenAngle = 2.4f;
  const glm::vec3 radii(tree.crown.x, tree.crown.y, tree.crown.x);
  const glm::vec3 middle = tree.foot + (tree.trunkHeight + tree.crown.y) * kUp;
  const float halfSize = 1.9f * glm::sqrt(tree.crown.x * tree.crown.y / tree.sprays);
  addBeam(solids, tree.foot - kUp, middle, 0.19f * tree.crown.x, kBark, 0.3f);
  for (int spray = 0; spray < tree.sprays; ++spray) {
    const float height = 1 - 2 * (spray + 0.5f) / tree.sprays;
    const float level = glm::sqrt(1 - height * height);
    const float angle = kGoldenAngle * spray + tree.foot.x;
    const glm::vec3 outwards(level * glm::cos(angle), height, level * glm::sin(angle));
    const glm::vec3 centre = middle + dice.roll(0.55f, 0.85f) * radii * outwards;
    const glm::mat2x3 plane = squareTo(glm::normalize(outwards / radii) + 0.6f * dice.direction());
    const glm::vec3 colour = tree.colour * glm::vec3(1, dice.roll(0.86f, 1.14f), 1);
    const auto corner = [&](float s, float t) {
      const glm::vec3 point = centre + halfSize * plane * glm::vec2(2 * s - 1, 2 * t - 1);
      const glm::vec3 onEgg = (point - middle) / radii;
      const glm::vec3 normal = kNormalLength * glm::normalize(onEgg + 0.8f * kUp);
      return Vertex{point, normal, colour * (1.05f + 0.26f * onEgg.y), {s, t}};
    };
    leaves.addQuad({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
  }
}

void addHouse(Patches& solids, const House& house) {
  constexpr float kPitch = 0.75f;  // the roof's rise, for a unit of run
  constexpr float kOverhang = 1.16f;
  const glm::vec3 eaves = house.foot + house.size.y * kUp;
  const glm::vec3 base = house.foot - kFooting * kUp;
  const glm::vec3 rise = kPitch * house.size.z / 2 * kUp;
  const glm::vec3 ridge = eaves + rise;
  for (const float side : {-1.f, 1.f}) {
    const glm::vec3 along = side * house.size.x / 2 * house.ridge;
    const glm::vec3 out = side * house.size.z / 2 * glm::cross(house.ridge, kUp);
    addFace(solids,
            {base + out - along, base + out + along, eaves + out + along, eaves + out - along},
            house.colour);
    addFace(solids,
            {base + along + out, base + along - out, eaves + along - out, ridge + along,
             eaves + along + out},
            house.colour);
    addWindows(solids, house.foot + out - along, house.foot + out + along, house.size.y);
    addWindows(solids, house.foot + along + out, house.foot + along - out, house.size.y);

    const glm::vec3 gutter = ridge + kOverhang * (out - rise);
    const glm::vec3 reach = 1.08f * along;
    addFace(solids, {gutter - reach, gutter + reach, ridge + reach, ridge - reach}, kTiles);
    addFace(solids, {ridge - reach, ridge + reach, gutter + reach, gutter - reach}, kTiles);
  }
  const glm::vec3 hearth = 0.3f * house.size.x * house.ridge;
  addBeam(solids, eaves + hearth, ridge + hearth + kUp, 0.6f, house.colour);
}

void addTower(Patches& solids, const glm::vec3& foot, float radius, float height, int sides) {
  const glm::vec3 top = foot + height * kUp;
  addColumn(solids, foot - kFooting * kUp, top, {radius, 0.72f * radius}, sides, kWhitewash);
  addColumn(solids, top, top + 0.4f * height * kUp, {0.85f * radius, 0.02f}, sides, kTiles);
  addColumn(solids, top, top - 0.3f * kUp, glm::vec2(0.85f, 0.7f) * radius, sides, kTiles);
  addColumn(solids, foot - kFooting * kUp, foot + 0.14f * height * kUp,
            glm::vec2(1.01f, 0.93f) * radius, sides, kStone);
}

void addHayBale(Patches& solids, const glm::vec3& foot, float heading) {
  constexpr float kRadius = 0.75f;
  const glm::vec3 straw(0.66f, 0.58f, 0.3f);
  const glm::vec3 middle = foot + 0.8f * kRadius * kUp;
  const glm::vec3 half = 0.6f * glm::vec3(glm::sin(heading), 0, glm::cos(heading));
  addColumn(solids, middle, middle + half, glm::vec2(kRadius), 14, straw);
  addColumn(solids, middle, middle - half, glm::vec2(kRadius), 14, straw);
}

void addSails(Patches& solids) {
  constexpr float kLength = 7;
  const glm::vec3 canvas(0.86f, 0.8f, 0.72f);
  addBeam(solids, {0, 0, -2}, {0, 0, 0.3f}, 0.5f, kBark);
  for (int sail = 0; sail < 4; ++sail) {
    const float angle = glm::half_pi<float>() * sail + 0.6f;
    const glm::vec3 tip = kLength * glm::vec3(glm::cos(angle), glm::sin(angle), 0);
    const glm::vec3 across(-tip.y, tip.x, 0);
    addSheet(solids, glm::vec3(0), tip, -0.035f * across, kBark);
    for (const float share : {0.2f, 0.405f, 0.61f, 0.815f}) {
      addSheet(solids, share * tip, 0.185f * tip, 0.22f * across, canvas);
    }
  }
}
