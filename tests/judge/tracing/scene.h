// Makes sense of an unknown program's frame: its camera, its light, and each triangle's part.
#pragma once

#include <optional>

#include "tests/judge/tracing/objects.h"
#include "tests/rays/truth.h"

enum class Role : char {
  Caster,      // lit and solid: it must cast
  MayCast,     // unlit, glowing or translucent: its shadow is neither required nor forbidden
  NeverCasts,  // a marker round the lamp, or a sky
  Reflection,  // a mirrored copy, seen through a blended plane
  Overlay,     // drawn by another camera
};

// The batch whose camera draws the scene. Nothing, if no polygon is drawn under GL_LIGHTING.
const Recording::Batch* findCamera(const Recording& recording);

// Does the batch's modelview matrix press things into a plane, as a shadow matrix does?
bool isFlattened(const Recording::Batch& batch);

// How many of the frame's batches use the stencil, or project a texture.
int countMeansOfShadow(const Recording& recording);

class Scene {
 public:
  // With no `light`, it is GL_LIGHT0 or else the first that shines. `camera` is from findCamera.
  Scene(Recording recording, const Recording::Batch& camera, std::optional<int> light);

  // What GL would show along the ray, were all of it opaque.
  std::optional<Tracer::Hit> seenAlong(const Rays::Ray& sight) const;
  bool isTranslucentAt(const Tracer::Hit& hit) const;
  Rays::Among having(Role role) const;
  // Of all its triangles, or `only` those that have a given role: objects that touch count as one.
  void setRole(int object, Role role, std::optional<Role> only = {});

  // Rays through a coarse grid of pixels.
  std::vector<Rays::Ray> probes() const;

  Recording recording;
  Rays rays;
  Objects objects;
  std::vector<Role> roles;  // by triangle
  int light = 0;            // GL_LIGHT0 + this

 private:
  void findReflections();
  void findLight(std::optional<int> asked);
  void findMarkers();

  bool hasDepthless_ = false;
};
