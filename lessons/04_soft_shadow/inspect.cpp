#include "inspect.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>

#include "common/timing.h"
#include "faster.h"
#include "faults.h"

namespace inspect {
namespace {

// A rectangle in the middle of the window, where (1, 1) is the top right corner.
void fillRectangle(glm::vec2 corner) {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glBegin(GL_QUADS);
  for (const glm::vec2& at : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    glTexCoord2fv(glm::value_ptr(at));
    glVertex2fv(glm::value_ptr(corner * (2.f * at - 1.f)));
  }
  glEnd();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

// Paints where the stencil has this value, and lowers it by 1.
void tint(GLint stencilValue, const glm::vec3& colour) {
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glColor3fv(glm::value_ptr(colour));
  glStencilFunc(GL_EQUAL, stencilValue, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_DECR);
  fillRectangle({1, 1});
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

}  // namespace

Stop next(Stop stop) { return stop == Stop::Never ? Stop::AfterReceiver : Stop(int(stop) + 1); }

std::string caption(Stop stop) {
  switch (stop) {
    case Stop::AfterReceiver: return "Pass 1 of 3: the floor, lit as if there were no shadows";
    case Stop::AfterMask:
      return "Pass 2 of 3: the mask, from above: white where no sample is in view";
    default: return {};
  }
}

void drawInSteps(const Steps& steps, Mask& mask, const Panel& panel, const Draw& drawReceiver,
                 const Draw& drawCasters) {
  soft_shadow::prepareMask(mask);
  soft_shadow::drawLitPass(drawReceiver);
  if (steps.stop == Stop::AfterReceiver) return;
  const Samples samples = faults::samplePanel(soft_shadow::lightInWorld(), panel);
  soft_shadow::gatherMask(mask, samples, drawCasters);
  if (steps.stop == Stop::AfterMask) return;
  if (steps.skipLitBlocks) {
    faster::blendNearShadows(mask, drawReceiver);
  } else {
    soft_shadow::blendShadow(mask, drawReceiver);
  }
}

void drawMask(const Mask& mask) {
  constexpr float kShare = 0.84f;  // of the window's shorter side, which clears the strip
  glm::vec4 viewport(0);
  glGetFloatv(GL_VIEWPORT, glm::value_ptr(viewport));
  const glm::vec2 size = glm::max(glm::vec2(viewport[2], viewport[3]), 1.f);
  const glm::vec2 corner = kShare * glm::min(size.x, size.y) / size;

  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_TEXTURE_BIT);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, mask.texture);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ZERO);
  glColor3f(1, 1, 1);
  fillRectangle(corner);
  glPopAttrib();
}

void drawPanel(const glm::vec3& centre, float side, const Samples& samples) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glLineWidth(2 * timing::magnification());
  glColor3f(1, 0.8f, 0.35f);
  glBegin(GL_LINE_LOOP);
  for (const glm::vec3& corner : {glm::vec3(-1, 0, -1), {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}) {
    glVertex3fv(glm::value_ptr(centre + side / 2 * corner));
  }
  glEnd();
  glPointSize(4 * timing::magnification());
  glColor3f(1, 1, 0.75f);
  glBegin(GL_POINTS);
  for (const glm::vec4& sample : samples) glVertex4fv(glm::value_ptr(sample));
  glEnd();
  glPopAttrib();
}

void tintRegions(const glm::mat4& camera, const Patch& patch, const Samples& samples,
                 const Draw& drawReceiver, const Draw& drawCasters) {
  // The stencil becomes 1 where the receiver shows.
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glClear(GL_STENCIL_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawReceiver();
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);

  // It rises to 2 where any sample is hidden.
  glStencilFunc(GL_EQUAL, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  for (const glm::vec4& sample : samples) {
    soft_shadow::drawFlattened(camera, patch, sample, drawCasters);
  }
  tint(2, {1, 0.66f, 0.3f});

  // From 1 again, it keeps rising only while every sample so far is hidden.
  GLint reached = 1;
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  for (const glm::vec4& sample : samples) {
    glStencilFunc(GL_EQUAL, reached++, ~0U);
    soft_shadow::drawFlattened(camera, patch, sample, drawCasters);
  }
  tint(reached, {0.12f, 0.2f, 0.55f});
  glPopAttrib();
}

}  // namespace inspect
