// Every technique in one program, beside a reader's own types and functions of the same names. A
// card hangs over a floor. `n` goes on to the next technique that draws, and `s` switches it.
#include <GL/glut.h>

#include <cstdlib>
#include <functional>
#include <glm/gtc/type_ptr.hpp>
#include <string>
#include <vector>

#include "cascaded_maps.h"
#include "coloured_shadows.h"
#include "planar_shadow.h"
#include "point_shadow_map.h"
#include "robust_volumes.h"
#include "shadow_map.h"
#include "shadow_mask.h"
#include "shadow_rays.h"
#include "shadow_volumes.h"
#include "soft_shadow.h"
#include "span_line/span_line.h"
#include "weiler_atherton/weiler_atherton.h"

// Were a technique's type of this name global too, the linker would keep one destructor for both.
#define READERS_OWN(Name)      \
  struct Name {                \
    std::string title = #Name; \
  };                           \
  std::vector<Name> my##Name(3);

READERS_OWN(Camera)
READERS_OWN(Edge)
READERS_OWN(Face)
READERS_OWN(Floor)
READERS_OWN(Frame)
READERS_OWN(Light)
READERS_OWN(Map)
READERS_OWN(Mask)
READERS_OWN(Mesh)
READERS_OWN(Part)
READERS_OWN(Patch)
READERS_OWN(Ray)
READERS_OWN(Scene)
READERS_OWN(ShadowMap)
READERS_OWN(Sphere)
READERS_OWN(Surface)
READERS_OWN(View)
READERS_OWN(Volume)

const glm::vec4 kLamp(-3, 6, 1, 1);
const std::vector<glm::vec3> kCard = {{-1, 2, -1}, {-1, 2, 1}, {1, 2, 1}, {1, 2, -1}};
const std::vector<glm::vec3> kFloor = {{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}};
size_t chosen = 0;
bool shadowsOn = true;

glm::vec4 lightInWorld() { return chosen == 0 ? glm::vec4(glm::vec3(kLamp), 0) : kLamp; }

void require(bool present, const char*) {
  if (!present) std::abort();
}

void draw(const std::vector<glm::vec3>& corners) {
  glColor3f(0.8f, 0.7f, 0.6f);
  glNormal3f(0, 1, 0);
  glBegin(GL_TRIANGLE_FAN);
  for (const glm::vec3& corner : corners) glVertex3fv(glm::value_ptr(corner));
  glEnd();
}

void drawCard() { draw(kCard); }
void drawFloor() { draw(kFloor); }

void Draw() {
  drawCard();
  drawFloor();
}

// The first takes the sun.
const std::function<void()> kTechniques[] = {
    [] {
      static cascaded_maps::Cascades cascades{{4, 30, 2}};
      cascaded_maps::draw(cascades, {{0, 2, 0}, 2}, drawCard, Draw);
    },
    [] {
      drawCard();
      planar_shadow::draw({0, 1, 0, 0}, drawFloor, drawCard);
    },
    [] {
      static soft_shadow::Mask mask{{{-5, 0, 5}, {10, 0, 0}, {0, 0, -10}}};
      drawCard();
      soft_shadow::draw(mask, {0.01f, 2}, drawFloor, drawCard);
    },
    [] {
      static shadow_map::ShadowMap map;
      shadow_map::draw(map, {{0, 2, 0}, 2}, drawCard, Draw);
    },
    [] {
      static point_shadow_map::PointShadowMap cube;
      point_shadow_map::draw(cube, {{0, 2, 0}, 6}, drawCard, Draw);
    },
    [] { shadow_volumes::draw({{kCard}}, Draw); },
    [] {
      static const robust_volumes::Mesh mesh = robust_volumes::captureMesh(drawCard, 5);
      robust_volumes::draw({{mesh}}, Draw);
    },
    [] {
      static coloured_shadows::Maps maps;
      coloured_shadows::draw(maps, {{0, 2, 0}, 2}, Draw, [] {});
    },
    [] {
      static shadow_mask::Mask mask;
      shadow_mask::draw(mask, Draw);
    }};

// The three that compute without GL must each find the card's, or a ball's, shadow on the floor.
void computeShadows() {
  const glm::vec3 white(1);
  const shadow_rays::Scene balls{
      {{{0, 2, 0}, 1, white, 0}}, {5, white, white}, {{{0, 6, 0}, white}}, glm::vec3(0), white};
  const shadow_rays::Ray down{glm::vec3(0, 0.5f, 0), glm::vec3(0, -1, 0)};
  require(shadow_rays::trace(down, balls, 0.001f)[0] == glm::vec3(0), "a ray's shadow");

  const std::vector<glm::dvec3> floor(kFloor.begin(), kFloor.end());
  const weiler_atherton::Faces faces = {
      weiler_atherton::makeFace({floor}, white),
      weiler_atherton::makeFace({{kCard.begin(), kCard.end()}}, white)};
  const glm::dmat4 camera = weiler_atherton::lightMatrix(faces, {1, 1, 0});
  require(weiler_atherton::solve(faces, {{0, 1, 0}}, camera).patches.size() == 3, "three patches");

  const span_line::Polygons polygons = {
      span_line::makePolygon(floor, white),
      span_line::makePolygon({kCard.rbegin(), kCard.rend()}, white)};
  require(span_line::findShadowPairs(polygons, kLamp)[0].size() == 1, "a shadow pair");
}

void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(2, 7, 8, 0.5, 0.5, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(lightInWorld()));
  if (shadowsOn) {
    kTechniques[chosen]();
  } else {
    Draw();
  }
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'n' && ++chosen == std::size(kTechniques)) std::exit(EXIT_SUCCESS);
}

int main(int argc, char** argv) {
  computeShadows();
  glutInitWindowSize(400, 300);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("together");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glMatrixMode(GL_PROJECTION);
  gluPerspective(40, 4.0 / 3, 1, 50);
  glMatrixMode(GL_MODELVIEW);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
