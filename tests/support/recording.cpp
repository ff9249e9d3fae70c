#include "tests/support/recording.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <stdexcept>
#include <string_view>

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
  if (litOnly) recording.keepTriangles([&](int batch) { return recording.batches[batch].lit; });
  for (const Recording::Triangle& triangle : recording.triangles) {
    recording.reach = std::max(recording.reach, reachOf(triangle));
  }
  return recording;
}

// How far a recording must reach. An endless floor is cut off far beyond the usual lit triangle,
// and an overlay, whose coordinates are pixels, is not the usual one.
float neededReach(const Recording& coarse) {
  std::vector<float> reaches;
  for (const Recording::Triangle& triangle : coarse.triangles) {
    if (coarse.batches[triangle.batch].lit) reaches.push_back(reachOf(triangle));
  }
  if (reaches.empty()) return coarse.reach;
  const auto median = reaches.begin() + long(reaches.size() / 2);
  std::nth_element(reaches.begin(), median, reaches.end());
  return std::min(coarse.reach, 100 * *median);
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
  const float reach = neededReach(decode(request(kAnyScene), litOnly));
  return decode(request(1.1 * reach + 0.1), litOnly);
}
