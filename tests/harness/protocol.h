// What the harness and the tests send each other. A request is one line of text on the program's
// standard input. Its reply, on standard output, is a 64-bit length and then that many bytes.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace protocol {

// A harness that meets what it cannot drive prints this and the reason, and ends the program.
constexpr char kRefusal[] = "the harness cannot drive it: ";

// How much of a light's diffuse colour the reply to "matte" has: too little to saturate a pixel.
constexpr float kMatteShare = 0.25f;

struct Light {
  glm::vec4 position;
  bool shines;  // It is enabled, and its diffuse colour is not black.
};

// A fragment's alpha, and the test that may cut the fragment out.
struct Alpha {
  int map;          // which AlphaMap is a factor of it, or -1
  bool fromVertex;  // whether the vertices' alpha is a factor of it
  bool unknown;     // It is made in some other way.
  // Which alphas the test keeps, as compared with the reference. With no test, all three.
  bool keepsBelow;
  bool keepsEqual;
  bool keepsAbove;
  float reference;
};

struct Fog {
  enum Law { None, Linear, Exponential, Squared };
  Law law;
  float density;
  float start;
  float end;
  glm::vec4 colour;
};

// The state in force for a run of draw calls.
struct Batch {
  glm::mat4 projection;
  glm::mat4 modelview;
  glm::ivec4 viewport;
  std::array<Light, 8> lights;
  Alpha alpha;
  Fog fog;
  bool lit;
  bool glows;  // Its material has a strong emission.
  bool depthTested;
  bool leavesDepth;  // It writes depths, and no later clearing wipes them.
  bool stencilled;
  bool blendsByAlpha;  // What lies behind shows through where the alpha is below 1.
  bool stippled;
  bool projectsTexture;  // Some unit has a depth texture, or makes coordinates from positions.
  bool culledIfCounterClockwise;
  bool culledIfClockwise;
};

struct Triangle {
  std::array<glm::vec3, 3> corners;
  std::array<glm::vec3, 3> paint;  // each corner's s, t and alpha, if its batch uses alpha
  int batch;
};

// A texture's alpha. Its texels follow it, one byte each.
struct AlphaMap {
  enum Wrap { Repeat, Mirror, Clamp };
  glm::ivec2 size;
  std::array<Wrap, 2> wrap;
  bool smooth;
};

// The reply to "record" is this, and then that many of each. All positions are in eye space.
struct Counts {
  std::uint32_t batches;
  std::uint32_t triangles;
  std::uint32_t savedMatrices;
  std::uint32_t alphaMaps;
};

}  // namespace protocol
