#include "tests/support/recording.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace {

void take(std::string_view& bytes, void* into, size_t count) {
  if (count > bytes.size()) throw std::runtime_error("the recording is cut short");
  if (count > 0) std::memcpy(into, bytes.data(), count);
  bytes.remove_prefix(count);
}

template <class Item>
std::vector<Item> takeItems(std::string_view& bytes, size_t count) {
  std::vector<Item> items(count);
  take(bytes, items.data(), count * sizeof(Item));
  return items;
}

float reachOf(const Recording::Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const glm::vec3 largest = glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c)));
  return std::max({largest.x, largest.y, largest.z});
}

// The lit triangle at the median distance, which is no overlay, film or endless floor.
const Recording::Triangle* usualTriangle(const Recording& recording) {
  std::vector<std::pair<float, const Recording::Triangle*>> lit;
  for (const bool mustLeaveDepth : {true, false}) {
    if (!lit.empty()) break;
    for (const Recording::Triangle& triangle : recording.triangles) {
      const Recording::Batch& batch = recording.batches[triangle.batch];
      if (batch.lit && batch.leavesDepth == mustLeaveDepth)
        lit.emplace_back(reachOf(triangle), &triangle);
    }
  }
  if (lit.empty()) return nullptr;
  const auto median = lit.begin() + long(lit.size() / 2);
  std::nth_element(lit.begin(), median, lit.end());
  return median->second;
}

// That of the scene, without overlays. An endless floor is cut off far beyond the usual triangle.
float reachOf(const Recording& recording) {
  const Recording::Triangle* usual = usualTriangle(recording);
  float reach = 0;
  for (const Recording::Triangle& triangle : recording.triangles) {
    const Recording::Batch& batch = recording.batches[triangle.batch];
    if (usual && batch.projection != recording.batches[usual->batch].projection) continue;
    reach = std::max(reach, reachOf(triangle));
  }
  return usual ? std::min(reach, 100 * reachOf(*usual)) : reach;
}

// A program with a stray pointer may have written over the harness's memory.
void checkIndices(const Recording& recording) {
  bool sound = true;
  for (const Recording::Triangle& triangle : recording.triangles) {
    sound &= size_t(triangle.batch) < recording.batches.size();
  }
  for (const Recording::Batch& batch : recording.batches) {
    sound &= batch.alpha.map < int(recording.alphaMaps.size());
  }
  if (!sound) throw std::runtime_error("the recording is corrupt");
}

bool isFinite(const Recording::Triangle& triangle) {
  const glm::vec3 sum = triangle.corners[0] + triangle.corners[1] + triangle.corners[2];
  return std::isfinite(sum.x + sum.y + sum.z);
}

Recording decode(std::string_view bytes, bool litOnly) {
  protocol::Counts counts{};
  take(bytes, &counts, sizeof counts);
  Recording recording;
  recording.batches = takeItems<Recording::Batch>(bytes, counts.batches);
  recording.triangles = takeItems<Recording::Triangle>(bytes, counts.triangles);
  recording.savedMatrices = takeItems<glm::mat4>(bytes, counts.savedMatrices);
  recording.alphaMaps.resize(counts.alphaMaps);
  for (Recording::AlphaMap& map : recording.alphaMaps) {
    take(bytes, static_cast<protocol::AlphaMap*>(&map), sizeof(protocol::AlphaMap));
    map.texels.resize(size_t(map.size.x) * map.size.y);
    take(bytes, map.texels.data(), map.texels.size());
  }
  checkIndices(recording);
  std::vector<Recording::Triangle>& triangles = recording.triangles;
  triangles.erase(std::stable_partition(triangles.begin(), triangles.end(), isFinite),
                  triangles.end());
  if (litOnly) recording.keepTriangles([&](int batch) { return recording.batches[batch].lit; });
  recording.reach = reachOf(recording);
  return recording;
}

int wrapped(int texel, int size, protocol::AlphaMap::Wrap wrap) {
  if (wrap == protocol::AlphaMap::Clamp) return std::clamp(texel, 0, size - 1);
  const int period = wrap == protocol::AlphaMap::Mirror ? 2 * size : size;
  const int within = (texel % period + period) % period;
  return within < size ? within : period - 1 - within;
}

float sample(const Recording::AlphaMap& map, glm::vec2 coordinates) {
  const auto texel = [&](glm::ivec2 at) {
    const int column = wrapped(at.x, map.size.x, map.wrap[0]);
    const int row = wrapped(at.y, map.size.y, map.wrap[1]);
    return static_cast<unsigned char>(map.texels[size_t(row) * map.size.x + column]) / 255.f;
  };
  const glm::vec2 position = coordinates * glm::vec2(map.size);
  if (!(std::abs(position.x) + std::abs(position.y) < 1e9f)) return texel({0, 0});
  if (!map.smooth) return texel(glm::floor(position));
  const glm::ivec2 low = glm::floor(position - 0.5f);
  const glm::vec2 share = glm::fract(position - 0.5f);
  const float below = glm::mix(texel(low), texel(low + glm::ivec2(1, 0)), share.x);
  const float above = glm::mix(texel(low + glm::ivec2(0, 1)), texel(low + 1), share.x);
  return glm::mix(below, above, share.y);
}

}  // namespace

float Recording::alphaAt(int triangle, glm::vec2 at) const {
  const protocol::Alpha& alpha = batchOf(triangle).alpha;
  const auto& [a, b, c] = triangles[triangle].paint;
  const glm::vec3 paint = a + at.x * (b - a) + at.y * (c - a);
  const float ofTexture = alpha.map < 0 ? 1 : sample(alphaMaps[alpha.map], paint);
  return ofTexture * (alpha.fromVertex ? paint.z : 1);
}

bool Recording::isSolidAt(int triangle, glm::vec2 at) const {
  const protocol::Alpha& test = batchOf(triangle).alpha;
  if (test.keepsBelow && test.keepsEqual && test.keepsAbove) return true;
  const long alpha = std::lround(255 * alphaAt(triangle, at));
  const long reference = std::lround(255 * test.reference);
  if (alpha == reference) return test.keepsEqual;
  return alpha < reference ? test.keepsBelow : test.keepsAbove;
}

void Recording::keepTriangles(const std::function<bool(int)>& wanted) {
  const auto unwanted = [&](const Triangle& triangle) { return !wanted(triangle.batch); };
  triangles.erase(std::remove_if(triangles.begin(), triangles.end(), unwanted), triangles.end());
}

void Recording::viewAs(const Batch& batch, int lightIndex) {
  projection = batch.projection;
  viewport = batch.viewport;
  light = batch.lights.at(lightIndex).position;
  lightIsOn = batch.lights.at(lightIndex).shines;
}

// The first, coarse recording finds the scene's extent. The second spends all its precision there.
Recording recordFrame(const std::function<std::string(double)>& request, bool litOnly) {
  constexpr double kAnyScene = 1e5;
  const float reach = decode(request(kAnyScene), litOnly).reach;
  return decode(request(1.1 * reach + 0.1), litOnly);
}
