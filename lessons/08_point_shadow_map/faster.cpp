#include "faster.h"

namespace faster {

std::vector<Part> partsIn(const point_shadow_map::Pyramid& pyramid,
                          const std::vector<Part>& parts) {
  std::vector<Part> inside;
  for (const Part& part : parts) {
    const shadow_map::Sphere bounds{part.placement[3], part.radius};
    if (point_shadow_map::mayTouch(bounds, pyramid)) inside.push_back(part);
  }
  return inside;
}

}  // namespace faster
