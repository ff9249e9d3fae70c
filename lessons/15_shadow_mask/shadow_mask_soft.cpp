// Percentage-closer soft shadows, after Fernando (2005). Search the map for what blocks the light:
// the further that is from the point, the wider the penumbra. Then S is the share of the map,
// within that width, that lets the light by.
//
// That is dear, so the second half of this file finds where it need not be done.
#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <optional>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

constexpr int kSearchTaps = 24;
constexpr int kFilterTaps = 40;
constexpr float kSearchTapsPerTexel = 3;  // of a disc's radius, while that gives fewer
constexpr float kFilterTapsPerTexel = 12;
constexpr int kMostTaps = std::max(kSearchTaps, kFilterTaps);
constexpr float kFirstRadius = 24;  // texels
constexpr float kLeastRadius = 1;   // A narrower penumbra is left as the hard edge.
constexpr int kCellSize = 16;       // texels

// Taps, at (u, v) on the light's disc, whose radius is 1.
struct Spiral {
  int count;
  float u[kMostTaps];
  float v[kMostTaps];
  float radius[kMostTaps];
};

// A gap is how far a blocker lies in front of a point, in the map's depth. A penumbra's radius is
// in proportion to it.
struct Answer {
  Place place;
  float visible;  // S, from 0 to 1
  float gap;      // 0 if nothing blocks the light
};

// What the taps need to know about one patch.
struct Filter {
  const Map& map;
  glm::vec2 stepU;  // the light's u and v in texels, for each unit of gap
  glm::vec2 stepV;
  glm::vec2 blur;  // how far its disc then reaches in s and t
  float gapOfOneTexel;
  float nearestOutline;  // the depth of the nearest caster whose penumbra may fall on the patch
};

// A sunflower's spirals, with each number of taps. A power of one half spreads them evenly over the
// disc, and a larger one draws them in to the middle.
std::vector<Spiral> makeSpirals(int mostTaps, float power) {
  constexpr float kGoldenAngle = 2.399963f;
  std::vector<Spiral> spirals(mostTaps + 1);
  for (int count = 1; count <= mostTaps; ++count) {
    Spiral& spiral = spirals[count];
    spiral.count = count;
    for (int i = 0; i < count; ++i) {
      spiral.radius[i] = std::pow((i + 0.5f) / count, power);
      spiral.u[i] = spiral.radius[i] * std::cos(kGoldenAngle * i);
      spiral.v[i] = spiral.radius[i] * std::sin(kGoldenAngle * i);
    }
  }
  return spirals;
}

// A small disc holds few texels, and so needs few taps. A processor takes them four at a time.
const Spiral& choose(const std::vector<Spiral>& spirals, float tapsWanted) {
  return tapsWanted + 4 < spirals.size() ? spirals[4 * int(tapsWanted / 4 + 1)] : spirals.back();
}

// From the light's disc to texels, for each unit of gap. A round lamp is a circle in the middle of
// its map. Further out it is an ellipse, like a ball at the edge of a wide photograph.
glm::mat2 discAt(const Map& map, const Place& place) {
  const glm::vec2 slant = (glm::dvec2(place.s, place.t) - map.middle) * map.slant;
  const float secant = std::sqrt(1 + glm::dot(slant, slant));
  const glm::mat2 stretch = glm::mat2(1) + glm::outerProduct(slant, slant) / (1 + secant);
  return glm::mat2(map.blur.s, 0, 0, map.blur.t) * stretch;
}

Plane receiverAt(const Frame& frame, const Map& map, int x, int y) {
  const double* lookup = glm::value_ptr(map.lookup);
  const double depth = frame.base.depths[y * frame.area.width + x];
  const glm::dvec2 slope = slopeAt(frame, x, y);
  return planeThrough(placeOf(lookup, x, y, depth), placeOf(lookup, x + 1, y, depth + slope.x),
                      placeOf(lookup, x, y + 1, depth + slope.y));
}

// A gap of less than this may be only the receiver's own slope, across a texel. The limit is for
// one that the light sees edge-on, whose slope has no end.
float slackOf(const Map& map, const Plane& receiver) {
  const float slope = std::abs(receiver.slopeS) + std::abs(receiver.slopeT);
  const float limit = 4 * map.tolerance;
  return slope < limit ? slope : limit;
}

// As in the hard comparison, the farthest of the four texels round the point decides.
float gapOverhead(const Map& map, const Plane& receiver) {
  const float* below = texelsRound(map, receiver.place);
  if (!below) return 0;
  const float* above = below + map.width;
  const float farthest = std::max(std::max(below[0], below[1]), std::max(above[0], above[1]));
  const float gap = receiver.place.depth - farthest;
  return gap < slackOf(map, receiver) ? 0 : gap;
}

// What each tap finds. A surface that the light grazes rises steeply towards it, and must not pass
// for its own blocker: a gap of less than `own` may be only that.
struct Taps {
  float gap[kMostTaps];
  float own[kMostTaps];
};

// On a disc that is as wide as the penumbra of `scale`.
Taps readTaps(const Filter& filter, const Plane& receiver, const Spiral& spiral, float scale) {
  const Place place = receiver.place;
  const int width = filter.map.width;
  const float lastS = width - 1;
  const float lastT = filter.map.height - 1;
  const float slack = slackOf(filter.map, receiver);
  int texel[kMostTaps];
  Taps taps;
  for (int i = 0; i < spiral.count; ++i) {
    const float across = scale * (filter.stepU.s * spiral.u[i] + filter.stepV.s * spiral.v[i]);
    const float up = scale * (filter.stepU.t * spiral.u[i] + filter.stepV.t * spiral.v[i]);
    taps.own[i] = slack - 1.25f * (receiver.slopeS * across + receiver.slopeT * up);
    float s = place.s + across + 0.5f;
    float t = place.t + up + 0.5f;
    s = s > 0 ? s : 0;
    t = t > 0 ? t : 0;
    s = s < lastS ? s : lastS;
    t = t < lastT ? t : lastT;
    texel[i] = int(t) * width + int(s);
  }
  const float* depths = filter.map.depths.data();
  for (int i = 0; i < spiral.count; ++i) taps.gap[i] = place.depth - depths[texel[i]];
  return taps;
}

// Step 1, among the blockers whose gaps lie in a range, or a little above it, so that none is cut
// in two. One counts only if it is in the cone from the point to the light's disc.
float findMeanGap(const Filter& filter, const Plane& receiver, float least, float most) {
  static const std::vector<Spiral> kSpirals = makeSpirals(kSearchTaps, 0.75f);
  const Spiral& spiral = choose(kSpirals, kSearchTapsPerTexel * most / filter.gapOfOneTexel);
  const Taps taps = readTaps(filter, receiver, spiral, most);
  float sum = 0;
  int count = 0;
  for (int i = 0; i < spiral.count; ++i) {
    const float gap = taps.gap[i];
    const bool isInRange = (gap >= least) & (gap < 2 * most);  // Unlike &&, & needs no branch.
    const bool counts = isInRange & (gap >= spiral.radius[i] * most) & !(gap < taps.own[i]);
    sum += counts ? gap : 0;
    count += counts;
  }
  return count > 0 ? sum / count : 0;
}

// Step 2. Blockers are not all at the mean, so here the cone is wider. One that is far above the
// range hides what lies under it, and its taps have no say.
float findShareOfLight(const Filter& filter, const Plane& receiver, float meanGap, float most) {
  constexpr float kConeSlope = 0.4f;
  static const std::vector<Spiral> kSpirals = makeSpirals(kFilterTaps, 0.5f);
  const Spiral& spiral = choose(kSpirals, kFilterTapsPerTexel * meanGap / filter.gapOfOneTexel);
  const Taps taps = readTaps(filter, receiver, spiral, meanGap);
  int lit = 0;
  int blocked = 0;
  for (int i = 0; i < spiral.count; ++i) {
    const float gap = taps.gap[i];
    const bool isLit = gap < kConeSlope * meanGap * spiral.radius[i];
    lit += isLit;
    blocked += !isLit & (gap < 2 * most) & !(gap < taps.own[i]);
  }
  return blocked > 0 ? float(lit) / (lit + blocked) : 1;
}

// One mean can't serve both a lampshade and a chair's leg. So the gaps are taken in ranges, each
// four times the last, and the darkest answer stands.
Answer ask(const Filter& filter, const Plane& receiver, int hard) {
  const float leastGap = kLeastRadius * filter.gapOfOneTexel;
  const float overhead = gapOverhead(filter.map, receiver);
  const float largest = std::max(overhead, receiver.place.depth - filter.nearestOutline);
  Answer answer{receiver.place, 1, 0};
  float least = 0;
  float top = kFirstRadius * filter.gapOfOneTexel;
  while (least < largest && answer.visible > 0) {
    const float most = std::min(top, largest);
    float gap = findMeanGap(filter, receiver, least, most);
    // What is straight overhead may have slipped between the taps, or be lost in their mean.
    const bool isOverheadInRange = overhead > least && overhead <= most;
    if (isOverheadInRange && (gap == 0 || gap > 2 * overhead)) gap = overhead;
    const float share = gap > leastGap ? findShareOfLight(filter, receiver, gap, most) : 1;
    answer.visible = std::min(answer.visible, share);
    if (answer.gap == 0) answer.gap = gap;
    least = top;
    top *= 4;
  }
  if (answer.gap <= leastGap) answer.visible = std::min(answer.visible, float(hard) / kLit);
  return answer;
}

// The map shows only the near side of a board, so taps would let light through to its far side.
Answer askPixel(const Frame& frame, const Filter& filter, const Light& light, int x, int y) {
  const int pixel = y * frame.area.width + x;
  const int hard = light.visible[pixel];
  const Plane receiver = receiverAt(frame, filter.map, x, y);
  if (hard == 0 && facesAway(frame, light.inPixels, pixel)) return {receiver.place, 0, 0};
  return ask(filter, receiver, hard);
}

// ---- Doing less ----

// A penumbra starts at a caster's outline, where the map's depth jumps. For each cell of the map,
// this has the depth of the nearest outline in it, or 1.
struct Outlines {
  int columns;
  int rows;
  Depths inCell;
  float nearest;
};

Outlines findOutlines(const Map& map, float jump) {
  constexpr int kStep = 3;
  Outlines outlines{map.width / kCellSize + 1, map.height / kCellSize + 1, {}, 1};
  outlines.inCell.assign(size_t(outlines.columns) * outlines.rows, 1);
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

// Among the outlines that lie over the box, or whose penumbras reach it. Usually there are none.
float findLargestGap(const Outlines& outlines, const glm::vec2& blur, const Footprint& box) {
  const auto cell = [](float texel, int count) {
    return int(std::clamp(texel / kCellSize, 0.f, count - 1.f));
  };
  const auto [low, high] = box;
  const glm::vec2 reach = (high.depth - outlines.nearest) * blur;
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
      if (apartS < gap * blur.s && apartT < gap * blur.t) largest = gap;
    }
  }
  return largest;
}

// A pixel that has been asked, and its own depth in the window.
struct Corner {
  Answer answer;
  float depth;
};

// The work on one patch. A pixel of it, or of the row and column beyond, is asked at most once.
struct Work {
  const Frame& frame;
  const Filter& filter;
  Light& light;
  Rectangle patch;
  std::array<std::optional<Corner>, (kPatchSize + 1) * (kPatchSize + 1)> corners;
};

const Corner& cornerAt(Work& work, int x, int y) {
  std::optional<Corner>& corner =
      work.corners[(y - work.patch.y) * (kPatchSize + 1) + x - work.patch.x];
  if (!corner) {
    const Rectangle& area = work.frame.area;
    x = std::min(x, area.width - 1);
    y = std::min(y, area.height - 1);
    corner = {askPixel(work.frame, work.filter, work.light, x, y),
              work.frame.base.depths[y * area.width + x]};
  }
  return *corner;
}

// A square of pixels, less any that are outside the patch.
struct Block {
  Rectangle pixels;
  int size;
  const Corner* corners[4];  // the bottom two, and then the top two
};

// The hard shadow's S, if that is the same in all of the block. A thin shadow may pass between its
// corners, and only this shows it.
std::optional<int> evenHardShadow(const Work& work, const Rectangle& pixels) {
  const int width = work.frame.area.width;
  const std::uint8_t* first = &work.light.visible[pixels.y * width + pixels.x];
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (first[y * width + x] != *first) return std::nullopt;
    }
  }
  return *first;
}

bool cornersAgree(const Block& block, int hard) {
  for (const Corner* corner : block.corners) {
    if (corner->answer.visible * kLit != hard) return false;
  }
  return true;
}

// Are the penumbras at its corners so much wider than itself that S changes evenly across it?
bool isSmooth(const Filter& filter, const Block& block) {
  constexpr float kLargestStep = 0.25f;
  const auto apart = [&](int first, int second) {
    const Place& a = block.corners[first]->answer.place;
    const Place& b = block.corners[second]->answer.place;
    return std::max(std::abs(a.s - b.s) / filter.blur.s, std::abs(a.t - b.t) / filter.blur.t);
  };
  const float leastGap = 0.7f * std::max(apart(0, 3), apart(1, 2));
  bool hasPenumbra = false;
  for (const Corner* corner : block.corners) {
    const Answer& answer = corner->answer;
    if (answer.gap > 0 && answer.gap < leastGap) return false;
    if (std::abs(answer.visible - block.corners[0]->answer.visible) > kLargestStep) return false;
    hasPenumbra |= answer.gap > 0;
  }
  return hasPenumbra;
}

// Do all of its pixels lie on the surface that its corners span?
bool isOneSurface(const Frame& frame, const Block& block) {
  const auto [a, b, c, d] = block.corners;
  const auto [least, most] = std::minmax({a->depth, b->depth, c->depth, d->depth});
  const float tolerance = 0.1f * (most - least) + 2e-7f;
  for (int y = 0; y < block.pixels.height; ++y) {
    const float* row = &frame.base.depths[(block.pixels.y + y) * frame.area.width + block.pixels.x];
    for (int x = 0; x < block.pixels.width; ++x) {
      const Blend blend{float(x) / block.size, float(y) / block.size};
      if (std::abs(row[x] - blend(a->depth, b->depth, c->depth, d->depth)) > tolerance)
        return false;
    }
  }
  return true;
}

void blendCorners(Work& work, const Block& block) {
  const auto [a, b, c, d] = block.corners;
  for (int y = 0; y < block.pixels.height; ++y) {
    std::uint8_t* row =
        &work.light.visible[(block.pixels.y + y) * work.frame.area.width + block.pixels.x];
    for (int x = 0; x < block.pixels.width; ++x) {
      const Blend blend{float(x) / block.size, float(y) / block.size};
      row[x] =
          toByte(blend(a->answer.visible, b->answer.visible, c->answer.visible, d->answer.visible));
    }
  }
}

// Gives S to a whole block, if its corners say enough. Returns false if not.
bool answerByCorners(Work& work, const Rectangle& pixels, int size) {
  constexpr int kLargestPlain = 8;
  constexpr int kLargestBlend = 4;
  if (size > kLargestPlain) return false;
  const std::optional<int> hard = evenHardShadow(work, pixels);
  if (!hard && size > 2) return false;
  Block block{pixels, size, {}};
  for (int i = 0; i < 4; ++i) {
    block.corners[i] = &cornerAt(work, pixels.x + i % 2 * size, pixels.y + i / 2 * size);
  }
  if (hard && cornersAgree(block, *hard)) return true;
  if (size > kLargestBlend || !isSmooth(work.filter, block) || !isOneSurface(work.frame, block)) {
    return false;
  }
  blendCorners(work, block);
  return true;
}

// A block that its corners can't answer is cut in four, down to single pixels.
void softenBlock(Work& work, int x, int y, int size) {
  const Rectangle pixels{x, y, std::min(size, work.patch.x + work.patch.width - x),
                         std::min(size, work.patch.y + work.patch.height - y)};
  if (pixels.width <= 0 || pixels.height <= 0) return;
  if (size == 1) {
    const int pixel = y * work.frame.area.width + x;
    if (!receives(work.frame, work.light, pixel)) return;
    work.light.visible[pixel] = toByte(cornerAt(work, x, y).answer.visible);
  } else if (!answerByCorners(work, pixels, size)) {
    const int half = size / 2;
    for (int i = 0; i < 4; ++i) softenBlock(work, x + i % 2 * half, y + i / 2 * half, half);
  }
}

}  // namespace

void softenEdges(const Frame& frame, const Map& map, Light& light) {
  const float gapOfOneTexel = float(1 / std::max(map.blur.s, map.blur.t));
  const Outlines outlines = findOutlines(map, gapOfOneTexel / 2);
  for (const Patch& patch : map.patches) {
    const Footprint box = footprintOf(frame, map.lookup, patch);
    const glm::mat2 disc = discAt(map, placeOfPixel(frame, map.lookup, patch.ends[1].pixel));
    const glm::vec2 blur(std::hypot(disc[0].s, disc[1].s), std::hypot(disc[0].t, disc[1].t));
    const float largestGap = findLargestGap(outlines, blur, box);
    if (largestGap <= kLeastRadius * gapOfOneTexel) continue;
    const Filter filter{map, disc[0], disc[1], blur, gapOfOneTexel, box.high.depth - largestGap};
    Work work{frame, filter, light, patch.pixels, {}};
    softenBlock(work, patch.pixels.x, patch.pixels.y, kPatchSize);
  }
}

}  // namespace shadow_mask
