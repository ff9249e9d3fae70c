#include "faster.h"

std::vector<Part> partsIn(const Pyramid& pyramid, const std::vector<Part>& parts) {
  std::vector<Part> inside;
  for (const Part& part : parts) {
    const Sphere bounds{part.placement[3], part.radius};
    if (mayTouch(bounds, pyramid)) inside.push_back(part);
  }
  return inside;
}
