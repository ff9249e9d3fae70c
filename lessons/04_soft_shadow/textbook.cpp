#include "textbook.h"

#include <GL/glew.h>

#include <algorithm>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

namespace textbook {
namespace {

constexpr GLenum kFormat = GL_BGRA;  // as windows hold their pixels, so it is quickest to read

void showPixels(const std::vector<GLubyte>& pixels, glm::ivec2 size) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_DEPTH_TEST);
  glWindowPos2iARB(0, 0);
  glDrawPixels(size.x, size.y, kFormat, GL_UNSIGNED_BYTE, pixels.data());
  glPopAttrib();
}

glm::ivec2 viewportSize() {
  glm::ivec4 viewport(0);
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  return {viewport[2], viewport[3]};
}

}  // namespace

void drawWithHardShadow(const glm::mat4& camera, const Patch& patch, const glm::vec4& light,
                        const Draw& drawReceiver, const Draw& drawCasters) {
  // The flattened casters mark the stencil, and nothing else.
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_LIGHTING);
  glDisable(GL_CULL_FACE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  soft_shadow::drawFlattened(camera, patch, light, drawCasters);
  glPopAttrib();

  // The receiver has the light only where there is no mark. Mesa restores GL_LIGHT0 with
  // GL_LIGHTING_BIT, but not with GL_ENABLE_BIT alone.
  glPushAttrib(GL_LIGHTING_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, ~0U);
  drawReceiver();
  glDisable(GL_LIGHT0);
  glStencilFunc(GL_EQUAL, 1, ~0U);
  drawReceiver();
  glPopAttrib();
}

// The sums have 16 bits, so that nothing is rounded until the end.
void averageFrames(const Samples& samples, const std::function<void(const glm::vec4&)>& drawFrame) {
  const glm::ivec2 size = viewportSize();
  std::vector<GLubyte> pixels(size_t(4) * size.x * size.y);
  std::vector<std::uint16_t> sums(pixels.size());
  for (const glm::vec4& sample : samples) {
    drawFrame(sample);
    glReadPixels(0, 0, size.x, size.y, kFormat, GL_UNSIGNED_BYTE, pixels.data());
    std::transform(sums.begin(), sums.end(), pixels.begin(), sums.begin(), std::plus());
  }
  const float share = 1.f / samples.size();
  const float half = 0.5f * samples.size();  // rounds to the nearest
  const auto average = [=](std::uint16_t sum) { return GLubyte((sum + half) * share); };
  std::transform(sums.begin(), sums.end(), pixels.begin(), average);
  showPixels(pixels, size);
}

}  // namespace textbook
