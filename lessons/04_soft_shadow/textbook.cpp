#include "textbook.h"

#include <GL/glew.h>

#include <algorithm>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

namespace textbook {
namespace {

void showPixels(const std::vector<GLubyte>& pixels, glm::ivec2 size) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_DEPTH_TEST);
  glWindowPos2iARB(0, 0);
  glDrawPixels(size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glPopAttrib();
}

glm::ivec2 viewportSize() {
  glm::ivec4 viewport(0);
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  return {viewport[2], viewport[3]};
}

}  // namespace

void drawWithHardShadow(const glm::mat4& camera, const Patch& patch, const glm::vec3& light,
                        const Draw& drawReceiver, const Draw& drawCasters) {
  // The stencil becomes 1 where the receiver shows. Mesa needs GL_LIGHTING_BIT to restore
  // GL_LIGHT0.
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawReceiver();

  // The flattened casters raise the 1 to 2.
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_LIGHTING);
  glDisable(GL_CULL_FACE);
  glStencilFunc(GL_EQUAL, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  drawFlattened(camera, patch, light, drawCasters);
  glPopAttrib();

  // There the receiver is drawn again, without the light.
  glDisable(GL_LIGHT0);
  glDisable(GL_DEPTH_TEST);
  glStencilFunc(GL_EQUAL, 2, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  drawReceiver();
  glPopAttrib();
}

// The sums have 16 bits, so that nothing is rounded until the end.
void averageFrames(const Samples& samples, const std::function<void(const glm::vec3&)>& drawFrame) {
  const glm::ivec2 size = viewportSize();
  std::vector<GLubyte> pixels(size_t(4) * size.x * size.y);
  std::vector<std::uint16_t> sums(pixels.size());
  for (const glm::vec3& sample : samples) {
    drawFrame(sample);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    std::transform(sums.begin(), sums.end(), pixels.begin(), sums.begin(), std::plus());
  }
  const float share = 1.f / samples.size();
  const auto average = [share](std::uint16_t sum) { return GLubyte(sum * share + 0.5f); };
  std::transform(sums.begin(), sums.end(), pixels.begin(), average);
  showPixels(pixels, size);
}

}  // namespace textbook
