#include "planar_shadow.h"

#include <GL/glew.h>

#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace planar_shadow {
namespace {

// The stencil's values. Elsewhere it is 0.
constexpr GLint kOnReceiver = 1;
constexpr GLint kInShadow = 2;

// A light this near to the plane, or behind it, lights none of it.
constexpr float kGrazing = 1e-3f;

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "planar_shadow needs %s\n", what);
  std::exit(EXIT_FAILURE);
}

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

void saveState() {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
}

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glMatrixMode(GL_MODELVIEW);
  glPopMatrix();
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// GL keeps only what has z >= -w. Shadows need no depth, so z is free to become
// (a little of the height above the plane) - w, and GL then clips whatever lies behind the plane.
glm::mat4 clipAtPlane(const glm::mat4& toClipSpace, const glm::vec4& plane) {
  // GL clips at z = w too. A hundredth of y's scale stays short of that, in a world of any size.
  const float little = 0.01f * glm::length(glm::vec3(glm::row(toClipSpace, 1)));
  return glm::row(toClipSpace, 2, little * plane - glm::row(toClipSpace, 3));
}

}  // namespace

void draw(const glm::vec4& plane, const Draw& drawReceiver, const Draw& drawCasters) {
  markReceiver(drawReceiver);
  markShadow(plane, lightInWorld(), drawCasters);
  shadeShadow(drawReceiver);
}

void markReceiver(const Draw& drawReceiver) {
  require(integer(GL_STENCIL_BITS) >= 2, "a stencil buffer: ask for GLUT_STENCIL");
  require(glIsEnabled(GL_DEPTH_TEST) && integer(GL_DEPTH_BITS) > 0,
          "the depth test: ask for GLUT_DEPTH, and call glEnable(GL_DEPTH_TEST)");
  saveState();
  glStencilMask(~0U);
  glClearStencil(0);
  glClear(GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, kOnReceiver, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawReceiver();
  restoreState();
}

// GL keeps a light in eye space, so the camera's view must be undone.
glm::vec4 lightInWorld() {
  glm::vec4 lightInEyeSpace;
  glGetLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(lightInEyeSpace));
  return glm::inverse(matrix(GL_MODELVIEW_MATRIX)) * lightInEyeSpace;
}

void markShadow(const glm::vec4& plane, const glm::vec4& light, const Draw& drawCasters) {
  if (glm::dot(plane, light) < kGrazing) return;
  const glm::mat4 view = matrix(GL_MODELVIEW_MATRIX);
  const glm::mat4 flatten = matrix(GL_PROJECTION_MATRIX) * view * shadowMatrix(plane, light);

  // Only the stencil is written. It already says where the receiver shows, so there is no depth
  // test, and nothing to fight with. Either side of a polygon blocks light.
  saveState();
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);  // in case a caster switches the test on again
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_STENCIL_TEST);
  glStencilMask(~0U);
  glStencilFunc(GL_EQUAL, kOnReceiver, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);

  // The modelview matrix stays the eye's. The projection undoes that view, and then flattens.
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(clipAtPlane(flatten, plane) * glm::inverse(view)));
  glMatrixMode(GL_MODELVIEW);
  drawCasters();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  restoreState();
}

void shadeShadow(const Draw& drawReceiver) {
  const GLfloat black[] = {0, 0, 0, 1};
  saveState();
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, kInShadow, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);

  // The receiver must pass the depth test against itself. Its depths may be rounded differently
  // this time, so they are pulled a hair towards the eye.
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-0.25f, -4);
  drawReceiver();
  restoreState();
}

// S = P - aL, where a = (plane . P) / (plane . L) puts S in the plane.
glm::mat4 shadowMatrix(const glm::vec4& plane, const glm::vec4& light) {
  return glm::mat4(1) - glm::outerProduct(light, plane) / glm::dot(plane, light);
}

}  // namespace planar_shadow
