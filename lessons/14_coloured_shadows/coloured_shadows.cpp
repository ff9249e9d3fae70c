#include "coloured_shadows.h"

#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace {

constexpr GLfloat kBlack[] = {0, 0, 0, 1};
constexpr GLfloat kWhite[] = {1, 1, 1, 1};

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

GLuint makeTexture(int size, GLint storage, GLenum format) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, storage, size, size, 0, format, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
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

// One target, with the depth map as its depth buffer and the filter map as its colour buffer.
GLuint makeFramebuffer(GLuint depth, GLuint filter) {
  if (!GLEW_EXT_framebuffer_object) return 0;
  GLuint framebuffer = 0;
  glGenFramebuffersEXT(1, &framebuffer);
  const GLuint window = bindFramebuffer(framebuffer);
  glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_DEPTH_ATTACHMENT_EXT, GL_TEXTURE_2D, depth, 0);
  glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT, GL_TEXTURE_2D, filter, 0);
  const GLenum status = glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
  bindFramebuffer(window);
  return status == GL_FRAMEBUFFER_COMPLETE_EXT ? framebuffer : 0;
}

// A camera's up vector must not lie along its line of sight.
glm::mat4 lookAlong(const glm::vec3& from, const glm::vec3& forward) {
  const glm::vec3 up = std::abs(forward.y) < 0.99f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
  return glm::lookAt(from, from + forward, up);
}

// A parallel projection leaves w alone.
bool isSun(const ShadowMap& map) { return map.projection[3][3] == 1; }

// Draws into the maps, through the light's camera. Whatever state `draw` sets is then undone.
void drawFromLight(const ShadowMap& map, const Draw& draw) {
  if (map.framebuffer == 0) throw std::runtime_error("the maps have no framebuffer object");
  const GLuint window = bindFramebuffer(map.framebuffer);
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glViewport(0, 0, map.size, map.size);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_FOG);

  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(map.projection));
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(map.view));
  draw();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  restoreState();
  bindFramebuffer(window);
}

// Against acne: moves each point of light space along its own ray, so it stays on the same texel.
glm::mat4 slideTowardsLight(const ShadowMap& map) {
  const float texelWidth = 2 / (map.size * map.projection[0][0]);  // one unit from the light
  const float step = map.biasTexels * texelWidth;
  if (isSun(map)) return glm::translate(glm::mat4(1), glm::vec3(0, 0, step));
  return glm::scale(glm::mat4(1), glm::vec3(1 / (1 + step)));
}

// From the world to the maps' (s, t, r, q).
glm::mat4 lookupMatrix(const ShadowMap& map) {
  const glm::vec3 half(0.5f);
  const glm::mat4 clipToTexture = glm::scale(glm::translate(glm::mat4(1), half), half);
  return clipToTexture * map.projection * slideTowardsLight(map) * map.view;
}

// Makes the active unit multiply each fragment by the texel that lies on its ray from the light.
void project(const ShadowMap& map, GLuint texture) {
  const glm::mat4 lookup = lookupMatrix(map);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, map.isLitOutside ? kWhite : kBlack);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
  for (int i = 0; i < 4; ++i) {
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, glm::value_ptr(glm::row(lookup, i)));
    glEnable(GL_TEXTURE_GEN_S + i);
  }
}

// S: white where r/q <= the depth map, and black in shadow.
void enableComparison(const ShadowMap& map) {
  project(map, map.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC_ARB, GL_LEQUAL);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_LUMINANCE);
}

// Takes away all that the dim pass has drawn already.
void keepDirectLightOnly() {
  constexpr int kLights = 8;
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kBlack);
  glLightfv(GL_LIGHT0, GL_AMBIENT, kBlack);
  glFogfv(GL_FOG_COLOR, kBlack);
  for (int other = 1; other < kLights; ++other) glDisable(GL_LIGHT0 + other);
}

}  // namespace

ShadowMap makeShadowMap(int size) {
  ShadowMap map;
  map.size = size;
  map.texture = makeTexture(size, GL_DEPTH_COMPONENT16_ARB, GL_DEPTH_COMPONENT);
  map.filter = makeTexture(size, GL_RGB8, GL_RGB);  // An alpha would thin the scene's cut-outs.
  map.framebuffer = makeFramebuffer(map.texture, map.filter);
  return map;
}

void aimSun(ShadowMap& map, const glm::vec3& towardsSun, const Sphere& target, float reach) {
  const float r = target.radius;
  map.view = lookAlong(target.centre, -glm::normalize(towardsSun));
  map.projection = glm::ortho(-r, r, -r, r, -reach, reach);
}

void aimProjector(ShadowMap& map, const glm::vec3& lamp, const glm::vec3& target, float lensDegrees,
                  float reach) {
  map.view = lookAlong(lamp, glm::normalize(target - lamp));
  map.projection = glm::perspective(glm::radians(lensDegrees), 1.f, reach / 50, reach);
}

void captureMap(const ShadowMap& map, const Draw& drawOpaque) {
  drawFromLight(map, [&] {
    // Behind a projector r/q is above 1. With no depth of 1 in the map, it is dark there.
    glClearDepth(isSun(map) ? 1 : 0.9999);
    glClear(GL_DEPTH_BUFFER_BIT);

    // Only depth is written, pushed back against acne. Either side of a polygon blocks light.
    glDrawBuffer(GL_NONE);
    glDisable(GL_LIGHTING);
    glDisable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(map.biasTexels, map.biasTexels);
    drawOpaque();
  });
}

// The depth test hides the glass that is behind something opaque. The glass writes no depth, so no
// pane hides another.
void multiplyByGlass(const Draw& drawGlass) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glDisable(GL_LIGHTING);
  glFogfv(GL_FOG_COLOR, kWhite);  // In fog, glass fades to clear.
  glDisable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_COLOR);
  drawGlass();
  restoreState();
}

// The light starts out white. The depth buffer is not cleared: it is the depth map.
void captureFilter(const ShadowMap& map, const Draw& drawGlass) {
  drawFromLight(map, [&] {
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    multiplyByGlass(drawGlass);
  });
}

void drawDimPass(const Draw& drawOpaque) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, kBlack);
  glLightfv(GL_LIGHT0, GL_SPECULAR, kBlack);
  drawOpaque();
  restoreState();
}

void addLitPass(const ShadowMap& map, const Draw& drawOpaque) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  keepDirectLightOnly();
  glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SINGLE_COLOR);  // so that the maps dim highlights
  glActiveTextureARB(GL_TEXTURE1_ARB);
  enableComparison(map);
  glActiveTextureARB(GL_TEXTURE2_ARB);
  project(map, map.filter);
  glActiveTextureARB(GL_TEXTURE0_ARB);

  // Each surface that the dim pass left in view becomes dim + S * T * direct.
  glDepthFunc(GL_EQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  drawOpaque();
  restoreState();
}
