// Sorts a recording's triangles into objects: sets that hang together by their corners.
#pragma once

#include <glm/glm.hpp>

#include "tests/support/recording.h"

struct Object {
  glm::vec3 low{INFINITY};
  glm::vec3 high{-INFINITY};
  glm::vec4 plane{};    // that of its largest triangle
  float thickness = 0;  // the farthest that a corner lies from that plane

  glm::vec3 centre() const { return (low + high) / 2.f; }
  float size() const { return glm::distance(low, high); }
  bool isFlat() const { return thickness < 0.02f * size(); }
  bool holds(glm::vec3 point, float margin = 0) const;
};

struct Objects {
  explicit Objects(const Recording& recording);
  const Object& of(int triangle) const { return all[indexOf[triangle]]; }

  std::vector<Object> all;
  std::vector<int> indexOf;  // by triangle
};
