#include "inspect.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "common/timing.h"
#include "faster.h"
#include "faults.h"
#include "scene.h"
#include "textbook.h"

namespace inspect {
namespace {

glm::ivec2 windowSize() {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  return {viewport.z, viewport.w};
}

void fillViewport() {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glBegin(GL_QUADS);
  for (const glm::vec2 at : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    glTexCoord2fv(glm::value_ptr(at));
    glVertex2fv(glm::value_ptr(2.f * at - 1.f));
  }
  glEnd();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

// With the comparison off, the texture gives the depths themselves, as in lesson 06.
void drawMap(const ShadowMap& map, glm::ivec2 corner, int side) {
  glPushAttrib(GL_ENABLE_BIT | GL_TEXTURE_BIT | GL_VIEWPORT_BIT);
  glViewport(corner.x, corner.y, side, side);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_NONE);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_LUMINANCE);
  glColor3f(1, 1, 1);
  fillViewport();
  glPopAttrib();
}

// The frustum is the cube from -1 to 1, carried back from the light's clip space.
void drawFrustum(const ShadowMap& map) {
  const glm::mat4 toWorld = glm::inverse(map.projection * map.view);
  const auto addCorner = [&](int bits) {
    const glm::vec3 unit(bits & 1, bits >> 1 & 1, bits >> 2);
    glVertex4fv(glm::value_ptr(toWorld * glm::vec4(2.f * unit - 1.f, 1)));
  };
  glPushAttrib(GL_ENABLE_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glLineWidth(2 * timing::magnification());
  glColor3f(0.1f, 0.55f, 0.35f);
  glBegin(GL_LINES);
  for (int from = 0; from < 8; ++from) {
    for (const int axis : {1, 2, 4}) {
      if (from & axis) continue;
      addCorner(from);
      addCorner(from | axis);
    }
    if (from >= 4) continue;
    addCorner(from);  // Each corner of the near plane joins the light's camera too.
    glVertex4fv(glm::value_ptr(glm::inverse(map.view)[3]));
  }
  glEnd();
  glPopAttrib();
}

}  // namespace

Stop next(Stop stop) { return stop == Stop::Never ? Stop::AfterMap : Stop(int(stop) + 1); }

std::string caption(Stop stop) {
  switch (stop) {
    case Stop::AfterMap: return "Pass 1 of 3: the casters' depth from the light; dark is near";
    case Stop::AfterDim: return "Pass 2 of 3: everything as if it were in shadow";
    default: return {};
  }
}

void makeMap(ShadowMap& map, const Sphere& casterBounds, const Steps& steps, float phase) {
  const Draw casters = [phase] { drawParts(castersAt(phase)); };
  if (steps.copyFromWindow) map.size = textbook::affordableSize(map.size, windowSize());
  shadow_map::prepareMap(map);
  shadow_map::aimMap(map, shadow_map::lightInWorld(), faults::spoil(casterBounds));
  if (steps.copyFromWindow) {
    textbook::copyMap(map, windowSize(), casters);
  } else {
    shadow_map::captureMap(map, casters);
  }
}

void drawInSteps(ShadowMap& map, const Sphere& casterBounds, const Steps& steps, float phase) {
  const Draw scene = [phase] { drawParts(sceneAt(phase)); };
  const Draw twoPasses = [&] {
    shadow_map::drawDimPass(scene);
    shadow_map::addLitPass(map, faults::spoilLitPass(map, phase));
  };
  const Draw onePass = [&] { faster::drawInOnePass(map, sceneAt(phase)); };

  makeMap(map, casterBounds, steps, phase);
  if (steps.stop == Stop::Never) {
    faults::split(map, steps.onePass ? onePass : twoPasses, scene);
  } else {
    shadow_map::drawDimPass(scene);
  }
}

std::string storage(const ShadowMap& map) {
  constexpr int kBytesPerTexel = 2;
  return std::to_string(map.size * map.size * kBytesPerTexel / 1024) + " KB";
}

void drawDot(const glm::vec3& position, const glm::vec3& colour, float pixels) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(pixels * timing::magnification());
  glColor3fv(glm::value_ptr(colour));
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}

void drawLamp(const glm::vec3& position) { drawDot(position, {1, 1, 0.75f}, 16); }

// The map goes at the right, above the readout's strip.
void drawFrustumAndMap(const ShadowMap& map) {
  const glm::ivec2 window = windowSize();
  const int side = std::min(window.x, window.y) * 2 / 5;
  drawFrustum(map);
  drawMap(map, {window.x - side, window.y * 8 / 100}, side);
}

void fillWindowWith(const ShadowMap& map) {
  const glm::ivec2 window = windowSize();
  const int side = std::min(window.x, window.y);
  glClear(GL_COLOR_BUFFER_BIT);
  drawMap(map, (window - side) / 2, side);
}

}  // namespace inspect
