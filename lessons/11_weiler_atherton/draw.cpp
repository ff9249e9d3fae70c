#include "draw.h"

#include <GL/glew.h>

#include <deque>
#include <glm/gtc/type_ptr.hpp>

#include "view.h"

namespace weiler_atherton {
namespace {

// GLU keeps pointers to corners until the polygon ends. A deque grows without moving its contents.
using Corners = std::deque<glm::dvec3>;

// Where loops touch, GLU merges their corners and asks for a new one.
void GLAPIENTRY combine(const GLdouble* position, void**, const GLfloat*, void** result,
                        void* corners) {
  *result = &static_cast<Corners*>(corners)->emplace_back(glm::make_vec3(position));
}

GLUtesselator* makeTessellator() {
  using Callback = void(GLAPIENTRY*)();
  GLUtesselator* tessellator = gluNewTess();
  gluTessCallback(tessellator, GLU_TESS_BEGIN, reinterpret_cast<Callback>(glBegin));
  gluTessCallback(tessellator, GLU_TESS_VERTEX, reinterpret_cast<Callback>(glVertex3dv));
  gluTessCallback(tessellator, GLU_TESS_END, reinterpret_cast<Callback>(glEnd));
  gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(combine));
  return tessellator;
}

}  // namespace

Loops flatLoops(const Shape& shape) {
  Loops loops;
  for (const Contour& contour : shape) {
    Loop& loop = loops.emplace_back();
    for (const Point point : contour) loop.emplace_back(toDevice(point), 0);
  }
  return loops;
}

void beginFlat() {
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
}

void endFlat() {
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopMatrix();
}

void fill(const Loops& loops, const glm::dvec3& normal) {
  GLUtesselator* const tessellator = makeTessellator();
  Corners corners;
  gluTessNormal(tessellator, normal.x, normal.y, normal.z);
  gluTessBeginPolygon(tessellator, &corners);
  for (const Loop& loop : loops) {
    gluTessBeginContour(tessellator);
    for (const glm::dvec3& corner : loop) {
      GLdouble* kept = glm::value_ptr(corners.emplace_back(corner));
      gluTessVertex(tessellator, kept, kept);
    }
    gluTessEndContour(tessellator);
  }
  gluTessEndPolygon(tessellator);
  gluDeleteTess(tessellator);
}

void outline(const Loops& loops) {
  for (const Loop& loop : loops) {
    glBegin(GL_LINE_LOOP);
    for (const glm::dvec3& corner : loop) glVertex3dv(glm::value_ptr(corner));
    glEnd();
  }
}

}  // namespace weiler_atherton
