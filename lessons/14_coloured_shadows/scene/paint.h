// The scene's pictures, painted by arithmetic.
#pragma once

#include <glm/glm.hpp>
#include <vector>

struct Picture {
  glm::ivec2 size;
  std::vector<glm::vec3> texels;  // the bottom row first
};

Picture paintGreatWindow();
Picture paintRoundel(const glm::vec3& colour);
Picture paintSlide();
Picture paintMasonry();  // These two repeat.
Picture paintPaving();
