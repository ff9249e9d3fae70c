// The other ways to build and count the volume, as `b`, `o`, `x` and the faults ask. All is in the
// caster's own space.
#pragma once

#include "robust_volumes.h"
#include "scene.h"
#include "textbook.h"

namespace methods {

// The tutorials' method is capped z-fail too, but from half of a closed mesh.
enum class Method { Silhouette, EachPolygon, Tutorial };

// What the keys ask for.
struct Options {
  Method method = Method::Silhouette;
  bool shortcuts = false;
  bool extensions = true;
};

// What one frame will do, as far as the caster, the eye and the driver allow.
struct Plan {
  bool eachPolygon = false;
  bool halfOfMesh = false;
  bool hinges = false;
  bool zPass = false;
  bool stopAtFloor = false;
  bool repaintOnlyLit = false;
  bool extensions = true;
};

// What that frame counts.
struct Faces {
  robust_volumes::Volume volume;
  textbook::Sides eachPolygon;  // in place of the volume's sides
};

bool isTooSlow(const Options& options, const Caster& caster);
bool usesExtensions(const Options& options);

Plan makePlan(const Options& options, const Caster& caster, const Frame& frame);
Faces buildFaces(const Plan& plan, const Caster& caster, const glm::vec4& light);
void count(const Plan& plan, const Caster& caster, const Faces& faces);

}  // namespace methods
