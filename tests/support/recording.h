// The polygons of one frame, with the state in which each was drawn. All is in eye space.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/harness/protocol.h"

struct Recording {
  using Triangle = protocol::Triangle;
  using Batch = protocol::Batch;
  struct AlphaMap : protocol::AlphaMap {
    std::string texels;
  };

  std::vector<Triangle> triangles;
  std::vector<Batch> batches;  // in the order drawn
  std::vector<AlphaMap> alphaMaps;
  std::vector<glm::mat4> savedMatrices;  // the first few that glPushMatrix saw
  float reach = 0;                       // no coordinate is larger

  // The camera and the light that rays are to use.
  glm::mat4 projection{1};
  glm::ivec4 viewport{0, 0, 1, 1};
  glm::vec4 light{0, 0, 1, 0};
  bool lightIsOn = false;

  const Batch& batchOf(int triangle) const { return batches[triangles[triangle].batch]; }
  // `at` holds the weights of the triangle's second and third corners.
  float alphaAt(int triangle, glm::vec2 at) const;
  bool isSolidAt(int triangle, glm::vec2 at) const;  // false where the alpha test cuts a hole

  void keepTriangles(const std::function<bool(int batch)>& wanted);
  void viewAs(const Batch& batch, int lightIndex);
};

// Draws two frames through `request`, which sends the harness a reach and returns its reply.
Recording recordFrame(const std::function<std::string(double reach)>& request, bool litOnly);
