#include "shadow_rays.h"

#include <cmath>

namespace shadow_rays {
namespace {

constexpr int kShininess = 80;

Vectors floorColour(const Vectors& point, const Floor& floor) {
  const auto isOdd = [](float x, float z) { return float((int(x) + int(z)) & 1); };
  const float shift = std::ceil(floor.halfSide);  // int() rounds down only what is positive
  return where(each(isOdd, point.x + shift, point.z + shift), floor.oddColour, floor.evenColour);
}

}  // namespace

Floats distanceToSphere(const Ray& ray, const Sphere& sphere) {
  const Vectors toCentre = sphere.centre - ray.origin;
  const Floats along = dot(toCentre, ray.direction);
  const Vectors aside = toCentre - along * ray.direction;
  const Floats halfChordSquared = sphere.radius * sphere.radius - dot(aside, aside);
  const Floats isCut = halfChordSquared > 0;
  if (!any(isCut)) return kMiss;

  const Floats halfChord = sqrt(max(halfChordSquared, 0));
  const Floats in = along - halfChord;
  const Floats out = along + halfChord;
  const Floats first = where(in > 0, in, out);  // A ray from inside only comes out.
  return where(isCut * first > 0, first, kMiss);
}

Floats distanceToFloor(const Ray& ray, const Floor& floor) {
  const Floats isHeadingThere = ray.origin.y * ray.direction.y < 0;
  if (!any(isHeadingThere)) return kMiss;

  const Floats distance = abs(ray.origin.y / ray.direction.y);
  const Vectors point = ray.origin + distance * ray.direction;
  const Floats isWithin = max(abs(point.x), abs(point.z)) < floor.halfSide;
  return where(isHeadingThere * isWithin, distance, kMiss);
}

Surface firstSurface(const Ray& ray, const Spheres& spheres, const Floor& floor) {
  const Floats toFloor = distanceToFloor(ray, floor);
  const Vectors onFloor = ray.origin + toFloor * ray.direction;
  const glm::vec3 up(0, 1, 0);
  Surface surface{toFloor, onFloor, up, -1 * ray.direction, floorColour(onFloor, floor), 0};
  for (const Sphere& sphere : spheres) {
    const Floats distance = distanceToSphere(ray, sphere);
    const Floats isNearer = distance < surface.distance;
    if (!any(isNearer)) continue;

    const Vectors point = ray.origin + distance * ray.direction;
    surface.distance = where(isNearer, distance, surface.distance);
    surface.point = where(isNearer, point, surface.point);
    surface.normal = where(isNearer, 1 / sphere.radius * (point - sphere.centre), surface.normal);
    surface.colour = where(isNearer, sphere.colour, surface.colour);
    surface.gloss = where(isNearer, sphere.gloss, surface.gloss);
  }
  return surface;
}

Path pathTo(const Light& light, const Surface& surface) {
  const Vectors offset = light.position - surface.point;
  const Floats distance = length(offset);
  return {(1 / distance) * offset, distance};
}

Floats facesLight(const Surface& surface, const Path& path) {
  return dot(surface.normal, path.direction) > 0;
}

// It starts a little way off the surface, which rounding would otherwise let it hit.
Ray shadowRay(const Surface& surface, const Path& path, float epsilon) {
  return {surface.point + epsilon * surface.normal, path.direction};
}

Floats visibility(const Surface& surface, const Path& path, const Spheres& spheres,
                  const Floor& floor, float epsilon) {
  const Ray ray = shadowRay(surface, path, epsilon);
  Floats nearest = distanceToFloor(ray, floor);
  for (const Sphere& sphere : spheres) nearest = min(nearest, distanceToSphere(ray, sphere));
  return where(nearest < path.length, 0, facesLight(surface, path));
}

Vectors diffuse(const Surface& surface, const Path& path, const Light& light) {
  return max(dot(surface.normal, path.direction), 0) * (light.colour * surface.colour);
}

Vectors specular(const Surface& surface, const Path& path, const Light& light) {
  if (!any(surface.gloss > 0)) return glm::vec3(0);
  const Vectors halfway = normalize(path.direction + surface.towardsEye);
  const Floats alignment = max(dot(surface.normal, halfway), 0);
  return surface.gloss * pow(alignment, kShininess) * light.colour;
}

// I = ambient + the sum, over the lights, of S (diffuse + specular).
Vectors shade(const Surface& surface, const Scene& scene, const Visibility& s) {
  const Floats isHit = surface.distance < kMiss;
  if (!any(isHit)) return scene.background;

  Vectors intensity = scene.ambient * surface.colour;
  for (int i = 0; i < int(scene.lights.size()); ++i) {
    const Light& light = scene.lights[i];
    const Path path = pathTo(light, surface);
    const Vectors unblocked = diffuse(surface, path, light) + specular(surface, path, light);
    intensity = intensity + s(surface, path, i) * unblocked;
  }
  return where(isHit, intensity, scene.background);
}

Vectors trace(const Ray& ray, const Scene& scene, float epsilon) {
  const auto byShadowRay = [&](const Surface& surface, const Path& path, int) {
    return visibility(surface, path, scene.spheres, scene.floor, epsilon);
  };
  return shade(firstSurface(ray, scene.spheres, scene.floor), scene, byShadowRay);
}

}  // namespace shadow_rays
