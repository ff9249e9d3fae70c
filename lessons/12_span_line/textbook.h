// What `b` does instead of the pre-process.
#pragma once

#include <glm/glm.hpp>

#include "pairs.h"

namespace textbook {

// Every caster, for every receiver.
ShadowPairs allPairs(const Polygons& scene, const glm::dvec3& light);

}  // namespace textbook
