#include "probe.h"

#include <GL/glew.h>

#include <cstddef>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "inspect.h"

namespace probe {
namespace {

constexpr float kDotPixels = 8;

// What the depth buffer holds at `pixel` if all its bits are spent on the depths from `low` to
// `high`, as a depth of the usual scale. Nothing, if no surface lies between them.
std::optional<double> measureDepth(glm::ivec2 pixel, double low, double high,
                                   const Draw& drawScene) {
  glm::dmat4 projection;
  glGetDoublev(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  const glm::dmat4 stretch = glm::orthoLH(-1.0, 1.0, -1.0, 1.0, 2 * low - 1, 2 * high - 1);

  glPushAttrib(GL_COLOR_BUFFER_BIT | GL_SCISSOR_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixel.x, pixel.y, 1, 1);
  glClear(GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixd(glm::value_ptr(stretch * projection));
  glMatrixMode(GL_MODELVIEW);
  drawScene();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopAttrib();

  float depth = 1;
  glReadPixels(pixel.x, pixel.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  if (depth == 1) return std::nullopt;
  return glm::mix(low, high, double(depth));
}

// A window may have only 16 bits of depth, which place a point less finely than a large map does.
// So measure twice: over the whole range, and then closely round the first answer.
std::optional<double> depthAt(glm::ivec2 pixel, const Draw& drawScene) {
  constexpr double kMargin = 0.005;
  const std::optional<double> rough = measureDepth(pixel, 0, 1, drawScene);
  if (!rough) return std::nullopt;
  return measureDepth(pixel, *rough - kMargin, *rough + kMargin, drawScene).value_or(*rough);
}

// GL can read a texture back only as a whole.
float readTexel(const ShadowMap& map, glm::ivec2 texel) {
  std::vector<GLushort> depths(std::size_t(map.size) * map.size);
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  glPixelStorei(GL_PACK_ALIGNMENT, sizeof(GLushort));
  glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, depths.data());
  glPopAttrib();
  return depths[std::size_t(texel.y) * map.size + texel.x] / 65535.f;
}

// The distance comes from undoing the light's projection.
std::string describeDepth(const ShadowMap& map, float depth) {
  const glm::vec4 inLightSpace = glm::inverse(map.projection) * glm::vec4(0, 0, 2 * depth - 1, 1);
  std::ostringstream text;
  text << std::fixed << std::setprecision(4) << depth;
  text << " (" << std::setprecision(2) << -inLightSpace.z / inLightSpace.w << " away)";
  return text.str();
}

timing::Lines verdict(const char* words) { return {{"", "verdict", words}}; }

// What the texture unit does for each pixel, by hand.
timing::Lines compare(const ShadowMap& map, const glm::vec3& point) {
  const glm::vec4 coordinates = shadow_map::lookupMatrix(map) * glm::vec4(point, 1);
  if (coordinates.q <= 0) return verdict("behind the light");
  const glm::vec3 inMap = glm::vec3(coordinates) / coordinates.q;
  if (inMap.s < 0 || inMap.s >= 1 || inMap.t < 0 || inMap.t >= 1) return verdict("outside the map");
  const glm::ivec2 texel(glm::vec2(inMap) * float(map.size));
  const float stored = readTexel(map, texel);
  const bool isLit = glm::min(inMap.z, 1.f) <= stored;
  return {{"", "texel", std::to_string(texel.x) + ", " + std::to_string(texel.y)},
          {"", "point's depth", describeDepth(map, inMap.z)},
          {"", "map's depth", stored < 1 ? describeDepth(map, stored) : "1 (no caster)"},
          {"", "verdict", isLit ? "lit" : "in shadow"}};
}

// From a pixel and its depth back to world space.
glm::vec3 pointAt(glm::ivec2 pixel, double depth, const glm::ivec4& viewport) {
  glm::dmat4 view;
  glm::dmat4 projection;
  glGetDoublev(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  glGetDoublev(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  return glm::unProject(glm::dvec3(glm::dvec2(pixel) + 0.5, depth), view, projection, viewport);
}

}  // namespace

std::optional<glm::ivec2> pick(std::optional<glm::ivec2> last, glm::ivec2 clicked) {
  const float radius = kDotPixels / 2 * timing::magnification();
  const bool isOnDot = last && glm::length(glm::vec2(clicked - *last)) < radius;
  return isOnDot ? std::nullopt : std::optional(clicked);
}

void explain(glm::ivec2 asked, const ShadowMap& map, bool shadowsOn, const Draw& drawScene,
             timing::Readout& readout) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  const glm::ivec2 pixel(asked.x, viewport.w - 1 - asked.y);
  if (pixel.x < 0 || pixel.x >= viewport.z || pixel.y < 0 || pixel.y >= viewport.w) return;

  const std::optional<double> depth = depthAt(pixel, drawScene);
  readout.askedX = asked.x;
  readout.askedY = asked.y;
  if (!depth) {
    readout.answer = verdict("no surface here");
  } else if (!shadowsOn) {
    readout.answer = verdict("shadows are off");
  } else {
    readout.answer = compare(map, pointAt(pixel, *depth, viewport));
  }
  inspect::drawDot(pointAt(pixel, 0.01, viewport), {0.9f, 0.1f, 0.7f}, kDotPixels);
}

}  // namespace probe
