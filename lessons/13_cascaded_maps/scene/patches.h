// Still triangles, kept in square patches so that a pass can skip those that it cannot see.
#pragma once

#include <GL/glew.h>

#include <array>
#include <glm/glm.hpp>
#include <map>
#include <utility>
#include <vector>

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec3 colour;
  glm::vec2 texCoord{0};
};

class Patches {
 public:
  // Corners go counter-clockwise.
  void addTriangle(const std::array<Vertex, 3>& corners);
  void addQuad(const std::array<Vertex, 4>& corners);

  // Once, after the last triangle.
  void compile();

  // Adds the corners of a box round each patch.
  void addBoxCorners(std::vector<glm::vec3>& corners) const;

  // Draws the patches that reach into the clip volume of `worldToClip`, the nearest first.
  void draw(const glm::mat4& worldToClip) const;

 private:
  struct Patch {
    std::vector<Vertex> vertices;
    glm::vec3 centre{0};  // of a box round them
    glm::vec3 halfSize{0};
    GLuint list = 0;
  };
  std::map<std::pair<int, int>, Patch> patches_;
};
