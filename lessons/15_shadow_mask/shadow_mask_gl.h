// The mask's plumbing, with no shadows in it: GL's state, a framebuffer, and pixels in and out.
#pragma once

#include <GL/glew.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <glm/glm.hpp>
#include <map>
#include <set>
#include <vector>

namespace shadow_mask {

constexpr int kLights = 8;

// The state that drawing code often starts from, and leaves changed. Unlike glPushAttrib's, these
// copies can be changed, and loaded in any order.
struct State {
  using Values = std::map<GLenum, glm::vec4>;

  std::map<GLenum, bool> isOn;
  Values values;
  std::array<Values, kLights> lights;  // in eye space
  std::array<Values, 2> materials;     // front and back
  std::vector<glm::mat4> projections;  // each stack, with its top last
  std::vector<glm::mat4> modelviews;
};

GLint integer(GLenum name);
State saveState();
void loadState(const State& state);
State withQuadsCutAlike(State state);

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// Four bytes from GL. On a little-endian processor red is the lowest, and alpha the top one.
using Colour = std::uint32_t;
constexpr Colour kRgb = 0xffffff;

inline const std::uint8_t* channelsOf(const Colour& colour) {
  return reinterpret_cast<const std::uint8_t*>(&colour);
}

// Each buffer has its bottom row first.
using Colours = std::vector<Colour>;
using Depths = std::vector<float>;

struct Picture {
  Colours colours;
  Depths depths;
};

// What the window held before the drawing. Usually it has just been cleared.
struct Backdrop {
  Colours colours;
  std::vector<GLuint> depths;          // as whole numbers, which a window gives the quickest
  std::vector<std::uint8_t> stencils;  // empty unless the stencil test is on
  bool hasOneColour = false;
  bool hasOneDepth = false;
};

inline double depthAt(const Backdrop& backdrop, int pixel) {
  return backdrop.depths[pixel] / double(UINT32_MAX);
}

template <class Value>
bool isUniform(const std::vector<Value>& values) {
  return std::memcmp(values.data(), values.data() + 1, (values.size() - 1) * sizeof(Value)) == 0;
}

// Black, and with no depth in it, but with the same stencil.
inline Backdrop emptied(const Backdrop& backdrop) {
  return {{0}, {UINT32_MAX}, backdrop.stencils, true, true};
}

// These read the buffers that GL is now drawing into.
void readColours(const Rectangle& area, Colours& colours);
void readDepths(const Rectangle& area, Depths& depths);
void readPicture(const Rectangle& area, Picture& picture);
void readBackdrop(const Rectangle& area, Backdrop& backdrop);

// Puts one part of an area's colours into the window, but for those whose alpha is 0.
void writeColours(const Rectangle& area, const Rectangle& part, const Colours& colours);

// Somewhere to draw off screen. Its renderbuffers take no texture name or unit from the program.
// Each window has GL objects of its own, so this has a framebuffer's name for each.
struct Target {
  std::set<GLuint> framebuffers;
};

// Has GL draw into the present window's, until the next loadState.
void bind(Target& target);

// Each binds the target, and enlarges it if need be. The first starts from a backdrop. The second
// has depth alone, and starts empty.
void startPicture(Target& target, const Rectangle& area, const Backdrop& backdrop);
void startDepths(Target& target, int width, int height);

}  // namespace shadow_mask
