// The pre-process: which polygons can shade which.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "polygon.h"

namespace span_line {

// A ray on its way to the light enters a solid through a face that turns away from the light. So
// those faces make all the shadows, and only the others have any light to lose.
struct Roles {
  std::vector<int> receivers;
  std::vector<int> casters;
};

Roles assignRoles(const Polygons& scene, const glm::dvec3& light);

// For each polygon, the numbers of the polygons that may cast a shadow on it.
using ShadowPairs = std::vector<std::vector<int>>;

// Keeps the pairs that overlap as the light sees them. Some shade nothing, but none is missing.
ShadowPairs findShadowPairs(const Polygons& scene, const glm::dvec3& light);

}  // namespace span_line
