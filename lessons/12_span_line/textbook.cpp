#include "textbook.h"

using namespace span_line;

namespace textbook {

ShadowPairs allPairs(const Polygons& scene, const glm::dvec3& light) {
  const Roles roles = assignRoles(scene, light);
  ShadowPairs pairs(scene.size());
  for (const int receiver : roles.receivers) pairs[receiver] = roles.casters;
  return pairs;
}

}  // namespace textbook
