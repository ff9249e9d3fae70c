#include "cascaded_maps.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace {

// Both biases count in texels, so the same values suit the finest map and the coarsest.
constexpr float kSlopeBias = 1;
constexpr float kConstantBias = 1.75f;

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

glm::mat4 currentMatrix(GLenum which) {
  glm::mat4 matrix;
  glGetFloatv(which, glm::value_ptr(matrix));
  return matrix;
}

// Draws through another camera, and puts the present one back.
void drawThrough(const glm::mat4& projection, const glm::mat4& view, const Draw& draw) {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(view));
  draw();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopMatrix();
}

// A lookup gives, as alpha, the share of the four nearest texels that are lit. The border is as far
// away as can be, so whatever falls outside the map is lit.
GLuint makeDepthTexture(int size) {
  const GLfloat farthest[] = {1, 1, 1, 1};
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24_ARB, size, size, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_INT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_ALPHA);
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
  if (!GLEW_EXT_framebuffer_object) {
    throw std::runtime_error("cascaded maps need glewInit, and framebuffer objects");
  }
  GLuint framebuffer = 0;
  glGenFramebuffersEXT(1, &framebuffer);
  const GLuint window = bindFramebuffer(framebuffer);
  glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_DEPTH_ATTACHMENT_EXT, GL_TEXTURE_2D, texture, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  const GLenum status = glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
  bindFramebuffer(window);
  if (status != GL_FRAMEBUFFER_COMPLETE_EXT) {
    throw std::runtime_error("the driver cannot draw into a shadow map of this size");
  }
  return framebuffer;
}

// From the world to the map's (s, t, r). Against acne, each point first slides towards the sun.
glm::mat4 lookupMatrix(const ShadowMap& map) {
  const glm::vec3 half(0.5f);
  const glm::mat4 clipToTexture = glm::scale(glm::translate(glm::mat4(1), half), half);
  const glm::mat4 slide = glm::translate(glm::mat4(1), {0, 0, kConstantBias * texelWidth(map)});
  return clipToTexture * map.projection * slide * map.view;
}

// Makes the active texture unit's alpha 1 where the light arrives, and 0 in shadow.
void enableComparison(const ShadowMap& map) {
  const glm::mat4 lookup = lookupMatrix(map);
  for (int i = 0; i < 3; ++i) {
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, glm::value_ptr(glm::row(lookup, i)));
    glEnable(GL_TEXTURE_GEN_S + i);
  }
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, map.texture);
}

// The active unit keeps the scene's colour, and makes its alpha 2 * (the comparison - 1/4). Edges
// stay smooth, but their blur is half a texel wide instead of a whole one.
void sharpenIntoAlpha() {
  const GLfloat quarter[] = {0, 0, 0, 0.25f};
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB_ARB, GL_REPLACE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_RGB_ARB, GL_PREVIOUS_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA_ARB, GL_SUBTRACT_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE1_ALPHA_ARB, GL_CONSTANT_ARB);
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, quarter);
  glTexEnvi(GL_TEXTURE_ENV, GL_ALPHA_SCALE, 2);
}

}  // namespace

void resizeMaps(std::vector<ShadowMap>& maps, int count, int size) {
  while (!maps.empty() && (int(maps.size()) > count || maps.back().size != size)) {
    glDeleteFramebuffersEXT(1, &maps.back().framebuffer);
    glDeleteTextures(1, &maps.back().texture);
    maps.pop_back();
  }
  while (int(maps.size()) < count) {
    const GLuint texture = makeDepthTexture(size);
    maps.push_back({texture, makeFramebuffer(texture), size});
  }
}

float texelWidth(const ShadowMap& map) { return 2 / (map.size * map.projection[0][0]); }

glm::mat4 sunView(const glm::vec3& towardsSun) {
  const bool isOverhead = std::abs(glm::normalize(towardsSun).y) > 0.99f;
  const glm::vec3 up = isOverhead ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
  return glm::lookAt(glm::vec3(0), -towardsSun, up);
}

float sliceStart(const Split& split, int slice) {
  if (slice == 0) return 0;
  const float share = float(slice) / split.slices;
  const float even = glm::mix(split.nearest, split.farthest, share);
  const float logarithmic = split.nearest * std::pow(split.farthest / split.nearest, share);
  return glm::mix(even, logarithmic, split.logShare);
}

// The radius depends on the lens and the distances alone, and not on where the camera points.
Sphere sphereRound(const Split& split, int slice) {
  const float start = sliceStart(split, slice);
  const float end = sliceStart(split, slice + 1);
  const glm::mat4 projection = currentMatrix(GL_PROJECTION_MATRIX);
  const float spread = std::hypot(1 / projection[0][0], 1 / projection[1][1]);
  const float middle = std::min(end, (start + end) / 2 * (1 + spread * spread));
  const glm::mat4 eyeToWorld = glm::inverse(currentMatrix(GL_MODELVIEW_MATRIX));
  return {eyeToWorld * glm::vec4(0, 0, -middle, 1), std::hypot(end - middle, spread * end)};
}

void aimMap(ShadowMap& map, const Sphere& slice, const Sphere& bounds,
            const glm::vec3& towardsSun) {
  map.view = sunView(towardsSun);

  // Across the rays: a square round the slice, which moves by whole texels only.
  constexpr int kSpareTexels = 2;  // for that rounding, and for the filter
  const float texel = 2 * slice.radius / (map.size - kSpareTexels);
  const glm::vec2 centre = map.view * glm::vec4(slice.centre, 1);
  const glm::vec2 snapped = texel * glm::round(centre / texel);
  const glm::vec2 low = snapped - texel * map.size / 2;
  const glm::vec2 high = snapped + texel * map.size / 2;

  // Along the rays: from the sunward end of the whole scene, to the far side of the slice.
  const auto depthOf = [&](const Sphere& ball) {
    return -(map.view * glm::vec4(ball.centre, 1)).z;
  };
  const float front = std::min(depthOf(bounds) - bounds.radius, depthOf(slice) - slice.radius);
  const float back = depthOf(slice) + slice.radius;
  map.projection = glm::ortho(low.x, high.x, low.y, high.y, front, back);
}

void captureMap(const ShadowMap& map, const Draw& drawCasters) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  const GLuint window = bindFramebuffer(map.framebuffer);
  glViewport(0, 0, map.size, map.size);
  glDisable(GL_SCISSOR_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);

  // Only depth is kept. Textures and the alpha test stay, so that a cut-out casts its holes.
  glDisable(GL_LIGHTING);
  glDisable(GL_FOG);
  glDisable(GL_CULL_FACE);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(kSlopeBias, 1);
  drawThrough(map.projection, map.view, drawCasters);

  bindFramebuffer(window);
  restoreState();
}

void drawDimPass(const Draw& drawScene) {
  const GLfloat black[] = {0, 0, 0, 1};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  drawScene();
  restoreState();
}

// An unseen sheet fills the window at each cut, and adds 1 wherever the scene lies behind it.
void markSlices(const Split& split) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glClear(GL_STENCIL_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  const glm::mat4 projection = currentMatrix(GL_PROJECTION_MATRIX);
  for (int slice = 1; slice < split.slices; ++slice) {
    const glm::vec4 cut = projection * glm::vec4(0, 0, -sliceStart(split, slice), 1);
    const float depth = 0.5f + 0.5f * cut.z / cut.w;
    glDepthRange(depth, depth);
    drawThrough(glm::mat4(1), glm::mat4(1), [] { glRecti(-1, -1, 1, 1); });
  }
  restoreState();
}

void addLitPass(const ShadowMap& map, int slice, const Draw& drawScene) {
  // Unit 1 keeps the scene's colour, and replaces its alpha by the comparison, S.
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glActiveTextureARB(GL_TEXTURE1_ARB);
  enableComparison(map);
  sharpenIntoAlpha();
  glActiveTextureARB(GL_TEXTURE0_ARB);

  // Only the surfaces that the dim pass left in view, and only in this slice.
  glDepthFunc(GL_EQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, slice, ~0U);
  glStencilMask(0);

  // Each becomes dim + S * (lit - dim).
  glDisable(GL_ALPHA_TEST);  // It would cut off the dark half of a filtered edge.
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  drawScene();
  restoreState();
}

void drawWithCascadedMaps(std::vector<ShadowMap>& maps, const Split& split, const Sphere& bounds,
                          const glm::vec3& towardsSun, const Draw& drawScene, int size) {
  resizeMaps(maps, split.slices, size);
  for (int slice = 0; slice < split.slices; ++slice) {
    aimMap(maps[slice], sphereRound(split, slice), bounds, towardsSun);
    captureMap(maps[slice], drawScene);
  }
  drawDimPass(drawScene);
  markSlices(split);
  for (int slice = 0; slice < split.slices; ++slice) addLitPass(maps[slice], slice, drawScene);
}
