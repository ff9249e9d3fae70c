// The caster: a model, and the mesh that its volume is made from.
#pragma once

#include "mesh.h"
#include "model.h"

struct Caster {
  Model model;
  Mesh mesh;
  glm::vec3 opaquePoint{};  // on or in the model, so that whatever is behind it is in shadow
  bool hidesBackFaces = false;
};

Caster makeCaster(Model model);

// A tube tied in a torus knot, of about that many triangles. A damaged one has gaps, and faces that
// are wound the wrong way.
Caster makeKnot(int triangles, bool damaged);

glm::mat4 placeOverFloor(float turnRadians);

// A place for the eye, in world space: behind the model as the light sees it, and above the floor.
glm::vec3 pointInShadow(const Caster& caster, const glm::mat4& placement, const glm::vec4& light);
