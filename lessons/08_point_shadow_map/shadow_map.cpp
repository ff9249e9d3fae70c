#include "shadow_map.h"

#include <algorithm>
#include <cmath>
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

// The border is as far away as can be, so whatever falls outside the map is lit.
GLuint makeDepthTexture() {
  const GLfloat farthest[] = {1, 1, 1, 1};
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
  glPopAttrib();
  return texture;
}

// Returns the one that was bound before.
GLuint bindFramebuffer(GLuint framebuffer) {
  GLint before = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING_EXT, &before);
  glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
  return before;
}

// A target to draw into, with the texture as its depth buffer, and no colour buffer.
GLuint makeFramebuffer(GLuint texture) {
  if (!GLEW_EXT_framebuffer_object) return 0;
  GLuint framebuffer = 0;
  glGenFramebuffersEXT(1, &framebuffer);
  const GLuint window = bindFramebuffer(framebuffer);
  glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_DEPTH_ATTACHMENT_EXT, GL_TEXTURE_2D, texture, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  const GLenum status = glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
  bindFramebuffer(window);
  return status == GL_FRAMEBUFFER_COMPLETE_EXT ? framebuffer : 0;
}

// A camera's up vector must not lie along its line of sight.
glm::mat4 lookAlong(const glm::vec3& from, const glm::vec3& forward) {
  const glm::vec3 up = std::abs(forward.y) < 0.99f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
  return glm::lookAt(from, from + forward, up);
}

// The sun's rays are parallel, so its frustum is a box.
void aimSun(ShadowMap& map, const glm::vec3& towardsSun, const Sphere& casters) {
  const float r = casters.radius;
  const glm::vec3 forward = -glm::normalize(towardsSun);
  map.view = lookAlong(casters.centre - r * forward, forward);
  map.projection = glm::ortho(-r, r, -r, r, 0.f, 2 * r);
}

// No frustum holds a sphere that reaches behind the lamp. It then takes in as much as it well can.
void aimLamp(ShadowMap& map, const glm::vec3& lamp, const Sphere& casters) {
  constexpr float kWidestSine = 0.94f;  // 70 degrees to each side
  const float distance = glm::distance(lamp, casters.centre);
  const float r = casters.radius;
  const glm::vec3 forward = distance > 0 ? (casters.centre - lamp) / distance : glm::vec3(0, -1, 0);
  const float halfAngle = std::asin(r < kWidestSine * distance ? r / distance : kWidestSine);
  const float nearest = std::max(distance - r, r / 50);
  map.view = lookAlong(lamp, forward);
  map.projection = glm::perspective(2 * halfAngle, 1.f, nearest, distance + r);
}

// A parallel projection leaves w alone.
bool isSun(const ShadowMap& map) { return map.projection[3][3] == 1; }

// A filtered lookup also reads the neighbouring texels, so it needs twice the bias.
float bias(const ShadowMap& map) { return map.biasTexels * (map.isFiltered ? 2 : 1); }

// Moves each point of light space along its own ray, so it stays on the same texel.
glm::mat4 slideTowardsLight(const ShadowMap& map) {
  constexpr float kTexelsForCreases = 3;
  const float texelWidth = 2 / (map.size * map.projection[0][0]);  // one unit from the light
  const float step = bias(map) * kTexelsForCreases * texelWidth;
  if (isSun(map)) return glm::translate(glm::mat4(1), glm::vec3(0, 0, step));
  return glm::scale(glm::mat4(1), glm::vec3(1 / (1 + step)));
}

// Draws only what has plane . point >= 0, in world space.
void drawClipped(const glm::dvec4& plane, const Draw& draw) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glClipPlane(GL_CLIP_PLANE0, glm::value_ptr(plane));
  glEnable(GL_CLIP_PLANE0);
  draw();
  restoreState();
}

}  // namespace

void resizeMap(ShadowMap& map, int size) {
  map.size = size;
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16_ARB, size, size, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_SHORT, nullptr);
  glPopAttrib();
}

ShadowMap makeShadowMap(int size) {
  ShadowMap map;
  map.texture = makeDepthTexture();
  resizeMap(map, size);
  map.framebuffer = makeFramebuffer(map.texture);
  return map;
}

void aimMap(ShadowMap& map, const glm::vec4& light, const Sphere& casters) {
  if (light.w == 0) {
    aimSun(map, light, casters);
  } else {
    aimLamp(map, light / light.w, casters);
  }
}

void drawDepth(const ShadowMap& map, const Draw& drawCasters) {
  // Only depth is written. Either side of a polygon blocks light.
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glClear(GL_DEPTH_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDisable(GL_LIGHTING);
  glDisable(GL_CULL_FACE);

  // Against acne: each polygon is pushed back by as much as it slopes in a texel.
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(bias(map), bias(map));

  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(map.projection));
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(map.view));
  drawCasters();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  restoreState();
}

void captureMap(const ShadowMap& map, const Draw& drawCasters) {
  if (map.framebuffer == 0) {
    throw std::runtime_error("a shadow map needs glewInit, and a framebuffer object of its size");
  }
  glPushAttrib(GL_VIEWPORT_BIT | GL_SCISSOR_BIT);
  const GLuint window = bindFramebuffer(map.framebuffer);
  glViewport(0, 0, map.size, map.size);
  glDisable(GL_SCISSOR_TEST);
  drawDepth(map, drawCasters);
  bindFramebuffer(window);
  glPopAttrib();
}

glm::mat4 lookupMatrix(const ShadowMap& map) {
  const glm::vec3 half(0.5f);
  const glm::mat4 clipToTexture = glm::scale(glm::translate(glm::mat4(1), half), half);
  return clipToTexture * map.projection * slideTowardsLight(map) * map.view;
}

void enableComparison(const ShadowMap& map) {
  // Each of s, t, r and q is one row of the matrix, times the point in world space.
  const glm::mat4 lookup = lookupMatrix(map);
  for (int i = 0; i < 4; ++i) {
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, glm::value_ptr(glm::row(lookup, i)));
    glEnable(GL_TEXTURE_GEN_S + i);
  }

  // The texture's alpha is 1 if r/q <= the map at (s/q, t/q), and 0 if not.
  const GLint filter = map.isFiltered ? GL_LINEAR : GL_NEAREST;
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC_ARB, GL_LEQUAL);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_ALPHA);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void drawDimPass(const Draw& drawScene) {
  const GLfloat black[] = {0, 0, 0, 1};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  drawScene();
  restoreState();
}

void addLitPass(const ShadowMap& map, const Draw& drawScene) {
  // Unit 1 keeps the scene's colour, and replaces its alpha by the comparison, S.
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glActiveTextureARB(GL_TEXTURE1_ARB);
  enableComparison(map);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
  glActiveTextureARB(GL_TEXTURE0_ARB);

  // Each surface that the dim pass left in view becomes dim + S * (lit - dim).
  glDepthFunc(GL_EQUAL);
  glDepthMask(GL_FALSE);
  glDisable(GL_ALPHA_TEST);  // It would cut off the dark half of a filtered edge.
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  drawScene();
  restoreState();
}

// q, the matrix's last row, is the distance in front of the lamp. Nothing is behind the sun.
void splitAtLight(const ShadowMap& map, const Draw& drawInFront, const Draw& drawBehind) {
  const glm::dvec4 front = glm::row(lookupMatrix(map), 3);
  drawClipped(front, drawInFront);
  if (!isSun(map)) drawClipped(-front, drawBehind);
}

// Behind the lamp, dividing by a negative q would mirror the shadows. All is lit there.
void drawWithShadowMap(const ShadowMap& map, const Draw& drawScene) {
  const Draw drawShadowed = [&] {
    drawDimPass(drawScene);
    addLitPass(map, drawScene);
  };
  splitAtLight(map, drawShadowed, drawScene);
}
