#include "polygons.h"

#include <GL/glew.h>

#include <deque>
#include <memory>

namespace {

// Twice the area long, even if the polygon is concave or a little bent.
glm::dvec3 normalOf(const std::vector<Corner>& polygon) {
  const glm::dvec3& first = polygon[0].position;
  glm::dvec3 normal(0);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    normal += glm::cross(polygon[i - 1].position - first, polygon[i].position - first);
  }
  return normal;
}

bool isConvex(const std::vector<Corner>& polygon, const glm::dvec3& normal) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec3& a = polygon[i].position;
    const glm::dvec3& b = polygon[(i + 1) % polygon.size()].position;
    const glm::dvec3& c = polygon[(i + 2) % polygon.size()].position;
    if (glm::dot(glm::cross(b - a, c - b), normal) <= 0) return false;
  }
  return true;
}

struct Tessellation {
  std::vector<Corner> corners;  // three to a triangle
  std::deque<Corner> crossings;
};

void GLAPIENTRY onVertex(const Corner* corner, Tessellation* result) {
  result->corners.push_back(*corner);
}

// Where the outline touches or crosses itself.
void GLAPIENTRY onCrossing(const GLdouble at[3], Corner* const around[4], const GLfloat*,
                           Corner** made, Tessellation* result) {
  *made = &result->crossings.emplace_back(*around[0]);
  (*made)->position = {at[0], at[1], at[2]};
}

// Asking for edge flags makes GLU give separate triangles, not fans and strips.
void GLAPIENTRY onEdgeFlag(GLboolean) {}

std::vector<Corner> tessellate(std::vector<Corner>& polygon, const glm::dvec3& normal) {
  using Callback = void(GLAPIENTRY*)();
  const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
  GLUtesselator* tessellator = owner.get();
  gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(onVertex));
  gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(onCrossing));
  gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(onEdgeFlag));
  gluTessNormal(tessellator, normal.x, normal.y, normal.z);

  Tessellation result;
  gluTessBeginPolygon(tessellator, &result);
  gluTessBeginContour(tessellator);
  for (Corner& corner : polygon) gluTessVertex(tessellator, &corner.position.x, &corner);
  gluTessEndContour(tessellator);
  gluTessEndPolygon(tessellator);
  return result.corners;
}

}  // namespace

void triangulate(std::vector<Corner>& polygon, std::vector<Facet>& facets) {
  const glm::dvec3 normal = normalOf(polygon);
  if (polygon.size() == 3 || isConvex(polygon, normal)) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      facets.push_back({polygon[0], polygon[i - 1], polygon[i]});
    }
    return;
  }
  const std::vector<Corner> corners = tessellate(polygon, normal);
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    facets.push_back({corners[i], corners[i + 1], corners[i + 2]});
  }
}
