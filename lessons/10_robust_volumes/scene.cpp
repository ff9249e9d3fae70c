#include "scene.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "common/texture.h"
#include "faster.h"
#include "model/knot.h"

namespace {

using robust_volumes::Mesh;
using robust_volumes::Triangle;

const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kDiffuse(0.92f, 0.85f, 0.70f, 1);

GLuint tiles = 0;

// The middle of a triangle high up and close to the axis, which stays almost still as it turns.
glm::vec3 findOpaquePoint(const Mesh& mesh) {
  const auto middle = [&](const Triangle& t) {
    return (mesh.points[t[0]] + mesh.points[t[1]] + mesh.points[t[2]]) / 3.f;
  };
  const auto isHigher = [&](const Triangle& a, const Triangle& b) {
    const glm::vec3 top(0, 2, 0);
    return glm::distance(middle(a), top) < glm::distance(middle(b), top);
  };
  return middle(*std::min_element(mesh.triangles.begin(), mesh.triangles.end(), isHigher));
}

void findMesh(Caster& caster) {
  caster.mesh = {};  // Two of a large mesh would take twice the memory.
  caster.hinges = faster::Hinges();
  caster.mesh = robust_volumes::buildMesh(caster.model.points, caster.model.triangles);
  caster.hinges = faster::findHinges(caster.mesh);
  caster.opaquePoint = findOpaquePoint(caster.mesh);
  caster.isClosed = faster::isClosed(caster.mesh);
}

// GL lights vertices only, so a lamp's pool of light shows only on a floor that is cut into cells.
void drawFloor(const glm::vec4& light) {
  constexpr float kSize = 7;
  const int cells = light.w != 0 ? 10 : 1;
  glPushAttrib(GL_ENABLE_BIT);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, tiles);
  glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, glm::value_ptr(glm::vec4(1)));
  glNormal3f(0, 1, 0);
  for (int row = 0; row < cells; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = 0; column <= cells; ++column) {
      for (const int edge : {row, row + 1}) {
        const glm::vec2 at = kSize * glm::vec2(column, edge) / float(cells);
        glTexCoord2fv(glm::value_ptr(at));
        glVertex3f(at.s - kSize / 2, 0, at.t - kSize / 2);
      }
    }
    glEnd();
  }
  glPopAttrib();
}

void drawCaster(const Caster& caster, const glm::mat4& placement, const Selection* only) {
  // A model has no quads, so it need not pay for the technique's cutQuadsAlike.
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_POLYGON_OFFSET_POINT);
  glDisable(GL_LINE_STIPPLE);

  if (caster.isCulled) glEnable(GL_CULL_FACE);
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(placement));
  drawModel(caster.model, only);
  glPopMatrix();
  glPopAttrib();
}

}  // namespace

Caster makeCaster(Model model) {
  Caster caster;
  caster.model = std::move(model);
  findMesh(caster);
  return caster;
}

void shapeKnot(Caster& caster, int triangles, bool damaged) {
  if (caster.knotTriangles == triangles && caster.knotDamaged == damaged) return;
  caster = {};
  caster = makeCaster(makeKnot(triangles, damaged));
  caster.knotTriangles = triangles;
  caster.knotDamaged = damaged;
  caster.isCulled = !damaged;
}

void standCaster(Caster& caster, Up up) {
  if (caster.model.up == up) return;
  setUpAxis(caster.model, up);
  findMesh(caster);
}

glm::mat4 placementAt(float phase) {
  constexpr float kFirstTurnRadians = -0.7f;
  return glm::rotate(glm::mat4(1), kFirstTurnRadians + phase, {0, 1, 0});
}

// Follows a blocked ray most of the way down to the floor, but not out of sight of the caster.
glm::vec3 pointInShadow(const Caster& caster, const glm::mat4& placement, const glm::vec4& light) {
  constexpr float kFarthest = 3;
  constexpr float kLowestEye = 0.14f;  // Any lower, and the near plane would cut the floor.
  const glm::vec3 blocker = placement * glm::vec4(caster.opaquePoint, 1);
  const glm::vec3 away = -glm::normalize(robust_volumes::towardsLight(blocker, light));
  const float drop = std::max(std::min(0.8f * blocker.y, blocker.y - kLowestEye), 0.01f);
  return blocker + away * drop / std::max(-away.y, drop / kFarthest);
}

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  tiles = texture::load("tiles.png");
}

void drawScene(const Caster& caster, const Frame& frame, const Selection* only) {
  drawCaster(caster, frame.placement, only);
  drawFloor(frame.light);
}
