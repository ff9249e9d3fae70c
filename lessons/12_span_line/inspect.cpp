#include "inspect.h"

#include <GL/glew.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

using namespace span_line;

namespace inspect {
namespace {

const glm::vec3 kInk(0.05f, 0.05f, 0.1f);
const glm::vec3 kTie(0, 0.25f, 0.6f);

struct Case {
  const char* label;
  glm::vec3 colour;
  int count = 0;
};
using Cases = std::array<Case, 4>;

// The first three are in the order of Cover.
const Cases kCases = {{{"green, not covered", {0, 0.75f, 0.3f}},
                       {"purple, wholly covered", {0.85f, 0.1f, 0.75f}},
                       {"orange, partly covered", {1, 0.55f, 0}},
                       {"white, no pairs", {1, 1, 1}}}};

void beginWindowSpace(const View& view) {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  gluOrtho2D(-0.5, view.size.x - 0.5, -0.5, view.size.y - 0.5);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
}

void endWindowSpace() {
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopMatrix();
}

// Not yet divided by w, so that GL can clip what lies behind the eye.
void vertex(const glm::dvec3& point, const View& view) {
  glVertex4dv(glm::value_ptr(view.worldToWindow * glm::dvec4(point, 1)));
}

// Ties each receiver on scan line `y` to its casters, and outlines them.
void drawPairs(const Polygons& scene, const ShadowPairs& pairs, const Findings& found, int y,
               const View& view) {
  std::vector<bool> isTied(scene.size());
  glColor3fv(glm::value_ptr(kTie));
  glBegin(GL_LINES);
  for (size_t receiver = 0; receiver < scene.size(); ++receiver) {
    const Spans& spans = found.visible[receiver];
    const auto span =
        std::find_if(spans.begin(), spans.end(), [y](const Span& each) { return each.y == y; });
    if (span == spans.end()) continue;
    for (const int caster : pairs[receiver]) {
      vertex(scene[caster].hub, view);
      glVertex2d((span->left + span->right) / 2.0, y);
      isTied[caster] = true;
    }
  }
  glEnd();

  glColor3fv(glm::value_ptr(kInk));
  for (size_t caster = 0; caster < scene.size(); ++caster) {
    if (!isTied[caster]) continue;
    glBegin(GL_LINE_LOOP);
    for (const glm::dvec3& corner : scene[caster].corners) vertex(corner, view);
    glEnd();
  }
}

// The case of a span, with all its shadows taken together.
Cover overallCover(const Span& span, const Spans& shadowed) {
  int pixels = 0;
  for (const Span& piece : shadowed) {
    if (piece.y == span.y && coverOf(span, piece) != Cover::None) {
      pixels += piece.right - piece.left;
    }
  }
  if (pixels == 0) return Cover::None;
  return pixels == span.right - span.left ? Cover::Whole : Cover::Part;
}

void drawBar(const Span& span, double thickness, const glm::vec3& colour) {
  glColor3fv(glm::value_ptr(colour));
  glRectd(span.left - 0.5, span.y - thickness / 2, span.right - 0.5, span.y + thickness / 2);
}

// Each span of scan line `y` is a bar, with a tick at its start.
void drawCases(const ShadowPairs& pairs, const Findings& found, int y, int thickness,
               Cases& cases) {
  const int scale = timing::magnification();
  for (size_t polygon = 0; polygon < pairs.size(); ++polygon) {
    for (const Span& span : found.visible[polygon]) {
      if (span.y != y) continue;
      const Cover cover = overallCover(span, found.shadowed[polygon]);
      Case& itsCase = pairs[polygon].empty() ? cases.back() : cases[int(cover)];
      ++itsCase.count;
      drawBar(span, scale * thickness, itsCase.colour);
      drawBar({y, span.left, span.left + scale}, scale * (thickness + 4), kInk);
    }
  }
}

}  // namespace

Marked next(Marked marked) {
  return marked == Marked::ManyLines ? Marked::Nothing : Marked(int(marked) + 1);
}

const char* name(Marked marked) {
  switch (marked) {
    case Marked::OneLine: return "one line";
    case Marked::ManyLines: return "many lines";
    default: return "off";
  }
}

const char* sentence(Marked marked) {
  switch (marked) {
    case Marked::OneLine:
      return "One scan line, tied to the casters of its polygons; [ and ] move it";
    case Marked::ManyLines: return "The spans of scan lines all over the picture";
    default: return "Spans hidden";
  }
}

std::string legend(Marked marked) {
  if (marked == Marked::Nothing) return {};
  return "Green: not covered. Purple: wholly covered. Orange: partly covered. White: no pairs";
}

void drawLamp(const glm::dvec3& position) {
  glPushAttrib(GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(16 * timing::magnification());
  glColor3f(1, 0.6f, 0.1f);
  glBegin(GL_POINTS);
  glVertex3dv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}

timing::Line countPairs(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light) {
  size_t kept = 0;
  for (const std::vector<int>& casters : pairs) kept += casters.size();
  const Roles roles = assignRoles(scene, light);
  const size_t all = roles.receivers.size() * roles.casters.size();
  return {"", "pairs kept", std::to_string(kept) + " of " + std::to_string(all)};
}

void drawMarks(Marked marked, int stop, const Polygons& scene, const ShadowPairs& pairs,
               const Findings& found, const View& view, timing::Lines& figures) {
  constexpr int kThick = 7;
  constexpr int kThin = 3;
  if (marked == Marked::Nothing) return;
  const auto lineAt = [&](int height) { return height * view.size.y / kLineStops; };
  Cases cases = kCases;
  glPushAttrib(GL_LINE_BIT);
  glLineWidth(timing::magnification());
  beginWindowSpace(view);
  if (marked == Marked::OneLine) {
    drawPairs(scene, pairs, found, lineAt(stop), view);
    drawCases(pairs, found, lineAt(stop), kThick, cases);
  } else {
    for (int each = 1; each < kLineStops; ++each)
      drawCases(pairs, found, lineAt(each), kThin, cases);
  }
  endWindowSpace();
  glPopAttrib();
  for (const Case& each : cases) figures.push_back({"", each.label, std::to_string(each.count)});
}

}  // namespace inspect
