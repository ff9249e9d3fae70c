#include "soft_shadow.h"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace {

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// Takes a point of the world to (s, t, height above the patch).
glm::mat4 toPatchSpace(const Patch& patch) {
  const glm::vec3 normal = glm::normalize(glm::cross(patch.across, patch.along));
  return glm::inverse(glm::mat4(glm::mat4x3(patch.across, patch.along, normal, patch.corner)));
}

// Returns the framebuffer that was bound before.
GLuint bindFramebuffer(GLuint framebuffer) {
  GLint before = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return before;
}

// Leaves in the stencil how many samples each texel cannot see. A sample's shadow lies at one
// depth, nearer than the last one's, so on any texel only its first polygon passes the depth test.
void countHiddenSamples(const Mask& mask, const Samples& samples, const Draw& drawCasters) {
  glViewport(0, 0, mask.side, mask.side);
  glDisable(GL_SCISSOR_TEST);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_CULL_FACE);
  glDepthFunc(GL_LESS);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);

  const glm::mat4 fromAbove = glm::ortho(0.f, 1.f, 0.f, 1.f) * toPatchSpace(mask.patch);
  double depth = 1;
  for (const glm::vec3& sample : samples) {
    depth -= 1.0 / 256;
    glDepthRange(depth, depth);
    drawFlattened(fromAbove, mask.patch, sample, drawCasters);
  }
}

// The texture gets each count as a share of all the samples, out of 255.
void copyCountsToTexture(const Mask& mask, size_t sampleCount) {
  std::vector<GLubyte> texels(size_t(mask.side) * mask.side);
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glReadPixels(0, 0, mask.side, mask.side, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, texels.data());
  const float share = 255.f / std::max<size_t>(sampleCount, 1);
  for (GLubyte& texel : texels) texel = GLubyte(std::min(texel * share + 0.5f, 255.f));
  glBindTexture(GL_TEXTURE_2D, mask.texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, mask.side, mask.side, GL_ALPHA, GL_UNSIGNED_BYTE,
                  texels.data());
  glPopClientAttrib();
}

// On texture unit 1 the mask replaces alpha alone. GL works out its s and t from each vertex's
// place in the world, whatever matrices the receiver is drawn with.
void layMaskOnReceiver(const Mask& mask) {
  const glm::mat4 toPatch = toPatchSpace(mask.patch);
  glActiveTextureARB(GL_TEXTURE1_ARB);
  glBindTexture(GL_TEXTURE_2D, mask.texture);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
  glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
  glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
  glTexGenfv(GL_S, GL_EYE_PLANE, glm::value_ptr(glm::row(toPatch, 0)));
  glTexGenfv(GL_T, GL_EYE_PLANE, glm::value_ptr(glm::row(toPatch, 1)));
  glEnable(GL_TEXTURE_GEN_S);
  glEnable(GL_TEXTURE_GEN_T);
  glEnable(GL_TEXTURE_2D);
  glActiveTextureARB(GL_TEXTURE0_ARB);
}

}  // namespace

Mask makeMask(const Patch& patch, int side) {
  Mask mask{patch, side};
  if (!GLEW_ARB_framebuffer_object) return mask;
  glPushAttrib(GL_TEXTURE_BIT);
  glGenTextures(1, &mask.texture);
  glBindTexture(GL_TEXTURE_2D, mask.texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA8, side, side, 0, GL_ALPHA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);  // 0: no shadow
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
  glPopAttrib();

  glGenRenderbuffers(1, &mask.depthAndStencil);
  glBindRenderbuffer(GL_RENDERBUFFER, mask.depthAndStencil);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, side, side);
  glBindRenderbuffer(GL_RENDERBUFFER, 0);

  // It has no colour buffer, so the casters' own colours go nowhere.
  glGenFramebuffers(1, &mask.framebuffer);
  const GLuint window = bindFramebuffer(mask.framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                            mask.depthAndStencil);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  mask.isUsable = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  bindFramebuffer(window);
  return mask;
}

void deleteMask(const Mask& mask) {
  glDeleteFramebuffers(1, &mask.framebuffer);
  glDeleteRenderbuffers(1, &mask.depthAndStencil);
  glDeleteTextures(1, &mask.texture);
}

// One sample in each cell of a grid. They are staggered, so that no two have the same x or z, and
// an edge that runs along the grid still uncovers them one at a time.
Samples samplePanel(const glm::vec3& centre, float side, int rows) {
  Samples samples;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < rows; ++column) {
      const glm::vec2 inCell = (glm::vec2(row, rows - 1 - column) + 0.5f) / float(rows);
      const glm::vec2 onPanel = (glm::vec2(column, row) + inCell) / float(rows) - 0.5f;
      samples.push_back(centre + side * glm::vec3(onPanel.x, 0, onPanel.y));
    }
  }
  return samples;
}

void drawFlattened(const glm::mat4& toClipSpace, const Patch& patch, const glm::vec3& light,
                   const Draw& drawCasters) {
  constexpr float kGrazing = 1e-3f;
  const glm::vec4 plane = glm::row(toPatchSpace(patch), 2);
  const float height = glm::dot(plane, glm::vec4(light, 1));
  if (height < kGrazing) return;

  // Lesson 03's matrix, and its z row, with which GL clips whatever lies behind the plane.
  const glm::mat4 shadow = glm::mat4(1) - glm::outerProduct(glm::vec4(light, 1), plane) / height;
  const glm::mat4 flatten = toClipSpace * shadow;
  const float little = 0.01f * glm::length(glm::vec3(glm::row(flatten, 1)));
  const glm::mat4 clipped = glm::row(flatten, 2, little * plane - glm::row(flatten, 3));

  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(clipped));
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  drawCasters();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

void gatherMask(const Mask& mask, const Samples& samples, const Draw& drawCasters) {
  if (!mask.isUsable) throw std::runtime_error("a mask needs glewInit, and a framebuffer object");
  const GLuint window = bindFramebuffer(mask.framebuffer);
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  countHiddenSamples(mask, samples, drawCasters);
  copyCountsToTexture(mask, samples.size());
  restoreState();
  bindFramebuffer(window);
}

void blendShadow(const Mask& mask, const Draw& drawReceiver) {
  const GLfloat black[] = {0, 0, 0, 1};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  glDepthFunc(GL_EQUAL);
  glDisable(GL_ALPHA_TEST);  // It would cut off the faint half of the penumbra.
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  layMaskOnReceiver(mask);
  drawReceiver();
  restoreState();
}

void drawWithSoftShadow(const Mask& mask, const Samples& samples, const Draw& drawReceiver,
                        const Draw& drawCasters) {
  drawReceiver();
  gatherMask(mask, samples, drawCasters);
  blendShadow(mask, drawReceiver);
}
