#include "shadow_volumes.h"

#include <GL/glew.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tuple>

namespace shadow_volumes {
namespace {

// A light this near to a polygon's plane sees it edge-on.
constexpr float kGrazing = 1e-5f;

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "shadow_volumes needs %s\n", what);
  std::exit(EXIT_FAILURE);
}

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

glm::mat4 cameraView() {
  glm::mat4 view;
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  return view;
}

void saveState() {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
}

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glMatrixMode(GL_MODELVIEW);
  glPopMatrix();
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// GL_EQUAL needs the same triangles in each pass, but Mesa cuts a quad along either diagonal, by
// chance. Together these settings hold it to one. They themselves do nothing that can be seen.
void cutQuadsAlike() {
  glEnable(GL_POLYGON_OFFSET_POINT);
  glEnable(GL_LINE_STIPPLE);
  glLineStipple(256, 0x7fff);  // a first dash of 3,840 pixels
}

void checkDriver() {
  if (!GLEW_VERSION_1_1) glewInit();  // unless it has been called
  require(integer(GL_DEPTH_BITS) > 0, "a depth buffer for the depth test: ask for GLUT_DEPTH");
  require(integer(GL_STENCIL_BITS) >= 8, "an 8-bit stencil buffer: ask for GLUT_STENCIL");
  require(GLEW_ARB_depth_clamp, "GL_ARB_depth_clamp");
  require(GLEW_EXT_stencil_wrap, "GL_EXT_stencil_wrap");
}

glm::vec4 planeThrough(const glm::vec3& point, const glm::vec3& normal) {
  const glm::vec3 unit = glm::normalize(normal);
  return {unit, -glm::dot(unit, point)};
}

// The normal points to the side from which the corners go counter-clockwise.
glm::vec4 planeOf(const std::vector<glm::vec3>& corners) {
  glm::vec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return planeThrough(corners.at(0), normal);
}

// What the edge from a to b sweeps out as it slides away from the light.
Face sideOf(const glm::vec3& a, const glm::vec3& b, const glm::vec4& light) {
  const glm::vec3 awayA = light.w * a - glm::vec3(light);
  const glm::vec3 awayB = light.w * b - glm::vec3(light);
  Face side{{{b, 1}, {a, 1}, {awayA, 0}, {awayB, 0}}, planeThrough(a, glm::cross(a - b, awayA))};

  // The neighbour across this edge has the same side, reversed. The two cancel at every pixel only
  // if they are cut along the same diagonal, so both start from the same end of the edge.
  if (std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z)) {
    std::rotate(side.corners.begin(), side.corners.begin() + 1, side.corners.end());
  }
  return side;
}

Volume extrude(const std::vector<glm::vec3>& corners, const glm::vec4& light) {
  Volume volume;
  volume.cap.plane = planeOf(corners);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    volume.cap.corners.emplace_back(corners[i], 1);
    volume.sides.push_back(sideOf(corners[i], corners[(i + 1) % corners.size()], light));
  }
  return volume;
}

// A volume is convex, so it holds what is behind all its planes. Then this is negative.
float distanceOutside(const Volume& volume, const glm::vec3& point) {
  float distance = glm::dot(volume.cap.plane, glm::vec4(point, 1));
  for (const Face& side : volume.sides) {
    distance = std::max(distance, glm::dot(side.plane, glm::vec4(point, 1)));
  }
  return distance;
}

// Given a whole polygon, a driver would choose the diagonals itself.
void addTriangles(const Face& face) {
  for (std::size_t i = 2; i < face.corners.size(); ++i) {
    glVertex4fv(glm::value_ptr(face.corners[0]));
    glVertex4fv(glm::value_ptr(face.corners[i - 1]));
    glVertex4fv(glm::value_ptr(face.corners[i]));
  }
}

void prepareToCount() {
  // The faces are never seen, and never cut.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glDisable(GL_LIGHTING);
  glDisable(GL_ALPHA_TEST);
  for (int i = 0; i < integer(GL_MAX_CLIP_PLANES); ++i) glDisable(GL_CLIP_PLANE0 + i);

  // They count if they are nearer than the scene, even if nearer than the near plane.
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LESS);
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilMask(~0U);

  // Culling tells front from back, which a mirror in the camera swaps.
  glEnable(GL_CULL_FACE);
  glFrontFace(glm::determinant(cameraView()) > 0 ? GL_CCW : GL_CW);
}

}  // namespace

void draw(const Casters& casters, const Draw& drawScene) {
  checkDriver();
  const Volumes volumes = shadowVolumes(casters, lightInWorld());
  const glm::vec3 eye = nudgedClear(volumes, eyeInWorld());
  const Draw drawFaces = [&] {
    drawSides(volumes);
    drawCaps(volumes);
  };
  seenFrom(eye, [&] {
    drawDimPass(drawScene);
    countFrontFaces(countHolding(volumes, eye), drawFaces);
    countBackFaces(drawFaces);
    drawLitPass(drawScene);
  });
}

// GL keeps a light in eye space, so the camera's view must be undone.
glm::vec4 lightInWorld() {
  glm::vec4 lightInEyeSpace;
  glGetLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(lightInEyeSpace));
  return glm::inverse(cameraView()) * lightInEyeSpace;
}

glm::vec3 eyeInWorld() { return glm::inverse(cameraView())[3]; }

// The move goes into the projection matrix, so that eye space stays as it is.
void seenFrom(const glm::vec3& eye, const Draw& passes) {
  glm::mat4 projection;
  glGetFloatv(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  require(projection[3][3] == 0, "a perspective projection: lesson 10 takes any other");
  const glm::vec3 moveInEyeSpace = glm::mat3(cameraView()) * (eye - eyeInWorld());
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(glm::translate(projection, -moveInEyeSpace)));
  passes();
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
}

Volumes shadowVolumes(const Casters& casters, const glm::vec4& light) {
  Volumes volumes;
  for (const auto& [corners, isSheet] : casters) {
    const float lightHeight = glm::dot(planeOf(corners), light);
    if (lightHeight > kGrazing) {
      volumes.push_back(extrude(corners, light));
    } else if (lightHeight < -kGrazing && isSheet) {
      volumes.push_back(extrude({corners.rbegin(), corners.rend()}, light));
    }
  }
  return volumes;
}

int countHolding(const Volumes& volumes, const glm::vec3& point) {
  const auto holds = [&](const Volume& volume) { return distanceOutside(volume, point) < 0; };
  return int(std::count_if(volumes.begin(), volumes.end(), holds));
}

// On a face, rounding alone would say whether the eye is inside, and GL may round the other way.
glm::vec3 nudgedClear(const Volumes& volumes, glm::vec3 eye) {
  constexpr float kClearance = 0.001f;
  constexpr int kMostSteps = 100;
  const glm::vec3 step(0.0013f, 0.0017f, 0.0007f);  // along no axis and no diagonal
  const auto touches = [&](const Volume& volume) {
    return glm::abs(distanceOutside(volume, eye)) < kClearance;
  };
  for (int i = 0; i < kMostSteps && std::any_of(volumes.begin(), volumes.end(), touches); ++i) {
    eye += step;
  }
  return eye;
}

void drawSides(const Volumes& volumes) {
  glBegin(GL_TRIANGLES);
  for (const Volume& volume : volumes) {
    for (const Face& side : volume.sides) addTriangles(side);
  }
  glEnd();
}

// Pushed back a little, a cap counts only where its polygon is missing from the picture, as when
// the near plane has cut it.
void drawCaps(const Volumes& volumes) {
  glPushAttrib(GL_POLYGON_BIT);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 4);
  glBegin(GL_TRIANGLES);
  for (const Volume& volume : volumes) addTriangles(volume.cap);
  glEnd();
  glPopAttrib();
}

void drawDimPass(const Draw& drawScene) {
  const GLfloat black[] = {0, 0, 0, 1};
  saveState();
  glLightfv(GL_LIGHT0, GL_DIFFUSE, black);
  glLightfv(GL_LIGHT0, GL_SPECULAR, black);
  cutQuadsAlike();
  glEnable(GL_DEPTH_TEST);
  drawScene();
  restoreState();
}

void countFrontFaces(int countAtEye, const Draw& drawFaces) {
  saveState();
  prepareToCount();
  glClearStencil(countAtEye);
  glClear(GL_STENCIL_BUFFER_BIT);
  glCullFace(GL_BACK);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR_WRAP_EXT);
  drawFaces();
  restoreState();
}

void countBackFaces(const Draw& drawFaces) {
  saveState();
  prepareToCount();
  glCullFace(GL_FRONT);
  glStencilOp(GL_KEEP, GL_KEEP, GL_DECR_WRAP_EXT);
  drawFaces();
  restoreState();
}

void drawLitPass(const Draw& drawScene) {
  saveState();
  cutQuadsAlike();
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_EQUAL);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  drawScene();
  restoreState();
}

}  // namespace shadow_volumes
