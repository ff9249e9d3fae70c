#include "faster_floor.h"

#include <algorithm>

namespace faster {

void drawAboveFloor(float floorY, const Mesh& casters, const glm::vec4& light,
                    const Draw& drawScene) {
  Volume volume = buildVolume(casters, light);
  stopAtFloor(casters, light, floorY, volume);
  drawScene();
  countCrossings([&] { drawVolume(volume); });
  shadeShadow(drawScene);
}

void stopAtFloor(const Mesh& casters, const glm::vec4& light, float floorY, Volume& volume) {
  stopAtFloor(casters, light, floorY, volume.sides);
  stopAtFloor(casters, light, floorY, volume.backCap);
}

void stopAtFloor(const Mesh& casters, const glm::vec4& light, float floorY, Surface& partOfVolume) {
  constexpr float kLittleMore = 1.01f;  // The back cap must not fight with the floor.
  const float drop = kLittleMore * (light.y - floorY);
  if (light.w == 0 || drop <= 0) return;
  const auto isUnderLamp = [&](const glm::vec3& point) { return point.y < light.y; };
  if (!std::all_of(casters.points.begin(), casters.points.end(), isUnderLamp)) return;

  // Adding the lamp s times to the end of a ray slides it back: from infinity at s = 0, to the
  // caster at s = 1. On the way it lies -y / s below the lamp.
  for (glm::vec4& point : partOfVolume.points) {
    if (point.w == 0) point += std::min(-point.y / drop, 1.f) * light;
  }
}

}  // namespace faster
