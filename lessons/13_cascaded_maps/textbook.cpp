#include "textbook.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "scene/scene.h"

namespace textbook {

int sizeForSameStorage(int slices, int size) { return int(size * std::sqrt(slices)); }

void aimMap(cascaded_maps::ShadowMap& map, const glm::vec3& towardsSun) {
  map.view = cascaded_maps::sunView(towardsSun);
  glm::vec3 low(INFINITY);
  glm::vec3 high(-INFINITY);
  for (const glm::vec3& point : outline()) {
    const glm::vec3 inLightSpace = map.view * glm::vec4(point, 1);
    low = glm::min(low, inLightSpace);
    high = glm::max(high, inLightSpace);
  }
  map.projection = glm::ortho(low.x, high.x, low.y, high.y, -high.z, -low.z);
}

}  // namespace textbook
