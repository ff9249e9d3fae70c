#include "tests/judge/tracing/skies.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace {

// In front of the eye, above it and behind it. A floor with walls is open somewhere.
bool archesOverEye(const Scene& scene, int object) {
  const glm::vec4 eye = -glm::inverse(scene.recording.projection)[2];
  const glm::vec3 from = eye.w == 0 ? glm::vec3(0) : glm::vec3(eye) / eye.w;
  const auto isPartOfIt = [&](int triangle) { return scene.objects.indexOf[triangle] == object; };
  const glm::vec3 ways[] = {{0, 1, -1}, {0, 1, 0}, {0, 1, 1}};
  return std::all_of(std::begin(ways), std::end(ways), [&](glm::vec3 way) {
    return scene.rays.isBlocked({from, way, INFINITY}, isPartOfIt);
  });
}

}  // namespace

Skies findSkies(const Scene& scene, const Frames& frames, const Grid<Expectation>& grid) {
  constexpr int kStrayPixels = 100;
  std::map<int, int> darkened;  // by object that is seen
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const int triangle = grid(x, y).truth.triangle;
      if (triangle >= 0) darkened[scene.objects.indexOf[triangle]] += frames.differAt(x, y);
    }
  }
  // The ground may fill the view, and hide the sky.
  Skies skies;
  for (int object = 0; object < int(scene.objects.all.size()); ++object) {
    if (scene.objects.all[object].isFlat() || darkened[object] > kStrayPixels) continue;
    if (archesOverEye(scene, object)) skies.insert(object);
  }
  return skies;
}

void excuseSkies(const Scene& scene, const Skies& skies, Grid<Expectation>& grid) {
  for (Expectation& pixel : grid.values) {
    if (pixel.kind != Expectation::Shadowed) continue;
    const int triangle = pixel.truth.triangle;
    const Recording::Batch& batch = scene.recording.batchOf(triangle);
    if (!skies.count(scene.objects.indexOf[triangle]) || (batch.lit && !batch.glows)) continue;
    Rays::Ray nearby = scene.rays.towardsLight(pixel.truth, scene.recording.light);
    nearby.length = 0.1f * scene.objects.of(triangle).size() / glm::length(nearby.direction);
    if (!scene.rays.isBlocked(nearby, scene.having(Role::Caster))) {
      pixel.kind = Expectation::Anything;
    }
  }
}
