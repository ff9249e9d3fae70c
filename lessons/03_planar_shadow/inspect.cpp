#include "inspect.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>

#include "common/timing.h"
#include "faults.h"
#include "scene.h"

namespace inspect {
namespace {

void fillWindow() {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glRecti(-1, -1, 1, 1);
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

void tint(GLint stencilValue, const glm::vec3& colour) {
  glStencilFunc(GL_EQUAL, stencilValue, ~0U);
  glColor4fv(glm::value_ptr(glm::vec4(colour, 0.8f)));
  fillWindow();
}

bool liesWithin(const Receiver& receiver, const glm::vec3& point) {
  const auto within = [&](const glm::vec3& side) {
    const float distance = glm::dot(point - receiver.corner, side);
    return distance >= 0 && distance <= glm::dot(side, side);
  };
  return within(receiver.across) && within(receiver.along);
}

void addRay(const glm::vec4& point, const Receiver& receiver, const glm::vec4& light) {
  const glm::vec4 plane = planeOf(receiver);
  if (glm::dot(plane, light) <= 0 || glm::dot(plane, point) <= 0) return;
  const glm::vec4 shadow = planar_shadow::shadowMatrix(plane, light) * point;
  if (shadow.w <= 0 || !liesWithin(receiver, shadow / shadow.w)) return;
  glVertex4fv(glm::value_ptr(point));
  glVertex4fv(glm::value_ptr(shadow / shadow.w));
}

}  // namespace

Stop next(Stop stop) { return stop == Stop::Never ? Stop::AfterReceiver : Stop(int(stop) + 1); }

std::string caption(Stop stop) {
  switch (stop) {
    case Stop::AfterReceiver: return "Pass 1 of 3: the stencil is 1 (blue) where the floor shows";
    case Stop::AfterShadow: return "Pass 2 of 3: the flattened casters raise the 1 to 2 (orange)";
    default: return {};
  }
}

void drawInSteps(Stop stop, const glm::vec4& plane, const glm::vec4& light,
                 const planar_shadow::Draw& drawReceiver, const planar_shadow::Draw& drawCasters) {
  planar_shadow::markReceiver(drawReceiver);
  if (stop == Stop::AfterReceiver) return;
  planar_shadow::markShadow(plane, light, faults::spoil(drawCasters, plane, light));
  if (stop == Stop::AfterShadow) return;
  planar_shadow::shadeShadow(drawReceiver);
}

void drawStencil() {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  tint(1, {0.34f, 0.71f, 0.91f});
  tint(2, {0.9f, 0.45f, 0});
  glPopAttrib();
}

void drawLamp(const glm::vec3& position) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(16 * timing::magnification());
  glColor3f(1, 0.6f, 0.1f);
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}

void drawRays(float phase, const glm::vec4& light) {
  glPushAttrib(GL_ENABLE_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glLineWidth(2 * timing::magnification());
  glBegin(GL_LINES);
  for (const Box& box : boxesAt(phase)) {
    glColor3fv(glm::value_ptr(0.7f * box.colour));
    for (int bits = 0; bits < 8; ++bits) {
      const glm::vec3 corner = glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5f;
      for (const Receiver& receiver : kReceivers) {
        addRay(box.placement * glm::vec4(corner, 1), receiver, light);
      }
    }
  }
  glEnd();
  glPopAttrib();
}

}  // namespace inspect
