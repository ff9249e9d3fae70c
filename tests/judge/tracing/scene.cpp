#include "tests/judge/tracing/scene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

namespace {

using Batch = Recording::Batch;

bool sameCamera(const Batch& one, const Batch& other) {
  return one.projection == other.projection && one.viewport == other.viewport;
}

Recording viewedAs(Recording recording, const Batch& camera) {
  recording.viewAs(camera, 0);
  return recording;
}

// Is the batch's matrix inside out, and another's as a plane with this normal would mirror it?
bool isMirrorImage(const Recording& recording, const Batch& batch, glm::vec3 normal) {
  if (isFlattened(batch) || glm::determinant(batch.modelview) > 0) return false;
  const glm::mat3 mirror = glm::mat3(1) - 2.f * glm::outerProduct(normal, normal);
  const glm::mat3 original = mirror * glm::mat3(batch.modelview);
  return std::any_of(recording.batches.begin(), recording.batches.end(), [&](const Batch& other) {
    float gap = 0;
    for (int i = 0; i < 3; ++i) gap += glm::distance(original[i], glm::vec3(other.modelview[i]));
    return gap < 0.05f * glm::length(original[0]);
  });
}

bool showsThrough(const Recording& recording, int triangle) {
  if (!recording.batchOf(triangle).blendsByAlpha) return false;
  const glm::vec2 spots[] = {{0.33f, 0.33f}, {0.05f, 0.05f}, {0.9f, 0.05f}, {0.05f, 0.9f}};
  return std::any_of(std::begin(spots), std::end(spots), [&](glm::vec2 at) {
    return recording.isSolidAt(triangle, at) && recording.alphaAt(triangle, at) < 0.95f;
  });
}

std::vector<int> largestFlat(const Objects& objects) {
  constexpr size_t kEnough = 16;
  std::vector<int> flat;
  for (int i = 0; i < int(objects.all.size()); ++i) {
    if (objects.all[i].isFlat()) flat.push_back(i);
  }
  std::stable_sort(flat.begin(), flat.end(), [&](int one, int other) {
    return objects.all[one].size() > objects.all[other].size();
  });
  flat.resize(std::min(flat.size(), kEnough));
  return flat;
}

// A blended cut-out is soft only at its rim, and still casts.
bool isTranslucent(const Recording& recording, int triangle) {
  const Batch& batch = recording.batchOf(triangle);
  if (batch.stippled) return true;
  if (batch.blendsByAlpha && batch.alpha.map >= 0) return batch.alpha.keepsBelow;
  return showsThrough(recording, triangle);
}

}  // namespace

// Of the cameras that draw lit polygons, the one with the largest viewport, and then the most
// solid ones.
const Batch* findCamera(const Recording& recording) {
  std::vector<std::pair<const Batch*, int>> cameras;
  for (const Recording::Triangle& triangle : recording.triangles) {
    const Batch& batch = recording.batches[triangle.batch];
    if (!batch.lit) continue;
    const auto same = [&](const auto& camera) { return sameCamera(*camera.first, batch); };
    const auto found = std::find_if(cameras.rbegin(), cameras.rend(), same);
    if (found == cameras.rend()) {
      cameras.emplace_back(&batch, 1);
    } else {
      found->second += batch.leavesDepth;
    }
  }
  const auto rank = [](const auto& camera) {
    return std::pair(long(camera.first->viewport.z) * camera.first->viewport.w, camera.second);
  };
  const auto best = std::max_element(cameras.begin(), cameras.end(), [&](auto& one, auto& other) {
    return rank(one) < rank(other);
  });
  return best == cameras.end() ? nullptr : best->first;
}

bool isFlattened(const Batch& batch) {
  const glm::mat4& matrix = batch.modelview;
  const bool projective = matrix[0].w != 0 || matrix[1].w != 0 || matrix[2].w != 0;
  const glm::mat3 linear(matrix);
  const float longest =
      std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
  return projective || std::abs(glm::determinant(linear)) <= 1e-6f * std::pow(longest, 3.f);
}

int countMeansOfShadow(const Recording& recording) {
  int count = 0;
  for (const Batch& batch : recording.batches) count += batch.stencilled + batch.projectsTexture;
  return count;
}

Scene::Scene(Recording frame, const Batch& camera, std::optional<int> askedLight)
    : recording(viewedAs(std::move(frame), camera)), rays(recording), objects(recording) {
  for (int i = 0; i < int(recording.triangles.size()); ++i) {
    const Batch& batch = recording.batchOf(i);
    const bool isSolid = batch.lit && !batch.glows && !isTranslucent(recording, i);
    const Role role = isSolid ? Role::Caster : Role::MayCast;
    roles.push_back(sameCamera(batch, camera) ? role : Role::Overlay);
    hasDepthless_ |= roles.back() != Role::Overlay && !batch.leavesDepth;
  }
  findReflections();
  findLight(askedLight);
  findMarkers();
}

// A reflection is the mirror image of something, behind a plane. Either the plane is blended over
// it, or it is blended or stencilled into the plane.
void Scene::findReflections() {
  std::vector<glm::vec4> sums(recording.batches.size());  // of each batch's corners
  std::vector<bool> isLaidIn(recording.batches.size());
  std::vector<int> blendedUntil(objects.all.size(), -1);  // each object's last blended batch
  for (int i = 0; i < int(roles.size()); ++i) {
    const int batch = recording.triangles[i].batch;
    const bool blended = showsThrough(recording, i) || recording.batchOf(i).alpha.unknown;
    sums[batch] += glm::vec4(recording.triangles[i].corners[0], 1);
    if (blended || recording.batchOf(i).stencilled) isLaidIn[batch] = true;
    if (blended) blendedUntil[objects.indexOf[i]] = batch;
  }
  const glm::vec4 eye = -glm::inverse(recording.projection)[2];
  std::vector<bool> isReflection(recording.batches.size());
  for (const int mirror : largestFlat(objects)) {
    const glm::vec4 plane = objects.all[mirror].plane;
    for (int batch = 0; batch < int(sums.size()); ++batch) {
      const bool isBehind = glm::dot(plane, sums[batch]) * glm::dot(plane, eye) < 0;
      if (!isBehind || !(isLaidIn[batch] || batch < blendedUntil[mirror])) continue;
      if (isMirrorImage(recording, recording.batches[batch], plane)) isReflection[batch] = true;
    }
  }
  for (size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] != Role::Overlay && isReflection[recording.triangles[i].batch]) {
      roles[i] = Role::Reflection;
    }
  }
}

// Its position is the one that lights most of what the eye sees.
void Scene::findLight(std::optional<int> asked) {
  const auto isLitBy = [&](int triangle, int index) {
    const Batch& batch = recording.batchOf(triangle);
    return roles[triangle] < Role::Reflection && batch.lit && batch.lights[index].shines;
  };
  light = asked.value_or(0);
  int lastLit = -1;
  for (int index = light; lastLit < 0 && index <= asked.value_or(7); ++index) {
    for (int i = 0; i < int(roles.size()); ++i) {
      if (isLitBy(i, index)) lastLit = i;
    }
    if (lastLit >= 0) light = index;
  }
  recording.lightIsOn = lastLit >= 0;
  if (lastLit < 0) return;

  recording.light = recording.batchOf(lastLit).lights[light].position;
  std::map<std::array<float, 4>, int> votes;
  int most = 0;
  for (const Rays::Ray& sight : probes()) {
    const auto seen = seenAlong(sight);
    const auto lit = rays.firstSeen(sight, [&](int triangle) { return isLitBy(triangle, light); });
    if (!seen || !lit || lit->distance > 1.001f * seen->distance) continue;
    const glm::vec4 at = recording.batchOf(lit->triangle).lights[light].position;
    const int count = ++votes[{at.x, at.y, at.z, at.w}];
    if (count > most) recording.light = at;
    most = std::max(most, count);
  }
}

// A marker is small, and holds the lamp. A sun's lies where the lamp would be if its w were 1.
void Scene::findMarkers() {
  const glm::vec4 lamp = recording.light;
  std::vector<glm::vec3> places;
  if (lamp.w != 0) places.push_back(glm::vec3(lamp) / lamp.w);
  for (const glm::mat4& camera : recording.savedMatrices) {
    if (lamp.w == 0) places.emplace_back(camera[3] + lamp);
  }
  std::vector<glm::vec3> seen;
  for (const Rays::Ray& sight : probes()) {
    const auto hit = seenAlong(sight);
    if (hit) seen.push_back(sight.origin + hit->distance * sight.direction);
  }
  for (const glm::vec3& place : places) {
    float meanDistance = 0;
    for (const glm::vec3& point : seen) meanDistance += glm::distance(point, place) / seen.size();
    for (int i = 0; i < int(objects.all.size()); ++i) {
      const Object& object = objects.all[i];
      if (object.size() > 0.6f * meanDistance) continue;
      if (lamp.w != 0 && object.holds(place, 0.1f * object.size())) setRole(i, Role::NeverCasts);
      if (lamp.w == 0 && glm::distance(object.centre(), place) < 0.03f * object.size()) {
        setRole(i, Role::MayCast);
      }
    }
  }
}

// What leaves no depth is covered by all that comes later. What tests none covers all before.
std::optional<Tracer::Hit> Scene::seenAlong(const Rays::Ray& sight) const {
  const auto solid = rays.firstSeen(sight, [&](int triangle) {
    return roles[triangle] < Role::Reflection && recording.batchOf(triangle).leavesDepth;
  });
  if (!hasDepthless_) return solid;
  const int earliest = solid ? recording.triangles[solid->triangle].batch : -1;
  const auto depthless = [&](bool tested) -> Rays::Among {
    return [this, earliest, tested](int triangle) {
      const Batch& batch = recording.batchOf(triangle);
      return roles[triangle] < Role::Reflection && !batch.leavesDepth &&
             batch.depthTested == tested && recording.triangles[triangle].batch > earliest;
    };
  };
  auto tested = rays.firstSeen(sight, depthless(true));
  if (!tested || (solid && tested->distance > 0.999f * solid->distance)) tested = solid;
  const auto untested = rays.firstSeen(sight, depthless(false));
  if (!tested || !untested) return tested ? tested : untested;
  return untested->triangle > tested->triangle ? untested : tested;
}

bool Scene::isTranslucentAt(const Tracer::Hit& hit) const {
  const Batch& batch = recording.batchOf(hit.triangle);
  return batch.stippled || (batch.blendsByAlpha && recording.alphaAt(hit.triangle, hit.at) < 0.95f);
}

Rays::Among Scene::having(Role role) const {
  return [this, role](int triangle) { return roles[triangle] == role; };
}

void Scene::setRole(int object, Role role, std::optional<Role> only) {
  for (size_t i = 0; i < roles.size(); ++i) {
    if (only && roles[i] != *only) continue;
    if (objects.indexOf[i] == object && roles[i] < Role::Reflection) roles[i] = role;
  }
}

std::vector<Rays::Ray> Scene::probes() const {
  constexpr int kPerSide = 48;
  const glm::ivec4 viewport = recording.viewport;
  std::vector<Rays::Ray> grid;
  for (int row = 0; row < kPerSide; ++row) {
    for (int column = 0; column < kPerSide; ++column) {
      const auto sight =
          rays.throughPixel(viewport.x + (2 * column + 1) * viewport.z / 2 / kPerSide,
                            viewport.y + (2 * row + 1) * viewport.w / 2 / kPerSide);
      if (sight) grid.push_back(*sight);
    }
  }
  return grid;
}
