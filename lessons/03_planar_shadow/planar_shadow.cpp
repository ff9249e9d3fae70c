#include "planar_shadow.h"

#include <GL/glew.h>

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace {

// The stencil's values. Elsewhere it is 0.
constexpr GLint kOnReceiver = 1;
constexpr GLint kInShadow = 2;

// A light this near to the plane, or behind it, lights none of it.
constexpr float kGrazing = 1e-3f;

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// The projection and the view together: from the world to clip space.
glm::mat4 cameraMatrix() {
  glm::mat4 projection;
  glm::mat4 view;
  glGetFloatv(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  return projection * view;
}

// GL keeps only what has z >= -w. Shadows need no depth, so z is free to become
// (a little of the height above the plane) - w, and GL then clips whatever lies behind the plane.
glm::mat4 clipAtPlane(const glm::mat4& toClipSpace, const glm::vec4& plane) {
  // GL clips at z = w too. A hundredth of y's scale stays short of that, in a world of any size.
  const float little = 0.01f * glm::length(glm::vec3(glm::row(toClipSpace, 1)));
  return glm::row(toClipSpace, 2, little * plane - glm::row(toClipSpace, 3));
}

}  // namespace

// S = P - aL, where a = (plane . P) / (plane . L) puts S in the plane.
glm::mat4 shadowMatrix(const glm::vec4& plane, const glm::vec4& light) {
  return glm::mat4(1) - glm::outerProduct(light, plane) / glm::dot(plane, light);
}

void markReceiver(const Draw& drawReceiver) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glClear(GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, kOnReceiver, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawReceiver();
  restoreState();
}

void markShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawCasters) {
  if (glm::dot(plane, light) < kGrazing) return;
  const glm::mat4 flatten = clipAtPlane(cameraMatrix() * shadowMatrix(plane, light), plane);

  // Only the stencil is written. It already says where the receiver shows, so there is no depth
  // test, and nothing to fight with. Either side of a polygon blocks light.
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);  // in case a caster switches the test on again
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, kOnReceiver, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);

  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(flatten));
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  drawCasters();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  restoreState();
}

void shadeShadow(const Draw& drawReceiver) {
  const GLfloat black[] = {0, 0, 0, 1};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, kInShadow, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  drawReceiver();
  restoreState();
}

void drawWithPlanarShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawReceiver,
                          const Draw& drawCasters) {
  markReceiver(drawReceiver);
  markShadow(plane, light, drawCasters);
  shadeShadow(drawReceiver);
}
