// Nobody knows their scene's bounds, but the visible points are all that can show a shadow. They
// are sorted by their distance from the eye, as in lesson 13, and by the face of a cube round the
// lamp, as in lesson 08. Each group that has any points gets a map, just large enough for them.
#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

constexpr int kFaces = 6;
constexpr int kMostSlices = 4;
constexpr double kSliceRatio = 4;  // of a slice's far distance to its near one, if there are enough
constexpr double kWideFace = 2.2;  // The front face reaches 65 degrees, and so is often enough.
constexpr double kNearShare = 0.025;  // of the usual distance: what is nearer a lamp casts nothing
constexpr double kSmallestMap = 16;
constexpr double kLargestMap = 2048;
constexpr double kBiasTexels = 1;
constexpr double kSteepestSlope = 16;

// The scene takes the nearer half of a map's depths. Text and panels that are drawn in 2D, under a
// projection of their own, land at one half exactly: behind everything, where they cast nothing.
constexpr double kFarthestDepth = 0.49;

// The light's place among the points that it shines on.
struct Survey {
  bool isSun;
  glm::dvec3 origin;
  std::array<glm::dmat4, kFaces> views;  // from eye space to each face's; the sun has only one
  double distance;                       // a lamp's usual distance from the points
  double nearest;                        // the near plane
  double farthest;                       // the sun's far plane
  double finestPixel;
  double sliceRatio;
};

// The steps in a depth buffer are far apart in the distance. Lifting a point towards the eye by a
// few of them makes sure that it does not lie under its own surface.
glm::dmat4 liftedPixelToEye(const Frame& frame) {
  return glm::translate(frame.pixelToEye, glm::dvec3(0, 0, -4 * kDepthStep));
}

// A map's rows follow the window's as nearly as they can, which wastes less of its corners.
glm::dmat4 viewAlong(const glm::dvec3& origin, const glm::dvec3& forward) {
  const glm::dvec3 right = std::abs(forward.x) < 0.99 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1);
  return glm::lookAt(origin, origin + forward, glm::cross(right, forward));
}

// The six faces of a cube: front, back, right, left, top and bottom.
std::array<glm::dmat4, kFaces> cubeViews(const glm::dmat4& front) {
  const auto look = [&](const glm::dvec3& along) { return viewAlong({0, 0, 0}, along) * front; };
  return {front,           look({0, 0, 1}), look({1, 0, 0}), look({-1, 0, 0}),
          look({0, 1, 0}), look({0, -1, 0})};
}

bool isAhead(const glm::dvec4& seen) {
  return std::max(std::abs(seen.x), std::abs(seen.y)) < -kWideFace * seen.z;
}

// Where they land, a lamp's texels grow with the distance along its line of sight, as pixels do
// along the eye's. This is the line for which the two grow most alike, by least squares.
glm::dvec3 bestLineOfSight(const glm::dmat4& view, const std::vector<Patch>& patches) {
  constexpr double kDamping = 0.005;  // Points that lie close together are faced squarely.
  glm::dmat3 products(0);
  glm::dvec3 sum(0);
  for (const Patch& patch : patches) {
    const Patch::Point& end = patch.ends[0];
    const glm::dvec3 row = view * glm::dvec4(end.position, 1) / end.pixelSize;
    const double area = patch.pixels.width * patch.pixels.height;
    products += area * (glm::outerProduct(row, row) + glm::dmat3(kDamping * glm::dot(row, row)));
    sum += area * row;
  }
  return glm::normalize(glm::inverse(products) * sum);
}

// Turns a face's view towards that line, in coarse steps, as far as keeps all its points in sight.
glm::dmat4 turnedView(const glm::dmat4& view, const std::vector<Patch>& patches) {
  const glm::dvec3 best = bestLineOfSight(view, patches);
  for (const double share : {1.0, 0.75, 0.5, 0.25}) {
    const glm::dvec3 forward = glm::round(8.0 * glm::mix(glm::dvec3(0, 0, -1), best, share));
    const glm::dmat4 turned = viewAlong({0, 0, 0}, glm::normalize(forward)) * view;
    const auto isInSight = [&](const Patch& patch) {
      return isAhead(turned * glm::dvec4(patch.ends[0].position, 1)) &&
             isAhead(turned * glm::dvec4(patch.ends[1].position, 1));
    };
    if (std::all_of(patches.begin(), patches.end(), isInSight)) return turned;
  }
  return view;
}

// The cube turns towards the points, but in coarse steps, so that it mostly stands still.
void surveyLamp(const Light& light, const std::vector<Patch>& patches, Survey& survey) {
  survey.origin = glm::dvec3(light.position) / light.position.w;
  glm::dvec3 directions(0);
  double logarithms = 0;
  for (const Patch& patch : patches) {
    const glm::dvec3 ray = patch.ends[0].position - survey.origin;
    const double length = glm::length(ray) + patch.ends[0].pixelSize;
    directions += ray / length;
    logarithms += std::log(length);
  }
  const glm::dvec3 rounded = glm::round(4.0 * directions / double(patches.size()));
  const bool isAllRound = rounded == glm::dvec3(0);
  const glm::dvec3 forward = isAllRound ? glm::dvec3(0, 0, -1) : glm::normalize(rounded);
  survey.views = cubeViews(turnedView(viewAlong(survey.origin, forward), patches));
  survey.distance = std::exp(logarithms / double(patches.size()));
  survey.nearest = std::max(kNearShare * survey.distance, light.bulbRadius);
}

// The sun's box reaches far back, so that casters out of view have their true distances too.
void surveySun(const Light& light, const std::vector<Patch>& patches, Survey& survey) {
  survey.origin = glm::dvec3(0);
  survey.views[0] = viewAlong(survey.origin, -glm::normalize(glm::dvec3(light.position)));
  double reach = 0;
  for (const Patch& patch : patches) {
    const Patch::Point& end = patch.ends[1];
    reach = std::max(reach, glm::length(end.position) + 2 * kPatchSize * end.pixelSize);
  }
  survey.distance = reach;
  survey.nearest = -4 * reach;
  survey.farthest = 2 * reach;
}

Survey makeSurvey(const Light& light, const std::vector<Patch>& patches) {
  Survey survey{};
  survey.isSun = light.position.w == 0;
  (survey.isSun ? surveySun : surveyLamp)(light, patches, survey);
  double coarsestPixel = 0;
  survey.finestPixel = INFINITY;
  for (const Patch& patch : patches) {
    survey.finestPixel = std::min(survey.finestPixel, patch.ends[0].pixelSize);
    coarsestPixel = std::max(coarsestPixel, patch.ends[1].pixelSize);
  }
  const double range = 1.001 * coarsestPixel / survey.finestPixel;
  const double slices = std::ceil(std::log(range) / std::log(kSliceRatio));
  survey.sliceRatio = std::pow(range, 1 / std::clamp<double>(slices, 1, kMostSlices));
  return survey;
}

int faceOf(const Survey& survey, const glm::dvec3& point) {
  if (survey.isSun) return 0;
  const glm::dvec4 seen = survey.views[0] * glm::dvec4(point, 1);
  if (isAhead(seen)) return 0;
  if (std::max(std::abs(seen.x), std::abs(seen.y)) < seen.z) return 1;
  if (std::abs(seen.x) > std::abs(seen.y)) return seen.x > 0 ? 2 : 3;
  return seen.y > 0 ? 4 : 5;
}

int groupOf(const Survey& survey, const Patch::Point& point) {
  const double slice = std::log(point.pixelSize / survey.finestPixel) / std::log(survey.sliceRatio);
  const int last = kMostSlices - 1;
  return (slice > 0 ? int(std::min<double>(slice, last)) : 0) * kFaces +
         faceOf(survey, point.position);
}

// A patch whose ends fall in different groups is cut in four, down to single pixels.
std::map<int, std::vector<Patch>> sortIntoGroups(const Frame& frame, const Light& light,
                                                 const Survey& survey, std::vector<Patch> patches) {
  std::map<int, std::vector<Patch>> groups;
  for (size_t i = 0; i < patches.size(); ++i) {
    const Patch patch = patches[i];
    const int group = groupOf(survey, patch.ends[0]);
    if (group == groupOf(survey, patch.ends[1])) {
      groups[group].push_back(patch);
    } else {
      const int half = (std::max(patch.pixels.width, patch.pixels.height) + 1) / 2;
      findPatches(frame, light, patch.pixels, half, patches);
    }
  }
  return groups;
}

// From a face's view to (u, v, depth), once divided by w. A lamp's u and v are x and y over the
// distance, and its depth is linear in one over the distance. The sun's are linear in x, y and z.
glm::dmat4 faceProjection(const Survey& survey) {
  glm::dmat4 matrix(1);
  if (survey.isSun) {
    matrix[2].z = -kFarthestDepth / (survey.farthest - survey.nearest);
    matrix[3].z = matrix[2].z * survey.nearest;
  } else {
    matrix[2] = {0, 0, -kFarthestDepth, -1};
    matrix[3] = {0, 0, -kFarthestDepth * survey.nearest, 0};
  }
  return matrix;
}

// From (u, v, depth) to clip space, for a map that starts at `low` and has that extent.
glm::dmat4 crop(const glm::dvec2& low, const glm::dvec2& extent) {
  glm::dmat4 matrix = glm::translate(glm::dmat4(1), glm::dvec3(-1));
  matrix = glm::scale(matrix, 2.0 / glm::dvec3(extent, 1));
  return glm::translate(matrix, glm::dvec3(-low, 0));
}

// Against acne: moves each point along its own ray, so it stays on the same texel.
glm::dmat4 slideTowardsLight(const Survey& survey, double step) {
  if (survey.isSun) return glm::translate(glm::dmat4(1), glm::dvec3(0, 0, step));
  return glm::scale(glm::dmat4(1), glm::dvec3(1 / (1 + step)));
}

// A film shows in full on a wall that the light only grazes, such as any wall at noon, where the
// texels of the roof's edge would stripe it. This moves each point clear of those, by about a
// texel.
glm::dmat4 stepTowardsEye(const Frame& frame, const glm::dmat4& toFace, double texel,
                          const std::vector<Patch>& patches) {
  const glm::dvec4 eye = eyeOf(frame);
  double share = 0;  // of the way there
  for (const Patch& patch : patches) {
    const glm::dvec4 point(patch.ends[0].position, 1);
    share += texel * (toFace * point).w / glm::length(eye - eye.w * point) / double(patches.size());
  }
  const glm::dmat4 shrink = glm::scale(glm::dmat4(1), glm::dvec3(1 - share * eye.w));
  return glm::translate(glm::dmat4(1), share * glm::dvec3(eye)) * shrink;
}

// How far the edge of a shadow spreads in u and v, for each unit of depth behind its caster. No
// light is taken to look wider than a right angle.
double blurOf(const Survey& survey, double lightSize) {
  if (!(lightSize > 0)) return 0;
  if (!survey.isSun)
    return std::min(lightSize / 2, survey.distance) / survey.nearest / kFarthestDepth;
  const double halfAngle = glm::radians(std::min(lightSize, 90.0) / 2);
  return std::tan(halfAngle) * (survey.farthest - survey.nearest) / kFarthestDepth;
}

struct Bounds {
  glm::dvec2 low{INFINITY};
  glm::dvec2 high{-INFINITY};
  double depth = 0;  // the largest
};

Bounds boundsOf(const Frame& frame, const glm::dmat4& toFace, const std::vector<Patch>& patches) {
  const glm::dmat4 pixelToFace = toFace * liftedPixelToEye(frame);
  Bounds bounds;
  for (const Patch& patch : patches) {
    const auto [low, high] = footprintOf(frame, pixelToFace, patch);
    bounds.low = glm::min(bounds.low, {low.s, low.t});
    bounds.high = glm::max(bounds.high, {high.s, high.t});
    bounds.depth = std::max<double>(bounds.depth, high.depth);
  }
  return bounds;
}

// How large a texel may be, in u and in v, to span one pixel where it lands. That is less on a
// surface which the light sees at a slant, and more on one which the eye does. The mean is of
// squares, so that the places where texels land largest count the most.
glm::dvec2 texelOfOnePixel(const Frame& frame, const glm::dmat4& toFace,
                           const std::vector<Patch>& patches) {
  const glm::dmat4 pixelToFace = toFace * frame.pixelToEye;
  glm::dvec2 squares(0);
  double pixels = 0;
  for (const Patch& patch : patches) {
    const Patch::Point& end = patch.ends[0];
    const int x = end.pixel % frame.area.width;
    const int y = end.pixel / frame.area.width;
    const glm::dvec2 slope = slopeAt(frame, x, y);
    const glm::dvec4 here = pixelToFace * glm::dvec4(x, y, frame.base.depths[end.pixel], 1);
    const auto step = [&](int axis) {
      const glm::dvec4 there = here + pixelToFace[axis] + slope[axis] * pixelToFace[2];
      return glm::dvec2(there) / there.w - glm::dvec2(here) / here.w;
    };
    const glm::dmat2 faceToPixels = glm::inverse(glm::dmat2(step(0), step(1)));
    const double faceOn = (toFace * glm::dvec4(end.position, 1)).w / end.pixelSize;
    const double mostSlant = patch.isFlat ? 4 : 3;  // One pixel says less of a curved patch.
    const double area = patch.pixels.width * patch.pixels.height;
    for (int axis = 0; axis < 2; ++axis) {
      const double span = std::fmin(glm::length(faceToPixels[axis]), mostSlant * faceOn);
      squares[axis] += area * span * span;
    }
    pixels += area;
  }
  return glm::sqrt(pixels / squares);
}

void aimMap(const Mask& mask, const Survey& survey, int face, Map& map) {
  const glm::dmat4 projection = faceProjection(survey);
  const glm::dmat4 view =
      survey.isSun ? survey.views[0] : turnedView(survey.views[face], map.patches);
  Bounds bounds = boundsOf(*mask.frame, projection * view, map.patches);
  if (!survey.isSun) {  // A patch that is right beside a lamp would stretch its map without end.
    bounds.low = glm::max(bounds.low, -1.2 * kWideFace);
    bounds.high = glm::min(bounds.high, 1.2 * kWideFace);
  }

  // A soft edge may come from a caster beside the points. The margin is the penumbra of one that is
  // half way to a lamp, or a quarter of the scene's reach towards the sun.
  const double blur = blurOf(survey, mask.lightSize);
  const double usualGap = survey.isSun ? survey.distance / 4 / (survey.farthest - survey.nearest)
                                       : survey.nearest / survey.distance;
  const double onePixel = survey.finestPixel / (survey.isSun ? 1 : survey.distance);
  const double margin = blur * kFarthestDepth * usualGap + onePixel;
  const glm::dvec2 extent = bounds.high - bounds.low + 2 * margin;

  // A texel's size goes in steps, and the map moves by whole texels, so still shadows stay still.
  glm::dvec2 texel = texelOfOnePixel(*mask.frame, projection * view, map.patches);
  texel =
      glm::clamp(texel / double(mask.texelsPerPixel), extent / kLargestMap, extent / kSmallestMap);
  texel = glm::exp2(glm::round(4.0 * glm::log2(texel)) / 4.0);
  const glm::dvec2 low = (glm::floor((bounds.low - margin) / texel) - 1.0) * texel;
  const glm::dvec2 size = glm::ceil(extent / texel) + 3.0;
  map.width = int(size.x);
  map.height = int(size.y);
  map.projection = crop(low, size * texel) * projection * view;
  map.blur = blur / texel;
  map.middle = -low / texel;
  map.slant = survey.isSun ? glm::dvec2(0) : texel;
  const double coarser = std::max(texel.x, texel.y);
  const double depthOfUnit = survey.isSun ? -projection[2].z : kFarthestDepth - bounds.depth;
  map.tolerance = float(kSteepestSlope * coarser * depthOfUnit);

  // The middle of a texel comes out as a whole number.
  constexpr double kRounding = 3e-7;
  glm::dmat4 toTexels = glm::translate(glm::dmat4(1), glm::dvec3(-0.5 - low / texel, -kRounding));
  toTexels = glm::scale(toTexels, glm::dvec3(1.0 / texel, 1));
  const glm::dmat4 slide = slideTowardsLight(survey, kBiasTexels * coarser);
  const glm::dmat4 eyeToTexels = toTexels * projection * slide * view;
  map.plainLookup = eyeToTexels * liftedPixelToEye(*mask.frame);
  map.lookup = map.plainLookup;
  if (mask.frame->isFilm) {
    const glm::dmat4 step = stepTowardsEye(*mask.frame, projection * view, coarser, map.patches);
    map.lookup = eyeToTexels * step * liftedPixelToEye(*mask.frame);
  }
}

// The light's view goes into the projection, so the drawing keeps its own modelview matrix, and its
// clip planes stay where they were. Either side of a polygon blocks light.
void drawFromLight(Frame& frame, Map& map, bool clampsDepth, const Draw& drawCasters) {
  State state = withQuadsCutAlike(frame.before);
  state.projections.back() = map.projection;
  state.values[GL_VIEWPORT] = {0, 0, map.width, map.height};
  state.isOn[GL_CULL_FACE] = false;
  state.isOn[GL_SCISSOR_TEST] = false;
  state.isOn[GL_DEPTH_CLAMP] = clampsDepth;
  loadState(state);
  startDepths(frame.mapTarget, map.width, map.height);
  drawCasters();
  checkProjectionIsKept(frame, state);
  if (glIsEnabled(GL_CULL_FACE)) {
    // The drawing has switched culling back on. Reversing the winding gives the other sides.
    state.values[GL_FRONT_FACE].x = state.values[GL_FRONT_FACE].x == GL_CCW ? GL_CW : GL_CCW;
    loadState(state);
    bind(frame.mapTarget);
    drawCasters();
  }
  readDepths({0, 0, map.width, map.height}, map.depths);
}

void fitMaps(const Mask& mask, Light& light) {
  const Frame& frame = *mask.frame;
  light.hasShone = light.hasShone || shines(frame, light);
  if (!light.hasShone || !std::isnormal(glm::length(light.position))) return light.maps.clear();
  std::vector<Patch> patches;
  findPatches(frame, light, {0, 0, frame.area.width, frame.area.height}, kPatchSize, patches);
  if (patches.empty()) return light.maps.clear();

  const Survey survey = makeSurvey(light, patches);
  light.usualDistance = survey.distance;
  auto groups = sortIntoGroups(frame, light, survey, std::move(patches));
  light.maps.resize(groups.size());
  auto map = light.maps.begin();
  for (auto& [group, members] : groups) {
    map->patches = std::move(members);
    aimMap(mask, survey, group % kFaces, *map++);
  }
}

}  // namespace

void captureMaps(const Mask& mask, Light& light, const Draw& drawCasters) {
  fitMaps(mask, light);
  // The sun has no near side: depth clamp keeps even a caster that lies behind its box.
  for (Map& map : light.maps) drawFromLight(*mask.frame, map, light.position.w == 0, drawCasters);
}

bool findBulb(Frame& frame, Light& light, const Draw& drawCasters) {
  constexpr int kSize = 16;
  if (light.position.w == 0) return false;
  Survey survey{};
  survey.nearest = light.usualDistance / 1000;
  const double largest = 0.7 * light.usualDistance;
  double radius = 0;
  Map map;
  map.width = kSize;
  map.height = kSize;
  const glm::dvec3 lamp = glm::dvec3(light.position) / light.position.w;
  for (const glm::dmat4& view : cubeViews(viewAlong(lamp, {0, 0, 1}))) {
    map.projection = crop(glm::dvec2(-1), glm::dvec2(2)) * faceProjection(survey) * view;
    drawFromLight(frame, map, false, drawCasters);
    for (int i = 0; i < kSize * kSize; ++i) {
      if (map.depths[i] >= kFarthestDepth) return false;
      const glm::dvec2 place = (glm::dvec2(i % kSize, int(i / kSize)) + 0.5) * (2.0 / kSize) - 1.0;
      const double ahead = survey.nearest / (1 - map.depths[i] / kFarthestDepth);
      radius = std::max(radius, 1.1 * ahead * glm::length(glm::dvec3(place, 1)));
      if (radius > largest) return false;
    }
  }
  const bool isNews = radius > light.bulbRadius;
  light.bulbRadius = radius;
  return isNews;
}

}  // namespace shadow_mask
