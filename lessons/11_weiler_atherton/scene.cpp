#include "scene.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "draw.h"

using namespace weiler_atherton;

namespace {

constexpr double kTurn = glm::two_pi<double>();
const glm::dvec3 kAcross(1, 0, 0);
const glm::dvec3 kUp(0, 1, 0);
const glm::dvec3 kOut(0, 0, 1);

const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kSunlight(0.92f, 0.85f, 0.70f, 1);
const glm::vec4 kBlueLight(0.1f, 0.22f, 0.42f, 1);

// Loops in the plane z = 0.
using Profile = std::vector<std::vector<glm::dvec2>>;

glm::dmat4 place(glm::dvec3 position, double angle = 0, glm::dvec3 axis = kUp) {
  return glm::rotate(glm::translate(glm::dmat4(1), position), angle, axis);
}

// A solid: the profile in front, its copy behind, and a rectangle for each edge.
void addPrism(Faces& faces, const Profile& profile, double thickness, const glm::dmat4& placement,
              const glm::vec3& colour) {
  const auto corner = [&](glm::dvec2 at, double side) {
    return glm::dvec3(placement * glm::dvec4(at, side * thickness / 2, 1));
  };
  Loops front;
  Loops back;
  for (const auto& loop : profile) {
    front.emplace_back();
    back.emplace_back();
    for (size_t i = 0; i < loop.size(); ++i) {
      const glm::dvec2 a = loop[i];
      const glm::dvec2 b = loop[(i + 1) % loop.size()];
      front.back().push_back(corner(a, 1));
      back.back().push_back(corner(a, -1));
      faces.push_back(
          makeFace({{corner(a, 1), corner(a, -1), corner(b, -1), corner(b, 1)}}, colour));
    }
    std::reverse(back.back().begin(), back.back().end());
  }
  faces.push_back(makeFace(front, colour));
  faces.push_back(makeFace(back, colour));
}

Profile rectangle(double halfWidth, double halfHeight) {
  return {{{-halfWidth, -halfHeight},
           {halfWidth, -halfHeight},
           {halfWidth, halfHeight},
           {-halfWidth, halfHeight}}};
}

Profile frame(double outer, double inner) {
  Profile hole = rectangle(inner, inner);
  std::reverse(hole[0].begin(), hole[0].end());
  return {rectangle(outer, outer)[0], hole[0]};
}

Profile star(int points, double outer, double inner) {
  Profile profile(1);
  for (int i = 0; i < 2 * points; ++i) {
    const double angle = kTurn * i / (2 * points);
    const double radius = i % 2 ? inner : outer;
    profile[0].push_back(radius * glm::dvec2(-glm::sin(angle), glm::cos(angle)));
  }
  return profile;
}

// Each beam slopes, so that it passes over one neighbour and under the other. No order is right.
void addWeave(Faces& faces, const glm::dmat4& placement) {
  const glm::vec3 colours[] = {{0.25f, 0.55f, 0.85f}, {0.3f, 0.68f, 0.48f}, {0.66f, 0.42f, 0.8f}};
  for (int i = 0; i < 3; ++i) {
    const glm::dmat4 beam = place({0, 0, 0}, kTurn * i / 3) * place({0, 0, 0.52}, 0.17, kOut);
    addPrism(faces, rectangle(1.55, 0.06), 0.36, placement * beam, colours[i]);
  }
}

}  // namespace

Faces facesAt(double phase) {
  Faces faces = {
      makeFace({{{-6, 0, 5}, {6, 0, 5}, {6, 0, -3}, {-6, 0, -3}}}, {0.98f, 0.94f, 0.83f}),
      makeFace({{{-6, 0, -3}, {6, 0, -3}, {6, 5, -3}, {-6, 5, -3}}}, {0.76f, 0.69f, 0.64f})};

  const Profile arch = {
      {{-1, 0}, {-0.5, 0}, {-0.5, 2}, {0.5, 2}, {0.5, 0}, {1, 0}, {1, 2.5}, {-1, 2.5}}};
  addPrism(faces, arch, 0.5, place({-3.4, 0, -0.9}), {0.85f, 0.36f, 0.25f});

  const Profile steps = {
      {{0, 0}, {2.4, 0}, {2.4, 1.2}, {1.6, 1.2}, {1.6, 0.8}, {0.8, 0.8}, {0.8, 0.4}, {0, 0.4}}};
  addPrism(faces, steps, 1.8, place({1.9, 0, -0.9}), {0.55f, 0.66f, 0.72f});

  addPrism(faces, frame(0.9, 0.58), 0.2, place({1, 2.5, 0.2}, phase - 1.1), {0.95f, 0.72f, 0.2f});

  const glm::dvec3 starCentre(1.6, 0.95 + 0.15 * glm::sin(2 * phase), 3.4);
  addPrism(faces, star(5, 0.6, 0.26), 0.2,
           place(starCentre, -0.95, kAcross) * place({0, 0, 0}, phase, kOut), {0.9f, 0.42f, 0.55f});

  addWeave(faces, place({-1.5, 1.15, 2.7}, 0.25, kAcross) * place({0, 0, 0}, -phase));
  return faces;
}

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_COLOR_MATERIAL);
  glShadeModel(GL_FLAT);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kSunlight));
  glLightfv(GL_LIGHT1, GL_DIFFUSE, glm::value_ptr(kBlueLight));
}

void drawWithDepthBuffer(const Faces& faces) {
  glPushAttrib(GL_ENABLE_BIT);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  for (const Face& face : faces) {
    glColor3fv(glm::value_ptr(face.colour));
    glNormal3dv(glm::value_ptr(face.plane));
    fill(face.loops, face.plane);
  }
  glPopAttrib();
}
