#include "inspect.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "common/timing.h"
#include "faster.h"
#include "faults.h"
#include "scene.h"

namespace inspect {
namespace {

// A face's tint frames its map, and colours its part of the room.
struct Label {
  const char* name;
  glm::vec3 tint;
};

const Label kLabels[] = {{"back", {0.6f, 0.7f, 1}}, {"right", {1, 0.6f, 0.6f}},
                         {"front", {1, 1, 0.5f}},   {"left", {0.5f, 1, 1}},
                         {"top", {0.6f, 1, 0.6f}},  {"bottom", {1, 0.6f, 1}}};

glm::ivec2 windowSize() {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  return {viewport.z, viewport.w};
}

// In the middle of the viewport, which it fills if `halfSize` is 1.
void drawSquare(float halfSize) {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glBegin(GL_QUADS);
  for (const glm::vec2 at : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    glTexCoord2fv(glm::value_ptr(at));
    glVertex2fv(glm::value_ptr(halfSize * (2.f * at - 1.f)));
  }
  glEnd();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

// With the near plane so close, most depths lie above 0.75. This shows 4 * (depth - 0.75).
void showDepthsStretched() {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_NONE);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_LUMINANCE);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB_ARB, GL_SUBTRACT_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE0_RGB_ARB, GL_TEXTURE);
  glTexEnvi(GL_TEXTURE_ENV, GL_SOURCE1_RGB_ARB, GL_PRIMARY_COLOR_ARB);
  glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE_ARB, 4);
  glColor3f(0.75f, 0.75f, 0.75f);
}

void drawMap(const PointShadowMap& cube, int face, glm::ivec2 corner, int side) {
  constexpr float kInsideFrame = 0.92f;
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_TEXTURE_BIT | GL_VIEWPORT_BIT);
  glViewport(corner.x, corner.y, side, side);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glColor3fv(glm::value_ptr(kLabels[face].tint));
  drawSquare(1);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, cube.faces[face].map.texture);
  showDepthsStretched();
  drawSquare(kInsideFrame);

  // Multiplying the picture by itself darkens the greys further.
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_COLOR);
  drawSquare(kInsideFrame);
  drawSquare(kInsideFrame);
  glPopAttrib();
}

std::vector<Part> partsFor(const point_shadow_map::Face& face, const std::vector<Part>& parts,
                           const Steps& steps) {
  return steps.skipParts ? faster::partsIn(face.pyramid, parts) : parts;
}

}  // namespace

std::string caption(int passes) {
  if (passes == kPasses) return {};
  const std::string number = "Pass " + std::to_string(passes) + " of 7: ";
  if (passes == 1) return number + "six maps: back, right, front; left, top, bottom";
  return number + "the " + kLabels[passes - 2].name + " face's pyramid, dim and then lit";
}

PointShadowMap makeMaps(PointShadowMap& maps, const Sphere& casterBounds, const Steps& steps,
                        float phase) {
  point_shadow_map::prepareMaps(maps);
  PointShadowMap cube = faults::spoil(maps);
  point_shadow_map::aimMaps(cube, shadow_map::lightInWorld(), casterBounds);
  for (int i = 0; i < 6; ++i) {
    const std::vector<Part> parts = partsFor(cube.faces[i], castersAt(phase), steps);
    shadow_map::captureMap(cube.faces[i].map, faults::spoilCasters(i, [&] { drawParts(parts); }));
  }
  return cube;
}

void drawInSteps(PointShadowMap& maps, const Sphere& casterBounds, const Steps& steps,
                 float phase) {
  const PointShadowMap cube = makeMaps(maps, casterBounds, steps, phase);
  const std::vector<Part> scene = sceneAt(phase);
  faults::beginFaces([&] { drawParts(scene); });
  for (int i = 0; i < steps.passes - 1; ++i) {
    const std::vector<Part> parts = partsFor(cube.faces[i], scene, steps);
    const glm::vec3 tint = steps.showMaps ? kLabels[i].tint : glm::vec3(1);
    faults::drawSpoiltFace(cube.faces[i], [&] { drawParts(parts, tint); });
  }
}

void drawLamp(const glm::vec3& position) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(16 * timing::magnification());
  glColor3f(1, 1, 0.75f);
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}

// At the right, above the readout's strip.
void drawMapsInRow(const PointShadowMap& cube) {
  const glm::ivec2 window = windowSize();
  const int side = std::min(window.x / 8, window.y / 6);
  for (int face = 0; face < 6; ++face) {
    drawMap(cube, face, {window.x - (6 - face) * side, window.y * 8 / 100}, side);
  }
}

void fillWindowWith(const PointShadowMap& cube) {
  const glm::ivec2 window = windowSize();
  const int side = std::min(window.x / 3, window.y * 2 / 5);
  const glm::ivec2 corner = (window - side * glm::ivec2(3, 2)) / 2;
  glClear(GL_COLOR_BUFFER_BIT);
  for (int face = 0; face < 6; ++face) {
    drawMap(cube, face, corner + side * glm::ivec2(face % 3, 1 - face / 3), side);
  }
}

}  // namespace inspect
