#include "inspect.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>

namespace inspect {
namespace {

// Calls `draw` with coordinates that are pixels, and with nothing lit or hidden.
void drawOnWindow(const Draw& draw) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glOrtho(0, viewport[2], 0, viewport[3], -1, 1);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  draw();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopAttrib();
}

void tint(GLenum comparison, GLint count, const glm::vec3& colour) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  glStencilFunc(comparison, count, ~0U);
  glColor4fv(glm::value_ptr(glm::vec4(colour, 0.8f)));
  glRecti(0, 0, viewport[2], viewport[3]);
}

void drawOutlines(const Volumes& volumes) {
  for (const Volume& volume : volumes) {
    for (const Face& side : volume.sides) {
      glBegin(GL_LINE_LOOP);
      for (const glm::vec4& corner : side.corners) glVertex4fv(glm::value_ptr(corner));
      glEnd();
    }
  }
}

}  // namespace

Stop next(Stop stop) { return stop == Stop::Never ? Stop::AfterDim : Stop(int(stop) + 1); }

std::string caption(Stop stop) {
  switch (stop) {
    case Stop::AfterDim: return "Pass 1 of 4: the scene's depth, and its colour in shadow";
    case Stop::AfterFront:
      return "Pass 2 of 4: front faces add 1 (blue is 1, green 2, yellow 3, orange more)";
    case Stop::AfterBack: return "Pass 3 of 4: back faces take 1 away, and leave the shadows";
    default: return {};
  }
}

void drawStencil(Stop stop) {
  if (stop != Stop::AfterFront && stop != Stop::AfterBack) return;
  drawOnWindow([] {
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    tint(GL_EQUAL, 1, {0.34f, 0.71f, 0.91f});
    tint(GL_EQUAL, 2, {0, 0.62f, 0.45f});
    tint(GL_EQUAL, 3, {0.94f, 0.89f, 0.26f});
    tint(GL_LESS, 3, {0.9f, 0.45f, 0});
  });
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

void drawVolumes(const Volumes& volumes) {
  const GLdouble aboveFloor[] = {0, 1, 0, -0.01};
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glDepthMask(GL_FALSE);
  glClipPlane(GL_CLIP_PLANE0, aboveFloor);
  glEnable(GL_CLIP_PLANE0);
  glEnable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColor4f(0.3f, 0.75f, 1, 0.12f);
  drawSides(volumes);

  glLineWidth(timing::magnification());
  glColor4f(0.85f, 0.97f, 1, 0.2f);
  drawOutlines(volumes);
  glPopAttrib();
}

void drawMark(glm::ivec2 pixel) {
  const glm::vec2 centre = glm::vec2(pixel) + 0.5f;
  const float scale = timing::magnification();
  drawOnWindow([&] {
    glLineWidth(2 * scale);
    glColor3f(1, 0.15f, 0.3f);
    glBegin(GL_LINES);
    for (const glm::vec2 arm : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
      glVertex2fv(glm::value_ptr(centre + 3 * scale * arm));
      glVertex2fv(glm::value_ptr(centre + 11 * scale * arm));
    }
    glEnd();
  });
}

}  // namespace inspect
