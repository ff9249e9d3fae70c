#include "scene.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <iterator>

using namespace span_line;

namespace {

constexpr double kTurn = glm::two_pi<double>();
const glm::vec3 kRed(0.85f, 0.36f, 0.25f);
const glm::vec3 kBlue(0.25f, 0.55f, 0.85f);
const glm::vec3 kYellow(0.95f, 0.72f, 0.2f);
const glm::vec3 kGreen(0.3f, 0.68f, 0.48f);
const glm::vec3 kViolet(0.62f, 0.5f, 0.8f);
const glm::vec3 kPlaster(0.76f, 0.7f, 0.64f);
const glm::vec3 kLightTile(0.83f, 0.8f, 0.76f);
const glm::vec3 kDarkTile(0.73f, 0.7f, 0.66f);

glm::dmat4 place(glm::dvec3 position, double angle = 0, glm::dvec3 axis = {0, 1, 0}) {
  return glm::rotate(glm::translate(glm::dmat4(1), position), angle, axis);
}

void addBox(Polygons& scene, glm::dvec3 halfSize, const glm::dmat4& placement,
            const glm::vec3& colour) {
  const double x = halfSize.x;
  const double y = halfSize.y;
  addPrism(scene, {{x, y}, {-x, y}, {-x, -y}, {x, -y}}, halfSize.z, placement, colour);
}

// Corners at equal angles, and at the two radii by turns.
std::vector<glm::dvec2> starSection(int corners, double outerRadius, double innerRadius) {
  std::vector<glm::dvec2> section;
  for (int i = 0; i < corners; ++i) {
    const double angle = kTurn * i / corners;
    const double radius = i % 2 ? innerRadius : outerRadius;
    section.emplace_back(-radius * glm::sin(angle), radius * glm::cos(angle));
  }
  return section;
}

// A slab, whose top gives way to tiles.
void addFloor(Polygons& scene) {
  constexpr int kColumns = 8;
  constexpr int kRows = 6;
  constexpr double kTile = 1.5;
  addBox(scene, {6, 0.5, 4.5}, place({0, -0.5, 1.5}), kDarkTile);
  const auto isTop = [](const Polygon3& face) { return face.plane.y > 0.5; };
  scene.erase(std::find_if(scene.begin(), scene.end(), isTop));
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const double x = kTile * column - 6;
      const double z = kTile * row - 3;
      const Outline corners = {
          {x, 0, z}, {x, 0, z + kTile}, {x + kTile, 0, z + kTile}, {x + kTile, 0, z}};
      scene.push_back(makePolygon(corners, (row + column) % 2 ? kLightTile : kDarkTile));
    }
  }
}

void addArch(Polygons& scene) {
  addBox(scene, {0.25, 1, 0.3}, place({-3.8, 1, 1.1}), kRed);
  addBox(scene, {0.25, 1, 0.3}, place({-2.2, 1, 1.1}), kRed);
  addBox(scene, {1.3, 0.2, 0.4}, place({-3, 2.2, 1.1}), kRed);
}

void addStairs(Polygons& scene) {
  const std::vector<glm::dvec2> section = {{0.3, -0.2}, {0.3, 1.15},  {-0.4, 1.15}, {-0.4, 0.7},
                                           {-1.1, 0.7}, {-1.1, 0.25}, {-1.8, 0.25}, {-1.8, -0.2}};
  addPrism(scene, section, 0.9, place({0.5, 0.2, -1.3}, 0.15), kViolet);
}

// Multiples of irrational numbers spread the cubes evenly, however many there are.
void addSwarmCube(Polygons& scene, int number, double phase) {
  const glm::vec3 colours[] = {kRed, kBlue, kYellow, kGreen, kViolet};
  const glm::dvec3 spread = glm::fract(double(number) * glm::dvec3(0.81917, 0.67104, 0.5497));
  const double angle = kTurn * spread.x + phase;
  const double radius = glm::sqrt(0.1 + 0.9 * spread.y);
  const glm::dvec3 position(5 * radius * glm::cos(angle), 0.4 + 3 * spread.z,
                            0.8 + 3.4 * radius * glm::sin(angle));
  addBox(scene, glm::dvec3(0.13), place(position, 2 * phase + number, spread + 0.1),
         colours[number % std::size(colours)]);
}

}  // namespace

void addPrism(Polygons& scene, const std::vector<glm::dvec2>& section, double halfDepth,
              const glm::dmat4& placement, const glm::vec3& colour) {
  const auto placed = [&](glm::dvec2 point, double z) {
    return glm::dvec3(placement * glm::dvec4(point, z, 1));
  };
  const size_t count = section.size();
  Outline front(count);
  Outline back(count);
  for (size_t i = 0; i < count; ++i) {
    front[i] = placed(section[i], halfDepth);
    back[i] = placed(section[i], -halfDepth);
  }
  // An end may be concave. Its hub goes where it has a clear view of every corner, for GL's fan.
  scene.push_back(makePolygon(front, colour));
  scene.back().hub = placed({0, 0}, halfDepth);
  scene.push_back(makePolygon({back.rbegin(), back.rend()}, colour));
  scene.back().hub = placed({0, 0}, -halfDepth);
  for (size_t i = 0; i < count; ++i) {
    const size_t next = (i + 1) % count;
    scene.push_back(makePolygon({front[i], back[i], back[next], front[next]}, colour));
  }
}

Polygons sceneAt(double phase, int count) {
  Polygons scene;
  scene.reserve(count);
  addFloor(scene);
  addBox(scene, {6, 3.25, 0.15}, place({0, 2.25, -3.15}), kPlaster);
  addArch(scene);
  addStairs(scene);
  addPrism(scene, starSection(5, 0.38, 0.38), 1.1, place({1.8, 0.2, 2.3}, -1.5, {1, -0.25, 0}),
           kGreen);
  addPrism(scene, starSection(10, 0.85, 0.38), 0.12,
           place({0.7, 2.9, -0.6}, 0.7 * glm::sin(phase) - 0.7) * place({}, phase, {0, 0, 1}),
           kYellow);
  addBox(scene, glm::dvec3(0.4),
         place({-0.5, 1 + 0.2 * glm::sin(2 * phase), 3.4}, phase, {1, 2, 0.5}), kBlue);
  for (int number = 0; int(scene.size()) < count; ++number) addSwarmCube(scene, number, phase);
  return scene;
}

void initScene() {
  glClearColor(kPalette.background.r, kPalette.background.g, kPalette.background.b, 1);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glShadeModel(GL_FLAT);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(glm::vec4(kPalette.ambient, 1)));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(glm::vec4(kPalette.diffuse, 1)));
}

// GL fills only convex polygons, so each goes as a fan round its hub. A flat triangle takes the
// colour of its last vertex: the hub, where paintSpans lights it too.
void drawWithDepthBuffer(const Polygons& scene, const glm::dvec3& light) {
  glPushAttrib(GL_ENABLE_BIT);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(light, 1)));
  glBegin(GL_TRIANGLES);
  for (const Polygon3& polygon : scene) {
    glColor3fv(glm::value_ptr(polygon.colour));
    glNormal3dv(glm::value_ptr(polygon.plane));
    const Outline& corners = polygon.corners;
    for (size_t i = 0; i < corners.size(); ++i) {
      glVertex3dv(glm::value_ptr(corners[i]));
      glVertex3dv(glm::value_ptr(corners[(i + 1) % corners.size()]));
      glVertex3dv(glm::value_ptr(polygon.hub));
    }
  }
  glEnd();
  glPopAttrib();
}
