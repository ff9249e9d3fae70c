// Puts a frame's volume together and counts it, as `b`, `o`, `x` and the faults ask. With none of
// them, these are the technique's buildVolume and countCrossings. All is in the caster's own space.
#pragma once

#include "faster.h"
#include "robust_volumes.h"
#include "scene.h"
#include "textbook.h"

namespace methods {

// The tutorials' method is capped z-fail too, but from half of a closed mesh.
enum class Method { Silhouette, EachPolygon, Tutorial };

struct Options {
  Method method = Method::Silhouette;
  bool shortcuts = false;
  bool extensions = true;
};

struct Plan {
  Volume volume;
  textbook::Sides eachPolygon;  // in place of the volume's sides
  bool zPass = false;
};

bool isTooSlow(const Options& options, const Caster& caster);
bool takesShortcuts(const Options& options);
bool usesExtensions(const Options& options);

Plan makePlan(const Options& options, const Caster& caster, const faster::Viewer& viewer,
              const glm::vec4& light);
void count(const Options& options, const Caster& caster, const Plan& plan);

}  // namespace methods
