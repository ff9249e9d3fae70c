#include "sky.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "noise.h"
#include "paint.h"
#include "scene.h"

namespace {

constexpr float kDistance = 100;  // any between the near and far planes would do
constexpr int kStepDegrees = 6;

GLuint clouds = 0;

struct Band {
  float degrees;
  glm::vec4 colour;
};

void addVertex(const glm::vec3& way, const glm::vec4& colour) {
  glColor4fv(glm::value_ptr(colour));
  glVertex3fv(glm::value_ptr(kDistance * way));
}

// Rings of colour round the y axis, from the lowest up. `turn` takes that axis elsewhere.
void drawBands(const std::vector<Band>& bands, const glm::mat3& turn = glm::mat3(1)) {
  for (size_t i = 1; i < bands.size(); ++i) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int azimuth = 0; azimuth <= 360; azimuth += kStepDegrees) {
      for (const size_t edge : {i - 1, i}) {
        glTexCoord2f(azimuth / 360.f + 0.09f, float(edge) / (bands.size() - 1));
        addVertex(turn * direction({azimuth, bands[edge].degrees}), bands[edge].colour);
      }
    }
    glEnd();
  }
}

void drawSun(const glm::vec3& towardsSun) {
  const glm::vec3 across = glm::normalize(glm::cross(towardsSun, glm::vec3(0, 1, 0)));
  drawBands({{40, {1, 0.76f, 0.68f, 0}},
             {68, {1, 0.8f, 0.66f, 0.4f}},
             {82, {1, 0.88f, 0.68f, 0.75f}},
             {88.2f, {1, 0.96f, 0.78f, 0.92f}},
             {88.6f, {1, 1, 0.96f, 1}},
             {90, {1, 1, 0.96f, 1}}},
            {across, towardsSun, glm::cross(across, towardsSun)});
}

void drawMountains(float seed, float tallestDegrees, const glm::vec3& colour) {
  glBegin(GL_TRIANGLE_STRIP);
  for (int azimuth = 0; azimuth <= 360; ++azimuth) {
    const glm::vec2 place(azimuth / 22.5f, seed);
    const float height =
        0.62f * noise(place, 16) + 0.3f * noise(4.f * place, 64) + 0.08f * noise(16.f * place);
    addVertex(direction({azimuth, 0}), {kHaze, 1});
    addVertex(direction({azimuth, tallestDegrees * height}), {glm::mix(kHaze, colour, height), 1});
  }
  glEnd();
}

}  // namespace

float sunshine(const glm::vec3& towardsSun) { return glm::smoothstep(0.f, 0.1f, towardsSun.y); }

glm::vec3 skyTint(const glm::vec3& towardsSun) {
  return glm::mix(glm::vec3(0.5f, 0.48f, 0.6f), glm::vec3(1), sunshine(towardsSun));
}

void initSky() { clouds = paintClouds(); }

void drawSky(const glm::vec3& towardsSun) {
  glm::mat4 view;
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  glPushMatrix();
  glLoadMatrixf(glm::value_ptr(glm::mat4(glm::mat3(view))));  // The sky goes along with the eye.
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_VIEWPORT_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_FOG);
  glDepthRange(1, 1);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  drawBands({{0, {kHaze, 1}},
             {5, {0.98f, 0.84f, 0.68f, 1}},
             {10, {0.74f, 0.75f, 0.83f, 1}},
             {17, {0.46f, 0.62f, 0.82f, 1}},
             {35, {0.27f, 0.43f, 0.72f, 1}},
             {90, {0.18f, 0.3f, 0.6f, 1}}});

  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  drawSun(towardsSun);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, clouds);
  drawBands({{4, {1, 0.74f, 0.6f, 1}}, {16, {1, 0.88f, 0.76f, 1}}, {28, {1, 0.94f, 0.9f, 1}}});
  glDisable(GL_TEXTURE_2D);
  drawMountains(1, 10, {0.64f, 0.62f, 0.76f});
  drawMountains(5, 7, {0.52f, 0.52f, 0.68f});

  if (sunshine(towardsSun) < 1) {
    const glm::vec4 tint(skyTint(towardsSun), 1);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    drawBands({{-90, tint}, {0, tint}, {90, tint}});
  }
  glPopAttrib();
  glPopMatrix();
}
