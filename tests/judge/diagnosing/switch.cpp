// Compares the frames on the two sides of the switch, to see whether it does something else.
#include <algorithm>
#include <cmath>
#include <map>

#include "tests/judge/diagnosing/doubts.h"

namespace {

using Batch = Recording::Batch;

bool movesTheLight(const Scene& off, const Recording& on) {
  bool shines = false;
  for (const Batch& batch : on.batches) {
    const protocol::Light& light = batch.lights[off.light];
    if (!batch.lit || !light.shines) continue;
    const float shift = glm::distance(light.position, off.recording.light);
    if (shift <= 1e-3f * glm::length(light.position)) return false;
    shines = true;
  }
  return shines;
}

// Is there an object that the eye sees in `one`, and that is not in the same place in `other`?
bool hasObjectNotIn(const Scene& one, const Scene& other, const Rays::Among& counts) {
  const float margin = 1e-3f * one.recording.reach;
  std::map<int, glm::ivec2> probes;  // by object: how many see it, and how many miss it in `other`
  for (const Rays::Ray& sight : one.probes()) {
    const auto hit = one.seenAlong(sight);
    if (!hit || !counts(hit->triangle)) continue;
    const glm::vec3 normal = one.rays.normal(hit->triangle);
    const glm::vec3 point = sight.origin + hit->distance * sight.direction;
    const bool isThere = other.rays.isBlocked({point + margin * normal, -normal, 2 * margin});
    probes[one.objects.indexOf[hit->triangle]] += glm::ivec2(1, !isThere);
  }
  return std::any_of(probes.begin(), probes.end(), [](const auto& object) {
    return object.second.y >= 3 && object.second.y > 0.3 * object.second.x;
  });
}

std::optional<std::string> changeOfScene(const Scene& off, const Recording& withShadows) {
  const Batch* camera = findCamera(withShadows);
  // It may work the picture out for itself, and only hand it to GL.
  if (!camera || camera->projection == glm::mat4(1)) return std::nullopt;
  const Scene on(withShadows, *camera, off.light);
  if (hasObjectNotIn(off, on, off.having(Role::Caster))) {
    return "moves or removes something, or the camera. (An animation that steps whenever the "
           "casters are drawn does so too: step it once a frame)";
  }
  const auto isSolid = [&](int triangle) {
    const Batch& batch = on.recording.batchOf(triangle);
    return batch.leavesDepth && !batch.stencilled && !isFlattened(batch) &&
           on.objects.of(triangle).thickness > 0.1f * on.objects.of(triangle).size();
  };
  if (hasObjectNotIn(on, off, isSolid)) return "adds an object to the scene";
  return std::nullopt;
}

// Across the true edges on one surface, is the frame with shadows off darker on the shadow's side?
bool leavesShadowsOn(const Exam& exam) {
  constexpr int kAcross = 8;
  const Grid<Expectation>& expected = exam.expectations;
  const auto brightness = [&](glm::ivec2 pixel) {
    const glm::ivec3 colour = exam.frames.shadowless.at(pixel);
    return colour.r + colour.g + colour.b;
  };
  int pairs = 0;
  int darker = 0;
  const glm::ivec2 steps[] = {{kAcross, 0}, {-kAcross, 0}, {0, kAcross}, {0, -kAcross}};
  for (int y = kAcross; y < expected.height - kAcross; ++y) {
    for (int x = kAcross; x < expected.width - kAcross; ++x) {
      const Expectation& inside = expected(x, y);
      if (inside.truth.kind != Truth::Shadowed || inside.onEdge || !inside.onPlane) continue;
      for (const glm::ivec2& step : steps) {
        const Expectation& outside = expected(x + step.x, y + step.y);
        if (outside.truth.kind != Truth::Lit || outside.onEdge || !outside.onPlane) continue;
        const Rays& rays = exam.scene->rays;
        if (glm::dot(rays.normal(inside.truth.triangle), rays.normal(outside.truth.triangle)) <
            0.99f) {
          continue;
        }
        ++pairs;
        darker += brightness({x, y}) < 0.92 * brightness(glm::ivec2(x, y) + step);
      }
    }
  }
  return pairs >= 100 && darker > 0.7 * pairs;
}

}  // namespace

std::optional<std::string> doubtTheSwitch(const Exam& exam, bool drawsMore) {
  const Scene& off = *exam.scene;
  if (auto change = changeOfScene(off, exam.withShadows)) return change;
  if (movesTheLight(off, exam.withShadows)) return "moves the light, or starts or stops it";
  if (leavesShadowsOn(exam)) return "leaves the shadows on either way";
  const bool paintsItsOwn = exam.withShadows.triangles.empty();
  // With a stencil or a map in use, the switch may be no more than their test.
  if (!drawsMore && !paintsItsOwn && countMeansOfShadow(exam.withShadows) == 0) {
    return "changes only how things are lit or coloured: it draws nothing more, and there is no "
           "stencil test or projected texture";
  }
  return std::nullopt;
}
