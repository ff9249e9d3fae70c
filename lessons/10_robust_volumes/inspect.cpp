#include "inspect.h"

#include <GL/glew.h>

#include <cstddef>
#include <glm/gtc/type_ptr.hpp>

namespace inspect {
namespace {

using robust_volumes::Mesh;
using robust_volumes::Surface;

constexpr std::size_t kPointsPerSide = 4;  // of which the first two are its edge

// At the far end of the depth range.
void fillWindow() {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glTranslatef(0, 0, 0.9999f);
  glRecti(-1, -1, 1, 1);
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

void tint(GLenum comparison, GLint count, const glm::vec3& colour) {
  glStencilFunc(comparison, count, ~0U);
  glColor4fv(glm::value_ptr(glm::vec4(colour, 0.85f)));
  fillWindow();
}

// Tints each pixel of the scene by its count.
void drawStencil() {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glDepthFunc(GL_GREATER);  // leaves the background out
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  tint(GL_EQUAL, 1, {0.34f, 0.71f, 0.91f});
  tint(GL_EQUAL, 2, {0.9f, 0.45f, 0});
  tint(GL_EQUAL, 3, {0, 0.62f, 0.45f});
  tint(GL_LESS, 3, {0.8f, 0.3f, 0.65f});
  glPopAttrib();
}

void outline(const Surface& sides, float opacity) {
  glColor4f(0.25f, 0.55f, 0.95f, opacity);
  robust_volumes::drawSurface(sides);
  glColor3f(1, 0.95f, 0.4f);
  glBegin(GL_LINES);
  for (std::size_t i = 0; i < sides.points.size(); i += kPointsPerSide) {
    glVertex4fv(glm::value_ptr(sides.points[i]));
    glVertex4fv(glm::value_ptr(sides.points[i + 1]));
  }
  glEnd();
}

}  // namespace

Stop next(Stop stop) { return stop == Stop::Never ? Stop::AfterScene : Stop(int(stop) + 1); }

std::string caption(Stop stop) {
  switch (stop) {
    case Stop::AfterScene: return "Pass 1 of 3: the scene, all lit, and with it each pixel's depth";
    case Stop::AfterCount:
      return "Pass 2 of 3: the count is 1 (blue), 2 (orange), 3 (green) or more (pink)";
    default: return {};
  }
}

void drawInSteps(const Caster& caster, const Frame& frame, const methods::Plan& plan,
                 const methods::Faces& faces, Stop stop) {
  robust_volumes::drawLitPass([&] { drawScene(caster, frame); });
  if (stop == Stop::AfterScene) return;

  glPushMatrix();
  glMultMatrixf(glm::value_ptr(frame.placement));
  methods::count(plan, caster, faces);
  glPopMatrix();

  if (stop == Stop::AfterCount) {
    drawStencil();
  } else if (plan.repaintOnlyLit) {
    const Selection lit = faster::findLitTriangles(caster.model, caster.isCulled,
                                                   frame.localViewer.eye, frame.localLight);
    robust_volumes::shadeShadow([&] { drawScene(caster, frame, &lit); });
  } else {
    robust_volumes::shadeShadow([&] { drawScene(caster, frame); });
  }
}

void drawLamp(const glm::vec3& position) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(16 * timing::magnification());
  glColor3f(1, 0.6f, 0.1f);
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}

void drawOutline(const methods::Faces& faces, const glm::mat4& placement) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glLineWidth(2 * timing::magnification());
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(placement));
  outline(faces.volume.sides, 0.07f);
  outline(faces.eachPolygon.along, 0.03f);
  outline(faces.eachPolygon.against, 0.03f);
  glPopMatrix();
  glPopAttrib();
}

Tally tally(const methods::Faces& faces) {
  const auto& [sides, frontCap, backCap] = faces.volume;
  const auto& [along, against] = faces.eachPolygon;
  const std::size_t sidePoints = sides.points.size() + along.points.size() + against.points.size();
  return {sidePoints / kPointsPerSide, frontCap.triangles.size() + backCap.triangles.size()};
}

Tally tally(const Mesh& mesh, const glm::vec4& light) {
  const robust_volumes::Facings facings = robust_volumes::findFacings(mesh, light);
  const std::size_t caps = light.w == 0 ? 1 : 2;
  return {robust_volumes::findSilhouette(mesh, facings).size(), caps * mesh.triangles.size()};
}

timing::Lines figures(const Mesh& mesh, const Tally& tally) {
  return {{"", "triangles", std::to_string(mesh.triangles.size())},
          {"", "sides", std::to_string(tally.sides)},
          {"", "triangles in the caps", std::to_string(tally.trianglesInCaps)}};
}

}  // namespace inspect
