#include "faster.h"

#include <glm/gtc/type_ptr.hpp>

namespace faster {
namespace {

// The active unit's colour will come from `formula`. Alpha passes through, for cut-outs.
void combineBy(GLint formula) {
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, formula);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA, GL_REPLACE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_ALPHA, GL_PREVIOUS);
}

// Unit 1. GL_INTERPOLATE gives S * source 0 + (1 - S) * source 1, where S is source 2.
void chooseByMap(const shadow_map::ShadowMap& map) {
  glActiveTextureARB(GL_TEXTURE1_ARB);
  shadow_map::enableComparison(map);
  combineBy(GL_INTERPOLATE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_RGB, GL_PRIMARY_COLOR);  // lit
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE1_RGB, GL_CONSTANT);       // dim
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE2_RGB, GL_TEXTURE);
  glTexEnvi(GL_TEXTURE_ENV, GL_OPERAND2_RGB, GL_SRC_ALPHA);
}

// Unit 2 multiplies that by unit 0's texel. A unit works only with a texture of its own bound.
void multiplyByTexture(GLuint texture) {
  glActiveTextureARB(GL_TEXTURE2_ARB);
  if (texture == 0) return glDisable(GL_TEXTURE_2D);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, texture);
  combineBy(GL_MODULATE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_RGB, GL_PREVIOUS);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE1_RGB, GL_TEXTURE0);
}

glm::vec4 ambientLight() {
  glm::vec4 global;
  glm::vec4 own;
  glGetFloatv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(global));
  glGetLightfv(GL_LIGHT0, GL_AMBIENT, glm::value_ptr(own));
  return global + own;
}

}  // namespace

// One unit may read another's texel from OpenGL 1.4 on.
bool canDrawInOnePass() { return GLEW_VERSION_1_4 && GLEW_ARB_texture_env_combine; }

void drawInOnePass(const shadow_map::ShadowMap& map, const std::vector<Part>& parts) {
  const glm::vec4 ambient = ambientLight();
  glPushAttrib(GL_TEXTURE_BIT);
  chooseByMap(map);
  for (const Part& part : parts) {
    const glm::vec4 dim = ambient * glm::vec4(part.colour, 1);
    glActiveTextureARB(GL_TEXTURE1_ARB);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, glm::value_ptr(dim));
    multiplyByTexture(part.texture);
    glActiveTextureARB(GL_TEXTURE0_ARB);
    drawPart(part);
  }
  glPopAttrib();
}

}  // namespace faster
