// Learns how a program colours its shadows, from the pixels that it changed.
#pragma once

#include <glm/glm.hpp>
#include <vector>

// One pixel in the three frames, from 0 to 255, with fog's own colour taken off.
struct Colours {
  glm::vec3 seen;
  glm::vec3 lit;      // with shadows off
  glm::vec3 unlit;    // with shadows off, and without the light
  glm::vec3 diffuse;  // what the light adds, less highlights and past 255 too. 0, if not known.
};

// In each channel: a share of the light, a share of the rest, and a constant. So the ambient term
// is (0, 1, 0), a dimmed light (k, 1, 0), a dark film (k, k, 0), and opaque paint (0, 0, c).
struct Shade {
  glm::vec3 ofLight{0};
  glm::vec3 ofRest{1};
  glm::vec3 constant{0};
  bool isMatte = false;  // Its share is of the diffuse light alone.

  glm::vec3 of(const Colours& pixel) const;
};

inline const Shade kUnchanged{glm::vec3(1), glm::vec3(1), glm::vec3(0)};
inline const Shade kHalfAsBright{glm::vec3(0.5f), glm::vec3(0.5f), glm::vec3(0)};

// The shade that fits most of the pixels, whatever the others are.
Shade fitShade(const std::vector<Colours>& pixels);

// Could a shadow turn `lit` into `seen`? It may darken, or be a dull grey, but not glow.
bool isShadowLike(const Colours& pixel);

inline float largest(glm::vec3 values) {
  return glm::max(glm::abs(values.r), glm::max(glm::abs(values.g), glm::abs(values.b)));
}
