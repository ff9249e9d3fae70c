#include "tests/harness/batch_state.h"

#include <GL/freeglut.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "tests/harness/harness.h"

namespace harness {
namespace {

// Makes a texture unit the active one while it lives. The program may not have set up GLEW.
class OnUnit {
 public:
  explicit OnUnit(int unit) : previous_(integer(GL_ACTIVE_TEXTURE)) { select(GL_TEXTURE0 + unit); }
  OnUnit(const OnUnit&) = delete;
  OnUnit& operator=(const OnUnit&) = delete;
  ~OnUnit() { select(previous_); }

 private:
  static void select(GLenum unit) {
    static const auto activeTexture =
        reinterpret_cast<PFNGLACTIVETEXTUREPROC>(glutGetProcAddress("glActiveTexture"));
    activeTexture(unit);
  }
  GLenum previous_;
};

GLint ofImage(GLenum what, int level = 0) {
  GLint value = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, level, what, &value);
  return value;
}

GLint ofTexture(GLenum what) {
  GLint value = 0;
  glGetTexParameteriv(GL_TEXTURE_2D, what, &value);
  return value;
}

GLint ofEnvironment(GLenum what) {
  GLint value = 0;
  glGetTexEnviv(GL_TEXTURE_ENV, what, &value);
  return value;
}

// GL ignores a texture whose filter wants mipmaps that it lacks.
bool textureIsOn() {
  if (!glIsEnabled(GL_TEXTURE_2D) || ofImage(GL_TEXTURE_WIDTH) == 0) return false;
  const GLint filter = ofTexture(GL_TEXTURE_MIN_FILTER);
  return filter == GL_NEAREST || filter == GL_LINEAR || ofTexture(GL_TEXTURE_MAX_LEVEL) == 0 ||
         ofImage(GL_TEXTURE_WIDTH, 1) > 0;
}

bool textureHasAlpha() {
  return ofImage(GL_TEXTURE_ALPHA_SIZE) > 0 || ofImage(GL_TEXTURE_INTENSITY_SIZE) > 0;
}

// What the active unit makes of the alpha that it is given.
enum class Effect { Keeps, Multiplies, Replaces, Other };

Effect combinerEffect() {
  const GLint function = ofEnvironment(GL_COMBINE_ALPHA);
  if (function != GL_REPLACE && function != GL_MODULATE) return Effect::Other;
  bool takesTexture = false;
  bool takesPrevious = false;
  for (int i = 0; i < (function == GL_REPLACE ? 1 : 2); ++i) {
    const GLint source = ofEnvironment(GL_SOURCE0_ALPHA + i);
    const bool inverted = ofEnvironment(GL_OPERAND0_ALPHA + i) != GL_SRC_ALPHA;
    if (inverted || source == GL_CONSTANT) return Effect::Other;
    (source == GL_TEXTURE ? takesTexture : takesPrevious) = true;
  }
  if (!takesPrevious) return Effect::Replaces;
  return takesTexture && textureHasAlpha() ? Effect::Multiplies : Effect::Keeps;
}

Effect unitEffect() {
  if (!textureIsOn()) return Effect::Keeps;
  const GLint mode = ofEnvironment(GL_TEXTURE_ENV_MODE);
  if (mode == GL_COMBINE) return combinerEffect();
  if (mode == GL_DECAL || !textureHasAlpha()) return Effect::Keeps;
  return mode == GL_REPLACE ? Effect::Replaces : Effect::Multiplies;
}

bool unitProjects() {
  if (!glIsEnabled(GL_TEXTURE_2D) && !glIsEnabled(GL_TEXTURE_CUBE_MAP)) return false;
  GLint source = 0;
  glGetTexGeniv(GL_S, GL_TEXTURE_GEN_MODE, &source);
  const bool fromPosition = source == GL_EYE_LINEAR || source == GL_OBJECT_LINEAR;
  return (fromPosition && glIsEnabled(GL_TEXTURE_GEN_S)) || ofImage(GL_TEXTURE_DEPTH_SIZE) > 0;
}

bool unitHoldsDepths() {
  const bool isCube = glIsEnabled(GL_TEXTURE_CUBE_MAP);
  const GLenum image = isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : GL_TEXTURE_2D;
  GLint bits = 0;
  glGetTexLevelParameteriv(image, 0, GL_TEXTURE_DEPTH_SIZE, &bits);
  return bits > 0 && (isCube || glIsEnabled(GL_TEXTURE_2D));
}

void readTextureUnits(protocol::Batch& batch) {
  const int units = std::min(integer(GL_MAX_TEXTURE_UNITS), 4);
  for (int unit = 0; unit < units; ++unit) {
    const OnUnit active(unit);
    if (unitHoldsDepths()) noteMethod("depth texture");
    batch.projectsTexture |= unitProjects();
    const Effect effect = unitEffect();
    if (effect == Effect::Keeps) continue;
    if (unit > 0 || effect == Effect::Other) {
      batch.alpha.unknown = true;
    } else {
      batch.alpha.map = textureHasAlpha() ? 0 : -1;
      batch.alpha.fromVertex = effect == Effect::Multiplies;
    }
  }
}

// The low three bits of a comparison's name stand for less, equal and greater.
protocol::Alpha alphaTest() {
  const GLint function = glIsEnabled(GL_ALPHA_TEST) ? integer(GL_ALPHA_TEST_FUNC) : GL_ALWAYS;
  protocol::Alpha alpha{};
  alpha.map = -1;
  alpha.fromVertex = true;
  alpha.keepsBelow = function & 1;
  alpha.keepsEqual = function & 2;
  alpha.keepsAbove = function & 4;
  glGetFloatv(GL_ALPHA_TEST_REF, &alpha.reference);
  return alpha;
}

float strongest(const glm::vec4& colour) { return std::max({colour.r, colour.g, colour.b}); }

protocol::Light lightState(GLenum name) {
  protocol::Light light{};
  glm::vec4 diffuse;
  glGetLightfv(name, GL_DIFFUSE, glm::value_ptr(diffuse));
  glGetLightfv(name, GL_POSITION, glm::value_ptr(light.position));
  light.shines = glIsEnabled(name) && strongest(diffuse) > 0;
  return light;
}

protocol::Fog fogState() {
  protocol::Fog fog{};
  if (!glIsEnabled(GL_FOG)) return fog;
  const GLint mode = integer(GL_FOG_MODE);
  fog.law = mode == GL_EXP ? protocol::Fog::Exponential : protocol::Fog::Squared;
  if (mode == GL_LINEAR) fog.law = protocol::Fog::Linear;
  glGetFloatv(GL_FOG_DENSITY, &fog.density);
  glGetFloatv(GL_FOG_START, &fog.start);
  glGetFloatv(GL_FOG_END, &fog.end);
  glGetFloatv(GL_FOG_COLOR, glm::value_ptr(fog.colour));
  return fog;
}

protocol::AlphaMap::Wrap wrapOf(GLenum axis) {
  const GLint wrap = ofTexture(axis);
  if (wrap == GL_REPEAT) return protocol::AlphaMap::Repeat;
  return wrap == GL_MIRRORED_REPEAT ? protocol::AlphaMap::Mirror : protocol::AlphaMap::Clamp;
}

}  // namespace

GLint integer(GLenum what) {
  GLint values[4] = {};
  glGetIntegerv(what, values);
  return values[0];
}

glm::mat4 matrix(GLenum what) {
  glm::mat4 value;
  glGetFloatv(what, glm::value_ptr(value));
  return value;
}

bool drawsToWindow() {
  GLboolean mask[4];
  glGetBooleanv(GL_COLOR_WRITEMASK, mask);
  return (mask[0] || mask[1] || mask[2]) && integer(GL_RENDER_MODE) == GL_RENDER &&
         integer(GL_DRAW_BUFFER) != GL_NONE && integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0;
}

protocol::Batch batchState() {
  protocol::Batch batch{};
  batch.projection = matrix(GL_PROJECTION_MATRIX);
  batch.modelview = matrix(GL_MODELVIEW_MATRIX);
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(batch.viewport));
  for (size_t i = 0; i < batch.lights.size(); ++i) batch.lights[i] = lightState(GL_LIGHT0 + i);
  batch.alpha = alphaTest();
  batch.fog = fogState();
  readTextureUnits(batch);

  glm::vec4 emission;
  glGetMaterialfv(GL_FRONT, GL_EMISSION, glm::value_ptr(emission));
  batch.lit = glIsEnabled(GL_LIGHTING);
  batch.glows = batch.lit && strongest(emission) >= 0.5f;
  batch.depthTested = glIsEnabled(GL_DEPTH_TEST) && integer(GL_DEPTH_BITS) > 0;
  batch.leavesDepth = batch.depthTested && integer(GL_DEPTH_WRITEMASK);
  batch.stencilled = glIsEnabled(GL_STENCIL_TEST);
  batch.blendsByAlpha = glIsEnabled(GL_BLEND) && integer(GL_BLEND_SRC) == GL_SRC_ALPHA;
  batch.stippled = glIsEnabled(GL_POLYGON_STIPPLE);

  if (glIsEnabled(GL_CULL_FACE)) {
    const GLint culled = integer(GL_CULL_FACE_MODE);
    const bool frontIsClockwise = integer(GL_FRONT_FACE) == GL_CW;
    batch.culledIfClockwise = culled != (frontIsClockwise ? GL_BACK : GL_FRONT);
    batch.culledIfCounterClockwise = culled != (frontIsClockwise ? GL_FRONT : GL_BACK);
  }
  return batch;
}

GLuint boundTexture() {
  const OnUnit active(0);
  return integer(GL_TEXTURE_BINDING_2D);
}

std::string readAlphaMap() {
  const OnUnit active(0);
  protocol::AlphaMap map{};
  map.size = {ofImage(GL_TEXTURE_WIDTH), ofImage(GL_TEXTURE_HEIGHT)};
  map.wrap = {wrapOf(GL_TEXTURE_WRAP_S), wrapOf(GL_TEXTURE_WRAP_T)};
  map.smooth = ofTexture(GL_TEXTURE_MAG_FILTER) == GL_LINEAR;

  std::string texels(size_t(map.size.x) * map.size.y, '\0');
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  const GLenum channel = ofImage(GL_TEXTURE_INTENSITY_SIZE) > 0 ? GL_RED : GL_ALPHA;
  glGetTexImage(GL_TEXTURE_2D, 0, channel, GL_UNSIGNED_BYTE, texels.data());
  glPopClientAttrib();
  return std::string(reinterpret_cast<const char*>(&map), sizeof map) + texels;
}

}  // namespace harness
