#include "tests/judge/tracing/expectation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tests/judge/tracing/flattened.h"
#include "tests/judge/tracing/skies.h"

namespace {

constexpr int kFilterBand = 6;
// Where N·L is less, a curved surface is too dim to tell, and the facets that shadow it are moot.
constexpr float kMinCosine = 0.3f;
constexpr float kMinCosineOnPlanes = 0.1f;

// On a coarse grid: how many pixels each object would shade, and how many of those are dark.
struct Survey {
  struct Count {
    int hidden = 0;
    int darkened = 0;
  };
  std::map<int, Count> byObject;
  int facingLight = 0;
};

// Of the `doubtful` triangles, where no other caster hides the light.
Survey survey(const Scene& scene, const Frames& frames, const Rays::Among& doubtful) {
  constexpr int kStride = 12;
  const auto isSure = [&](int triangle) {
    return scene.roles[triangle] == Role::Caster && !doubtful(triangle);
  };
  Survey result;
  for (int y = 0; y < frames.shadows.height; y += kStride) {
    for (int x = 0; x < frames.shadows.width; x += kStride) {
      const auto sight = scene.rays.throughPixel(x, y);
      const auto hit = sight ? scene.seenAlong(*sight) : std::nullopt;
      if (!hit) continue;
      const Truth truth = scene.rays.truthAt(*sight, *hit, isSure);
      if (truth.kind != Truth::Lit) continue;
      ++result.facingLight;
      std::set<int> objects;
      const Rays::Ray toLight = scene.rays.towardsLight(truth, scene.recording.light);
      for (const Tracer::Hit& each : scene.rays.crossings(toLight, doubtful)) {
        if (!scene.recording.isSolidAt(each.triangle, each.at)) continue;
        objects.insert(scene.objects.indexOf[each.triangle]);
      }
      for (const int object : objects) {
        ++result.byObject[object].hidden;
        result.byObject[object].darkened += frames.differAt(x, y);
      }
    }
  }
  return result;
}

// A sky or a room lies round the eye, and would hide the light from nearly all that it sees. If
// lit, it casts only if the program has it cast; if unlit, never. And what may cast, but plainly
// does not, must not excuse the pixels under it.
void settleRoles(Scene& scene, const Frames& frames) {
  constexpr int kPlainly = 20;
  for (const Role role : {Role::Caster, Role::MayCast}) {
    const Survey found = survey(scene, frames, [&](int triangle) {
      return scene.roles[triangle] == role &&
             (role == Role::MayCast || scene.objects.of(triangle).holds({0, 0, 0}));
    });
    for (const auto& [object, count] : found.byObject) {
      const bool hidesAll = count.hidden > 0.8 * found.facingLight;
      const bool castsNone = count.darkened < 0.5 * count.hidden;
      const bool isIdle = role == Role::Caster
                              ? hidesAll && castsNone
                              : hidesAll || (count.hidden >= kPlainly && castsNone);
      if (isIdle) scene.setRole(object, Role::NeverCasts, role);
    }
  }
}

// Is there something behind a translucent surface, with a role that comes before `limit`? Its own
// far side doesn't count, but an opaque thing that it stands on does, though they share corners.
bool showsBehind(const Scene& scene, const Rays::Ray& sight, const Tracer::Hit& hit, Role limit) {
  const int object = scene.objects.indexOf[hit.triangle];
  const auto isOther = [&](int triangle) {
    return scene.roles[triangle] < limit && scene.objects.indexOf[triangle] != object;
  };
  const float past = 1.001f * hit.distance;
  const Rays::Ray onwards{sight.origin + past * sight.direction, sight.direction, INFINITY};
  return scene.rays.isBlocked(sight, isOther) ||
         scene.rays.firstSeen(onwards, scene.having(Role::Caster)).has_value();
}

Expectation expectAt(const Scene& scene, int x, int y, bool someMayCast, bool holesMayCast) {
  Expectation pixel;
  const auto sight = scene.rays.throughPixel(x, y);
  if (!sight) return pixel;
  const auto hit = scene.seenAlong(*sight);
  if (!hit) {
    pixel.kind = Expectation::Air;
    return pixel;
  }
  pixel.truth = scene.rays.truthAt(*sight, *hit, scene.having(Role::Caster));
  pixel.kind = pixel.truth.kind == Truth::Lit ? Expectation::Lit : Expectation::Shadowed;
  if (scene.isTranslucentAt(*hit)) {
    pixel.veiled = showsBehind(scene, *sight, *hit, Role::Overlay);
    if (showsBehind(scene, *sight, *hit, Role::NeverCasts)) pixel.kind = Expectation::Anything;
  }
  if (pixel.kind != Expectation::Lit || !(someMayCast || holesMayCast)) return pixel;
  const Rays::Ray toLight = scene.rays.towardsLight(pixel.truth, scene.recording.light);
  if (scene.rays.isBlocked(toLight, scene.having(Role::MayCast)) ||
      (holesMayCast && !scene.rays.crossings(toLight, scene.having(Role::Caster)).empty())) {
    pixel.kind = Expectation::Anything;
  }
  return pixel;
}

void markPlanes(const Scene& scene, const Skies& skies, Grid<Expectation>& grid) {
  Grid<Truth> truth(grid.width, grid.height);
  for (size_t i = 0; i < grid.values.size(); ++i) truth.values[i] = grid.values[i].truth;
  const std::vector<bool> large = findLargePlanes(scene.recording, truth, [&](int triangle) {
    return scene.roles[triangle] < Role::NeverCasts &&
           !skies.count(scene.objects.indexOf[triangle]);
  });
  for (Expectation& pixel : grid.values) {
    pixel.onPlane = pixel.truth.triangle >= 0 && large[pixel.truth.triangle];
  }
}

// A plane that the program flattens its casters onto counts too, however small a part of the scene.
void markShadowPlanes(const Scene& scene, const Recording& withShadows, Grid<Expectation>& grid) {
  constexpr float kNear = 0.005f;  // as a share of the distance from the eye
  const Flattened flattened(withShadows, scene.recording);
  for (const glm::vec4& plane : flattened.planes) {
    const auto liesInIt = [&](const Expectation& pixel) {
      const Truth& truth = pixel.truth;
      const float height = glm::dot(plane, glm::vec4(truth.point, 1));
      return truth.triangle >= 0 && std::abs(height) < kNear * glm::length(truth.point) &&
             glm::dot(glm::vec3(plane), scene.rays.normal(truth.triangle)) > 0.99f;
    };
    const auto isMarked = [&](const Expectation& pixel) {
      return pixel.onPlane && liesInIt(pixel);
    };
    if (std::any_of(grid.values.begin(), grid.values.end(), isMarked)) continue;
    for (Expectation& pixel : grid.values) pixel.onPlane |= liesInIt(pixel);
  }
}

// A plane that faces away from the light may be dark or not, but a shape on it is no shadow.
void excuseDimPixels(Grid<Expectation>& grid, const Frames& frames, bool planesOnly) {
  const auto isOnFarSide = [](const Expectation& pixel) {
    return pixel.kind == Expectation::Shadowed && pixel.onPlane && pixel.truth.cosine <= 0;
  };
  int onFarSides = 0;
  int changed = 0;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      onFarSides += isOnFarSide(grid(x, y));
      changed += isOnFarSide(grid(x, y)) && frames.differAt(x, y);
    }
  }
  const bool farSidesStayLit = changed < 0.3 * onFarSides;
  for (Expectation& pixel : grid.values) {
    if (pixel.kind != Expectation::Lit && pixel.kind != Expectation::Shadowed) continue;
    if (isOnFarSide(pixel) && farSidesStayLit) {
      pixel.kind = Expectation::Lit;
    } else if (pixel.truth.cosine < (pixel.onPlane ? kMinCosineOnPlanes : kMinCosine) ||
               (planesOnly && !pixel.onPlane && pixel.kind == Expectation::Shadowed)) {
      pixel.kind = Expectation::Anything;
    }
  }
}

// The pixels that a triangle's bounding box covers, as left, bottom, right and top.
glm::vec4 boxOnScreen(const Recording& recording, int triangle) {
  const Recording::Batch& batch = recording.batchOf(triangle);
  const glm::vec2 corner(batch.viewport);
  const glm::vec2 extent(batch.viewport.z, batch.viewport.w);
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (const glm::vec3& point : recording.triangles[triangle].corners) {
    const glm::vec4 clip = batch.projection * glm::vec4(point, 1);
    if (clip.w <= 0) return {};
    const glm::vec2 pixel =
        corner + extent * glm::clamp(glm::vec2(clip) / clip.w / 2.f + 0.5f, 0.f, 1.f);
    low = glm::min(low, pixel);
    high = glm::max(high, pixel);
  }
  return {low, high};
}

// A panel or a thumbnail is drawn over the scene by another camera. A film that darkens the window
// through the stencil is no overlay, and nor is a shadow matrix in the projection.
void excuseOverlays(const Scene& scene, const Recording& recording, Grid<Expectation>& grid) {
  bool sceneIsDrawn = false;
  for (int i = 0; i < int(recording.triangles.size()); ++i) {
    const Recording::Batch& batch = recording.batchOf(i);
    const bool sameViewport = batch.viewport == scene.recording.viewport;
    if (sameViewport && batch.projection == scene.recording.projection) {
      sceneIsDrawn = true;
      continue;
    }
    const auto& [a, b, c] = recording.triangles[i].corners;
    const bool facesScreen = std::abs(a.z - b.z) + std::abs(a.z - c.z) < 1e-3f;
    const bool isPanel = facesScreen && batch.projection[2].w == 0 && !batch.stencilled;
    if (!sceneIsDrawn || (sameViewport && !isPanel)) continue;
    const glm::ivec4 box = boxOnScreen(recording, i) + glm::vec4(-1, -1, 2, 2);
    if ((box.z - box.x) * (box.w - box.y) > grid.width * grid.height / 2) continue;
    for (int y = std::max(box.y, 0); y < std::min(box.w, grid.height); ++y) {
      for (int x = std::max(box.x, 0); x < std::min(box.z, grid.width); ++x)
        grid(x, y).kind = Expectation::Anything;
    }
  }
}

void markEdges(Grid<Expectation>& grid) {
  Grid<char> kinds(grid.width, grid.height);
  for (size_t i = 0; i < grid.values.size(); ++i) {
    const Expectation& pixel = grid.values[i];
    kinds.values[i] = char(pixel.truth.kind + 4 * (pixel.kind == Expectation::Anything));
  }
  const Grid<char> onEdge = findEdgeBands(kinds, kEdgeBand);
  const Grid<char> nearEdge = findEdgeBands(kinds, kFilterBand);
  for (size_t i = 0; i < grid.values.size(); ++i) {
    grid.values[i].onEdge = onEdge.values[i];
    grid.values[i].nearEdge = nearEdge.values[i];
  }
}

}  // namespace

Grid<Expectation> expect(Scene& scene, const Recording& withShadows, const Frames& frames,
                         const Options& options) {
  settleRoles(scene, frames);
  const bool someMayCast = std::count(scene.roles.begin(), scene.roles.end(), Role::MayCast) > 0;
  Grid<Expectation> grid(frames.shadows.width, frames.shadows.height);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x)
      grid(x, y) = expectAt(scene, x, y, someMayCast, options.solidCutOuts);
  }
  const Skies skies = findSkies(scene, frames, grid);
  markPlanes(scene, skies, grid);
  markShadowPlanes(scene, withShadows, grid);
  excuseDimPixels(grid, frames, options.planesOnly);
  excuseSkies(scene, skies, grid);
  excuseOverlays(scene, scene.recording, grid);
  excuseOverlays(scene, withShadows, grid);
  markEdges(grid);
  return grid;
}
