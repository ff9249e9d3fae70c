#include "cascaded_maps.h"

#include <GL/glew.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace cascaded_maps {
namespace {

// Both biases count in texels, so the same values suit the finest map and the coarsest.
constexpr float kSlopeBias = 1;
constexpr float kConstantBias = 1.75f;

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "cascaded_maps needs %s\n", what);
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

glm::mat4 eyeToWorld() { return glm::inverse(matrix(GL_MODELVIEW_MATRIX)); }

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

// GL_EQUAL needs the same triangles in each pass, but Mesa cuts a quad along either diagonal, by
// chance. Together these settings hold it to one. They themselves do nothing that can be seen.
void cutQuadsAlike() {
  glEnable(GL_POLYGON_OFFSET_POINT);
  glEnable(GL_LINE_STIPPLE);
  glLineStipple(256, 0x7fff);  // a first dash of 3,840 pixels
}

// After glLoadMatrixf of a parallel projection, Mesa would put clip planes in the wrong place.
void drawThrough(const glm::mat4& projection, const Draw& drawAll) {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMultMatrixf(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
  drawAll();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

void drawInto(GLuint framebuffer, const Draw& work) {
  const GLuint drawnBefore = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
  const GLuint readBefore = integer(GL_READ_FRAMEBUFFER_BINDING_EXT);
  glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, framebuffer);
  work();
  glBindFramebufferEXT(GL_DRAW_FRAMEBUFFER_EXT, drawnBefore);
  glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, readBefore);
}

// A lookup gives, as alpha, the share of the four nearest texels that are lit. The border is as far
// away as can be, so whatever falls outside the map is lit.
GLuint makeDepthTexture(int size) {
  const GLfloat farthest[] = {1, 1, 1, 1};
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24_ARB, size, size, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_INT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_ALPHA);
  return texture;
}

// Two texels, filtered: alpha rises from 0 at s = 1/4 to 1 at s = 3/4, and stays there.
GLuint makeFadeTexture() {
  const GLubyte alphas[] = {0, 255};
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_1D, texture);
  glTexImage1D(GL_TEXTURE_1D, 0, GL_ALPHA, 2, 0, GL_ALPHA, GL_UNSIGNED_BYTE, alphas);
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  return texture;
}

// A target to draw into, with the texture as its depth buffer, and no colour buffer.
GLuint makeFramebuffer(GLuint texture) {
  GLuint framebuffer = 0;
  glGenFramebuffersEXT(1, &framebuffer);
  drawInto(framebuffer, [&] {
    glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, GL_DEPTH_ATTACHMENT_EXT, GL_TEXTURE_2D, texture,
                              0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    require(glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT) == GL_FRAMEBUFFER_COMPLETE_EXT,
            "a size that the driver can draw into");
  });
  return framebuffer;
}

// An orthographic camera's may lie behind the eye.
float nearPlane() {
  const glm::vec4 point = glm::inverse(matrix(GL_PROJECTION_MATRIX)) * glm::vec4(0, 0, -1, 1);
  return -point.z / point.w;
}

// The point of eye space, at this distance, that is seen at `place`: (1, 1) is the top right.
glm::vec3 pointInView(glm::vec2 place, float distance) {
  const glm::mat4 projection = matrix(GL_PROJECTION_MATRIX);
  const glm::vec4 ahead = projection * glm::vec4(0, 0, -distance, 1);
  const glm::vec2 scale(projection[0][0], projection[1][1]);
  return {(place * ahead.w - glm::vec2(ahead)) / scale, -distance};
}

// From the world to the map's (s, t, r). Against acne, each point first slides towards the sun.
glm::mat4 lookupMatrix(const ShadowMap& map) {
  const glm::vec3 half(0.5f);
  const glm::mat4 clipToTexture = glm::scale(glm::translate(glm::mat4(1), half), half);
  const glm::mat4 slide = glm::translate(glm::mat4(1), {0, 0, kConstantBias * texelWidth(map)});
  return clipToTexture * map.projection * slide * map.view;
}

// Texture coordinate i becomes plane . point, in world space.
void generateCoordinate(int i, const glm::vec4& plane) {
  glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
  glTexGenfv(GL_S + i, GL_EYE_PLANE, glm::value_ptr(plane));
  glEnable(GL_TEXTURE_GEN_S + i);
}

// The active unit keeps the scene's colour. Its alpha is its texture's, combined with a second one.
void combineAlpha(GLenum operation, GLenum second) {
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB_ARB, GL_REPLACE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_RGB_ARB, GL_PREVIOUS_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA_ARB, operation);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE1_ALPHA_ARB, second);
}

// Makes the active unit's alpha 1 where the light arrives, and 0 in shadow.
void enableComparison(const ShadowMap& map) {
  const glm::mat4 lookup = lookupMatrix(map);
  for (int i = 0; i < 3; ++i) generateCoordinate(i, glm::row(lookup, i));
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, map.texture);

  // 2 * (the lookup - 1/4): edges stay smooth, but are half a texel wide instead of a whole one.
  const GLfloat quarter[] = {0, 0, 0, 0.25f};
  combineAlpha(GL_SUBTRACT_ARB, GL_CONSTANT_ARB);
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, quarter);
  glTexEnvi(GL_TEXTURE_ENV, GL_ALPHA_SCALE, 2);
}

// Makes the active unit add to the alpha: nothing until the last slice's last quarter, and then
// more and more. Beyond the split all is lit, whatever a driver makes of a lookup out there.
void enableFade(const Cascades& cascades) {
  const Split& split = cascades.split;
  const float length = (split.farthest - sliceStart(split, split.slices - 1)) / 4;
  const glm::vec4 distance = -glm::row(matrix(GL_MODELVIEW_MATRIX), 2);
  const glm::vec4 pastEnd = distance - glm::vec4(0, 0, 0, split.farthest);
  generateCoordinate(0, pastEnd / (2 * length) + glm::vec4(0, 0, 0, 0.75f));
  glEnable(GL_TEXTURE_1D);
  glBindTexture(GL_TEXTURE_1D, cascades.fadeTexture);
  combineAlpha(GL_ADD, GL_PREVIOUS_ARB);
}

}  // namespace

void draw(Cascades& cascades, const Sphere& casterBounds, const Draw& drawCasters,
          const Draw& drawScene) {
  const Split& split = cascades.split;
  prepareMaps(cascades);
  for (int slice = 0; slice < split.slices; ++slice) {
    aimMap(cascades.maps[slice], sphereRound(split, slice), casterBounds, sunInWorld());
    captureMap(cascades.maps[slice], drawCasters);
  }
  drawDimPass(drawScene);
  markSlices(split);
  for (int slice = 0; slice < split.slices; ++slice) addLitPass(cascades, slice, drawScene);
}

void prepareMaps(Cascades& cascades) {
  const Split& split = cascades.split;
  require(0 < split.nearest && split.nearest < split.farthest && split.slices > 0,
          "a split with 0 < nearest < farthest, and a slice at least");
  glPushAttrib(GL_TEXTURE_BIT);
  if (cascades.fadeTexture == 0) {
    glewInit();  // Its result is no guide: on Wayland it fails although GL works.
    require(GLEW_ARB_multitexture, "GL_ARB_multitexture");
    require(GLEW_ARB_depth_texture, "GL_ARB_depth_texture");
    require(GLEW_ARB_shadow, "GL_ARB_shadow");
    require(GLEW_ARB_texture_border_clamp, "GL_ARB_texture_border_clamp");
    require(GLEW_ARB_texture_env_combine, "GL_ARB_texture_env_combine");
    require(GLEW_ARB_texture_non_power_of_two, "GL_ARB_texture_non_power_of_two");
    require(GLEW_EXT_framebuffer_object, "GL_EXT_framebuffer_object");
    require(GLEW_EXT_framebuffer_blit, "GL_EXT_framebuffer_blit");
    cascades.fadeTexture = makeFadeTexture();
  }

  std::vector<ShadowMap>& maps = cascades.maps;
  while (!maps.empty() && (int(maps.size()) > split.slices || maps.back().size != cascades.size)) {
    glDeleteFramebuffersEXT(1, &maps.back().framebuffer);
    glDeleteTextures(1, &maps.back().texture);
    maps.pop_back();
  }
  while (int(maps.size()) < split.slices) {
    const GLuint texture = makeDepthTexture(cascades.size);
    maps.push_back({texture, makeFramebuffer(texture), cascades.size});
  }
  glPopAttrib();
}

// GL keeps a light in eye space, so the camera's view must be undone.
glm::vec3 sunInWorld() {
  glm::vec4 lightInEyeSpace;
  glGetLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(lightInEyeSpace));
  require(lightInEyeSpace.w == 0, "a sun: the fourth number of GL_LIGHT0's position must be 0");
  return eyeToWorld() * lightInEyeSpace;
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
  const float start = slice == 0 ? std::min(nearPlane(), 0.f) : sliceStart(split, slice);
  const float end = sliceStart(split, slice + 1);
  const auto halfDiagonal = [](float distance) {
    return glm::distance(pointInView({1, 1}, distance), pointInView({0, 0}, distance));
  };
  const float widening = std::pow(halfDiagonal(end), 2.f) - std::pow(halfDiagonal(start), 2.f);
  const float middle = (start + end) / 2 + widening / (2 * (end - start));
  const glm::vec3 centre = pointInView({0, 0}, std::min(middle, end));

  // The radius is measured in the world, since the camera may scale it.
  const glm::mat4 toWorld = eyeToWorld();
  float radius = 0;
  for (const glm::vec2 place : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
    for (const float distance : {start, end}) {
      const glm::vec4 toCorner(pointInView(place, distance) - centre, 0);
      radius = std::max(radius, glm::length(toWorld * toCorner));
    }
  }
  return {toWorld * glm::vec4(centre, 1), radius};
}

glm::mat4 sunView(const glm::vec3& towardsSun) {
  const bool isOverhead = std::abs(glm::normalize(towardsSun).y) > 0.99f;
  const glm::vec3 up = isOverhead ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
  return glm::lookAt(glm::vec3(0), -towardsSun, up);
}

void aimMap(ShadowMap& map, const Sphere& slice, const Sphere& casters,
            const glm::vec3& towardsSun) {
  map.view = sunView(towardsSun);

  // Across the rays: a square round the smaller sphere, which moves by whole texels only.
  constexpr int kSpareTexels = 2;  // for that rounding, and for the filter
  const Sphere& smaller = slice.radius <= casters.radius ? slice : casters;
  const float texel = 2 * smaller.radius / (map.size - kSpareTexels);
  const glm::vec2 centre = map.view * glm::vec4(smaller.centre, 1);
  const glm::vec2 snapped = texel * glm::round(centre / texel);
  const glm::vec2 low = snapped - texel * map.size / 2;
  const glm::vec2 high = snapped + texel * map.size / 2;

  // Along the rays: from the sunward end of all the casters, to the far side of the slice.
  const auto depthOf = [&](const Sphere& ball) {
    return -(map.view * glm::vec4(ball.centre, 1)).z;
  };
  const float front = std::min(depthOf(casters) - casters.radius, depthOf(slice) - slice.radius);
  const float back = depthOf(slice) + slice.radius;
  map.projection = glm::ortho(low.x, high.x, low.y, high.y, front, back);
}

float texelWidth(const ShadowMap& map) { return 2 / (map.size * map.projection[0][0]); }

void captureMap(const ShadowMap& map, const Draw& drawCasters) {
  // Only depth is kept. Textures and the alpha test stay, so that a cut-out casts its holes.
  saveState();
  glViewport(0, 0, map.size, map.size);
  glDepthMask(GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_LIGHTING);
  glDisable(GL_FOG);
  glDisable(GL_CULL_FACE);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(kSlopeBias, 1);

  // The modelview matrix stays the eye's. The projection undoes that view, and applies the sun's.
  drawInto(map.framebuffer, [&] {
    glClear(GL_DEPTH_BUFFER_BIT);
    drawThrough(map.projection * map.view * eyeToWorld(), drawCasters);
  });
  restoreState();
}

void drawDimPass(const Draw& drawScene) {
  require(glIsEnabled(GL_DEPTH_TEST) && integer(GL_DEPTH_BITS) > 0,
          "the depth test: ask for GLUT_DEPTH, and call glEnable(GL_DEPTH_TEST)");
  const GLfloat black[] = {0, 0, 0, 1};
  saveState();
  cutQuadsAlike();
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  drawScene();
  restoreState();
}

void markSlices(const Split& split) {
  require(integer(GL_STENCIL_BITS) > 0, "a stencil buffer: ask for GLUT_STENCIL");
  saveState();
  glStencilMask(~0U);
  glClearStencil(0);
  glClear(GL_STENCIL_BUFFER_BIT);

  // A sheet is never seen, and nothing but the scene's depth may stop it.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_CULL_FACE);
  for (int i = 0; i < integer(GL_MAX_CLIP_PLANES); ++i) glDisable(GL_CLIP_PLANE0 + i);

  // One fills the window at each cut, and adds 1 wherever the scene lies behind it.
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glLoadIdentity();
  const glm::mat4 projection = matrix(GL_PROJECTION_MATRIX);
  for (int slice = 1; slice < split.slices; ++slice) {
    const glm::vec4 cut = projection * glm::vec4(0, 0, -sliceStart(split, slice), 1);
    const float depth = 0.5f + 0.5f * cut.z / cut.w;
    glDepthRange(depth, depth);
    drawThrough(glm::mat4(1), [] { glRecti(-1, -1, 1, 1); });
  }
  restoreState();
}

void addLitPass(const Cascades& cascades, int slice, const Draw& drawScene) {
  // Units 1 and 2 keep the scene's colour, and replace its alpha by the comparison, S.
  saveState();
  glActiveTextureARB(GL_TEXTURE1_ARB);
  enableComparison(cascades.maps[slice]);
  glActiveTextureARB(GL_TEXTURE2_ARB);
  if (slice == cascades.split.slices - 1) enableFade(cascades);
  glActiveTextureARB(GL_TEXTURE0_ARB);

  // Only the surfaces that the dim pass left in view, and only in this slice.
  cutQuadsAlike();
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

}  // namespace cascaded_maps
