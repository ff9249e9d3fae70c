// What `b` does instead of the pre-process.
#pragma once

#include <glm/glm.hpp>

#include "pairs.h"

namespace textbook {

// Every caster, for every receiver.
span_line::ShadowPairs allPairs(const span_line::Polygons& scene, const glm::dvec3& light);

}  // namespace textbook
