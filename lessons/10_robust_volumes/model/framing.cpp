// Finds the part of a model that is worth looking at, and the height of the floor under it.
#include <algorithm>
#include <limits>
#include <utility>

#include "steps.h"

namespace {

using Points = std::vector<glm::vec3>;
using Triangles = std::vector<Model::Indices>;

constexpr float kGapRatio = 2.5f;    // What reaches less far than this, times the bulk, is framed.
constexpr float kHighestRoof = 10;   // times the bulk's reach
constexpr float kLargestStand = 40;  // likewise
constexpr float kHuge = std::numeric_limits<float>::max();
const Box kEmpty{glm::vec3(kHuge), glm::vec3(-kHuge)};

Box joined(const Box& a, const Box& b) {
  return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

bool overlap(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(glm::max(a.low, b.low), glm::min(a.high, b.high)));
}

std::vector<Box> boxesOf(const Points& points, const Triangles& triangles) {
  std::vector<Box> boxes;
  boxes.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles) {
    boxes.push_back({glm::min(points[a], glm::min(points[b], points[c])),
                     glm::max(points[a], glm::max(points[b], points[c]))});
  }
  return boxes;
}

glm::vec3 middleOf(const std::vector<Box>& boxes) {
  std::vector<glm::dvec3> centres;
  centres.reserve(boxes.size());
  for (const Box& box : boxes) centres.emplace_back(box.centre());
  return medianOf(std::move(centres));
}

// A ground is low, and all but level. It may have more triangles than what stands on it.
void dropGround(std::vector<Box>& boxes) {
  const float height = middleOf(boxes).y;
  const auto isGround = [&](const Box& box) {
    const float tolerance = box.radius() / 8;
    return box.high.y - box.low.y <= tolerance && box.low.y <= height + 1e-3f * tolerance;
  };
  if (std::all_of(boxes.begin(), boxes.end(), isGround)) return;
  boxes.erase(std::remove_if(boxes.begin(), boxes.end(), isGround), boxes.end());
}

float reachOf(const Box& box, const glm::vec3& middle) {
  return glm::length(glm::max(box.high - middle, middle - box.low));
}

// The bulk holds at least the nearer half of the triangles. Those further out are strays if they
// lie beyond a wide gap, or if they are a few spikes, as from one misplaced vertex.
float reachOfBulk(const std::vector<Box>& boxes, const glm::vec3& middle) {
  constexpr std::size_t kMostSpikes = 12;
  std::vector<std::pair<float, float>> spans;  // to a triangle's far side, and to its near side
  spans.reserve(boxes.size());
  for (const Box& box : boxes) {
    const glm::vec3 nearest = glm::clamp(middle, box.low, box.high);
    spans.emplace_back(reachOf(box, middle), glm::distance(middle, nearest));
  }
  std::sort(spans.begin(), spans.end());
  float reach = spans.back().first;
  float nearestOutside = kHuge;
  for (std::size_t inside = spans.size() - 1; 2 * inside > spans.size(); --inside) {
    nearestOutside = std::min(nearestOutside, spans[inside].second);
    const bool areFew = spans.size() - inside <= kMostSpikes;
    const float inner = spans[inside - 1].first;
    if ((areFew ? spans[inside].first : nearestOutside) > kGapRatio * inner) reach = inner;
  }
  return reach;
}

// A finely made lamp or vase has more triangles than the post or table that it stands on, which is
// still part of the picture. Unlike a ground, a stand is deep; unlike specks, it is large.
Box withItsStand(const Box& bulk, const std::vector<Box>& boxes) {
  Box stand = kEmpty;
  float size = 0;
  for (const Box& box : boxes) {
    const bool isBelow = box.low.y < bulk.low.y && box.high.y < bulk.high.y;
    if (!isBelow || reachOf(box, bulk.centre()) > kLargestStand * bulk.radius()) continue;
    stand = joined(stand, box);
    size = std::max(size, box.radius());
  }
  if (size < bulk.radius()) return bulk;
  const float depth = bulk.low.y - stand.low.y;
  const bool isDeep = depth > stand.radius() / 3;
  // There may be a gap, where a table's top was dropped as a ground.
  const bool isNear = overlap(stand, {bulk.low - depth / 4, bulk.high});
  return isDeep && isNear ? joined(bulk, stand) : bulk;
}

}  // namespace

glm::dvec3 medianOf(std::vector<glm::dvec3> points) {
  const auto middle = points.begin() + std::ptrdiff_t(points.size() / 2);
  glm::dvec3 median{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto isLess = [&](const glm::dvec3& a, const glm::dvec3& b) { return a[axis] < b[axis]; };
    std::nth_element(points.begin(), middle, points.end(), isLess);
    median[axis] = (*middle)[axis];
  }
  return median;
}

Box boxAround(const Points& points) {
  Box box = kEmpty;
  for (const glm::vec3& point : points) box = joined(box, {point, point});
  return box;
}

Box findSubject(const Points& points, const Triangles& triangles) {
  std::vector<Box> boxes = boxesOf(points, triangles);
  dropGround(boxes);
  const glm::vec3 middle = middleOf(boxes);
  float reach = reachOfBulk(boxes, middle);

  // A roof would hide the bulk from a camera that came close, so a room is framed whole.
  const float clear = middle.y + reach;
  const Box overhead{middle, middle + glm::vec3(0, kHighestRoof * reach, 0)};
  for (const Box& box : boxes) {
    const bool isRoof = box.low.y > clear && overlap(box, overhead);
    if (isRoof) reach = std::max(reach, 1.5f * reachOf(box, middle));
  }

  Box subject = kEmpty;
  for (const Box& box : boxes) {
    if (reachOf(box, middle) <= reach) subject = joined(subject, box);
  }
  subject = withItsStand(subject, boxes);
  const Box all = boxAround(points);
  return all.radius() < kGapRatio * subject.radius() ? all : subject;
}

float findFloor(const Points& points, const Triangles& triangles, const Box& subject) {
  constexpr float kClearance = 0.004f;  // A face in the floor's plane would fight with it.
  constexpr float kFlatLift = 0.5f;     // A flat model would lie on its own shadow, and hide it.
  const float radius = subject.radius();
  const Box around{subject.low - radius / 4, subject.high + radius / 4};
  float lowest = subject.low.y;
  for (const Box& box : boxesOf(points, triangles)) {
    if (overlap(box, around)) lowest = std::min(lowest, box.low.y);
  }
  const bool isFlat = subject.high.y - lowest < radius / 20;
  return lowest - radius * (isFlat ? kFlatLift : kClearance);
}
