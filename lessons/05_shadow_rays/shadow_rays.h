// Shadow rays: I = ambient + the sum, over the lights, of S (diffuse + specular), where a ray to
// each light decides its S. The scene is spheres on a floor, in world space. It needs no GL.
//
// Rays go through in batches (batch.h): Floats is a float for each ray, and Vectors a glm::vec3.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

#include "batch.h"

namespace shadow_rays {

// The distance to nothing: further than anything in a scene.
constexpr float kMiss = 1e6f;

// The points origin + t * direction, for t > 0. The direction has length 1, so t is a distance.
struct Ray {
  Vectors origin;
  Vectors direction;
};

struct Sphere {
  glm::vec3 centre;
  float radius;
  glm::vec3 colour;
  float gloss;  // the strength of its highlights, from 0 to 1
};
using Spheres = std::vector<Sphere>;

// A square round the origin, in the plane y = 0, chequered in tiles of side 1.
struct Floor {
  float halfSide;
  glm::vec3 evenColour;
  glm::vec3 oddColour;
};

struct Light {
  glm::vec3 position;
  glm::vec3 colour;
};

struct Scene {
  Spheres spheres;
  Floor floor;
  std::vector<Light> lights;
  glm::vec3 ambient;
  glm::vec3 background;
};

// What a ray from the eye meets first. The rest has no meaning where the distance is kMiss.
struct Surface {
  Floats distance;
  Vectors point;
  Vectors normal;
  Vectors towardsEye;
  Vectors colour;
  Floats gloss;
};

// The way from a surface to a light.
struct Path {
  Vectors direction;
  Floats length;
};

// The colour that each ray from the eye sees: the three steps below, in order. Shadow rays start
// `epsilon` above their surface, and 0.001 suits a scene some ten units across.
Vectors trace(const Ray& ray, const Scene& scene, float epsilon);

// Step 1: what the eye sees. A distance is kMiss for a ray that misses.
Floats distanceToSphere(const Ray& ray, const Sphere& sphere);
Floats distanceToFloor(const Ray& ray, const Floor& floor);
Surface firstSurface(const Ray& ray, const Spheres& spheres, const Floor& floor);

// Step 2: S, which is 1 where the light reaches the surface, and 0 where it does not.
Path pathTo(const Light& light, const Surface& surface);
Floats facesLight(const Surface& surface, const Path& path);
Ray shadowRay(const Surface& surface, const Path& path, float epsilon);
Floats visibility(const Surface& surface, const Path& path, const Spheres& spheres,
                  const Floor& floor, float epsilon);

// Step 3: the sum. It takes S from any function, which is told the index of the light.
using Visibility = std::function<Floats(const Surface& surface, const Path& path, int light)>;
Vectors diffuse(const Surface& surface, const Path& path, const Light& light);
Vectors specular(const Surface& surface, const Path& path, const Light& light);
Vectors shade(const Surface& surface, const Scene& scene, const Visibility& s);

}  // namespace shadow_rays
