#include "faster.h"

#include <GL/glew.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace faster {
namespace {

using cascaded_maps::Split;

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

glm::mat4 matrix(GLenum name) {
  glm::mat4 value;
  glGetFloatv(name, glm::value_ptr(value));
  return value;
}

// The camera, with its near and far planes moved to the slice's cuts.
glm::mat4 cameraOf(const Split& split, int slice, const glm::mat4& lens) {
  const auto depthOfCut = [&](int cut) {
    const glm::vec4 point = lens * glm::vec4(0, 0, -sliceStart(split, cut), 1);
    return point.z / point.w;
  };
  const float start = slice == 0 ? -1 : depthOfCut(slice);
  const float end = slice == split.slices - 1 ? 1 : depthOfCut(slice + 1);
  return glm::ortho(-1.f, 1.f, -1.f, 1.f, -start, -end) * lens * matrix(GL_MODELVIEW_MATRIX);
}

int sliceBeingCaptured(const cascaded_maps::Cascades& cascades) {
  const GLuint framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
  int slice = 0;
  while (cascades.maps.at(slice).framebuffer != framebuffer) ++slice;
  return slice;
}

}  // namespace

glm::mat4 wholeView() { return matrix(GL_PROJECTION_MATRIX) * matrix(GL_MODELVIEW_MATRIX); }

// Only a lit pass has the stencil test on, and it tests for its slice's number.
glm::mat4 narrowToSlice(const Split& split) {
  if (!glIsEnabled(GL_STENCIL_TEST)) return wholeView();
  return cameraOf(split, integer(GL_STENCIL_REF), matrix(GL_PROJECTION_MATRIX));
}

glm::mat4 cropToSlice(const cascaded_maps::Cascades& cascades, const glm::mat4& lens) {
  constexpr float kSpareTexels = 2;  // for the filter, and for rounding
  const int slice = sliceBeingCaptured(cascades);
  const cascaded_maps::ShadowMap& map = cascades.maps[slice];
  const glm::mat4 sliceToWorld = glm::inverse(cameraOf(cascades.split, slice, lens));
  const glm::mat4 sliceToMap = map.projection * map.view * sliceToWorld;
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (int bits = 0; bits < 8; ++bits) {
    const glm::vec3 corner = 2.f * glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 1.f;
    const glm::vec4 inMap = sliceToMap * glm::vec4(corner, 1);
    low = glm::min(low, glm::vec2(inMap) / inMap.w);
    high = glm::max(high, glm::vec2(inMap) / inMap.w);
  }
  const float halfSize = map.size / 2.f;
  low = glm::clamp(low, -1.f, 1.f) - kSpareTexels / halfSize;
  high = glm::clamp(high, -1.f, 1.f) + kSpareTexels / halfSize;

  const glm::ivec2 first = glm::floor(halfSize * (low + 1.f));
  const glm::ivec2 last = glm::ceil(halfSize * (high + 1.f));
  glEnable(GL_SCISSOR_TEST);
  glScissor(first.x, first.y, last.x - first.x, last.y - first.y);
  return glm::ortho(low.x, high.x, low.y, high.y, 1.f, -1.f) * map.projection * map.view;
}

}  // namespace faster
