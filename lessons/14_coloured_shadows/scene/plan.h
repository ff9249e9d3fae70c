// The chapel's measurements, in metres, which the stone and the glass must agree on.
#pragma once

#include <cmath>
#include <glm/glm.hpp>

// The room's inside. The windows are in the wall at the lowest z.
inline const glm::vec3 kRoomLow(-8, 0, -6);
inline const glm::vec3 kRoomHigh(8, 10, 9);
constexpr float kWallThickness = 0.4f;
constexpr float kGlassZ = -6.2f;

// An opening with upright sides, and a head of two arcs that meet in a point.
struct Arch {
  float middle;  // its x
  float halfWidth;
  float sill;
  float springing;  // the height at which the arcs begin

  float radius() const { return 1.52f * halfWidth; }

  // The head, from the left at -1 to the right at 1.
  glm::vec2 headAt(float along) const {
    const float setBack = radius() - halfWidth;
    const float angle = (1 - std::abs(along)) * std::acos(setBack / radius());
    const float across = std::copysign(radius() * std::cos(angle) - setBack, along);
    return {middle + across, springing + radius() * std::sin(angle)};
  }

  // The distance from its edge: negative inside.
  float distanceTo(glm::vec2 point) const {
    const float across = std::abs(point.x - middle) + radius() - halfWidth;
    const float above = glm::max(point.y - springing, 0.f);
    return glm::max(std::hypot(across, above) - radius(), sill - point.y);
  }
};

// The great window holds four lancets under a rose. An unglazed one stands on each side of it.
constexpr Arch kGreatWindow{0, 2.1f, 1.5f, 4.4f};
constexpr Arch kOpenWindows[] = {{-3.75f, 0.85f, 2.6f, 5.2f}, {3.75f, 0.85f, 2.6f, 5.2f}};
constexpr Arch kLancets[] = {{-1.575f, 0.525f, 1.5f, 3.8f},
                             {-0.525f, 0.525f, 1.5f, 3.3f},
                             {0.525f, 0.525f, 1.5f, 3.3f},
                             {1.575f, 0.525f, 1.5f, 3.8f}};
inline const glm::vec2 kRoseCentre(0, 5.55f);
constexpr float kRoseRadius = 1.55f;

// The rectangle of glass that fills the great window.
inline const glm::vec2 kGlassCorner(-2.1f, 1.5f);
inline const glm::vec2 kGlassSize(4.2f, 6);

// Two round panes stand in the white light from the left. One ball is before both, and one between.
inline const glm::vec3 kYellowRoundel(-2.15f, 1.8f, -2.43f);
inline const glm::vec3 kCyanRoundel(-1.33f, 0.85f, -1.24f);
inline const glm::vec3 kBallInFront(-2.46f, 2.47f, -2.96f);
inline const glm::vec3 kBallBetween(-1.68f, 1.13f, -1.81f);
constexpr float kRoundelRadius = 0.55f;
constexpr float kBallRadius = 0.22f;
