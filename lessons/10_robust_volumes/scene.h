// What is drawn: a floor, and one caster that turns on it.
#pragma once

#include <array>
#include <glm/glm.hpp>

#include "faster.h"
#include "mesh.h"
#include "model/model.h"

// Where the eye and the light stand, and the state of the knot. A direction is (azimuth,
// elevation), in degrees.
struct Pose {
  glm::vec2 eye{12, 30};
  glm::vec2 light{-54, 39};
  float eyeDistance = 3.4f;
  bool pointLight = false;
  bool eyeInShadow = false;
  bool knotDamaged = false;
  glm::vec2 gaze{};  // of the eye in shadow, from the way to the light
};

constexpr std::array<int, 6> kKnotTriangles = {1'000, 7'000, 20'000, 70'000, 250'000, 1'000'000};

struct Caster {
  Model model;                // what is seen
  robust_volumes::Mesh mesh;  // the same triangles, for the volume
  faster::Hinges hinges;      // of that mesh
  glm::vec3 opaquePoint{};    // Whatever lies behind it is in shadow.
  bool isClosed = false;
  bool isCulled = false;  // Its back faces are not drawn.
  int knotTriangles = 0;  // as asked for; 0 for a model from a file
  bool knotDamaged = false;
};

// Where everything stands, at one moment.
struct Frame {
  glm::mat4 placement;  // of the caster
  glm::mat4 view;
  glm::mat4 projection;
  glm::vec4 light;
  // In the caster's own space:
  glm::vec4 localLight;
  faster::Viewer localViewer;
};

Caster makeCaster(Model model);

// Each does nothing if the caster is already so.
void shapeKnot(Caster& caster, int triangles, bool damaged);
void standCaster(Caster& caster, Up up);

// From the caster's own space to the world.
glm::mat4 placementAt(float phase);

// A place for the eye, in world space: behind the caster as the light sees it, and above the floor.
glm::vec3 pointInShadow(const Caster& caster, const glm::mat4& placement, const glm::vec4& light);

void initScene();
// The floor and all of the caster, unless `only` selects some of its triangles.
void drawScene(const Caster& caster, const Frame& frame, const Selection* only = nullptr);
