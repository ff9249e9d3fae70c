#include "faster.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>

namespace faster {
namespace {

using soft_shadow::Mask;

constexpr int kBlockSide = 8;  // in texels

bool hasShadow(const Mask& mask, glm::ivec2 low, glm::ivec2 high) {
  int sum = 0;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) sum += mask.texels[size_t(y) * mask.side + x];
  }
  return sum > 0;
}

void addCorner(const Mask& mask, int x, int y) {
  const soft_shadow::Patch& patch = mask.patch;
  const glm::vec2 at = glm::vec2(x, y) / float(mask.side);
  glVertex3fv(glm::value_ptr(patch.corner + at.s * patch.across + at.t * patch.along));
}

// A square on the patch for each block with any shadow in it, and a texel more for the filter.
void drawShadowedBlocks(const Mask& mask) {
  glBegin(GL_QUADS);
  for (int y = 0; y < mask.side; y += kBlockSide) {
    for (int x = 0; x < mask.side; x += kBlockSide) {
      const glm::ivec2 high = glm::min(glm::ivec2(x, y) + kBlockSide, mask.side);
      if (!hasShadow(mask, {x, y}, high)) continue;
      addCorner(mask, x - 1, y - 1);
      addCorner(mask, high.x + 1, y - 1);
      addCorner(mask, high.x + 1, high.y + 1);
      addCorner(mask, x - 1, high.y + 1);
    }
  }
  glEnd();
}

void markShadowedBlocks(const Mask& mask) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_LIGHTING);
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_CULL_FACE);
  glStencilMask(~0U);
  glStencilFunc(GL_ALWAYS, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawShadowedBlocks(mask);
  glPopAttrib();
}

}  // namespace

// A 1 that was in the stencil before costs a little time, but does no harm.
void blendNearShadows(const Mask& mask, const soft_shadow::Draw& drawReceiver) {
  glPushAttrib(GL_ENABLE_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  markShadowedBlocks(mask);
  glStencilFunc(GL_EQUAL, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  soft_shadow::blendShadow(mask, drawReceiver);
  glPopAttrib();
}

}  // namespace faster
