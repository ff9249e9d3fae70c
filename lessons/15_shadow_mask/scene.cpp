#include "scene.h"

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cmath>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "common/texture.h"

namespace {

constexpr int kLightCount = 3;
constexpr float kLeft = -4.4f;
constexpr float kRight = 4.4f;
constexpr float kBack = -3.6f;
constexpr float kFront = 6;
constexpr float kCeiling = 4.2f;
constexpr float kWallThickness = 0.3f;
const glm::vec2 kWindowLow(-3.3f, 0.9f);
const glm::vec2 kWindowHigh(-0.5f, 3.1f);
const glm::vec3 kFloorLamp(3.4f, 2, -2.5f);
constexpr float kTableHeight = 0.7f;
const glm::vec2 kTableReach(1, 0.6f);

const glm::vec4 kAmbient(0.22f, 0.2f, 0.28f, 1);
const glm::vec3 kPlaster(0.92f, 0.88f, 0.84f);
const glm::vec3 kDarkWood(0.5f, 0.32f, 0.2f);

GLuint wood = 0;
GLuint stillThings = 0;

// ---- Shapes ----

void setColour(const glm::vec3& colour) { glColor3fv(glm::value_ptr(colour)); }

void drawBox(const glm::vec3& low, const glm::vec3& high) {
  const glm::vec3 middle = (low + high) / 2.f;
  glPushMatrix();
  glTranslatef(middle.x, middle.y, middle.z);
  glScalef(high.x - low.x, high.y - low.y, high.z - low.z);
  glutSolidCube(1);
  glPopMatrix();
}

// GL lights vertices only, so a wall shows a lamp's pool of light only if it is cut into cells.
void drawPanel(const glm::vec3& corner, const glm::vec3& across, const glm::vec3& up) {
  constexpr float kCellSize = 0.55f;
  const int columns = int(std::ceil(glm::length(across) / kCellSize));
  const int rows = int(std::ceil(glm::length(up) / kCellSize));
  glNormal3fv(glm::value_ptr(glm::normalize(glm::cross(across, up))));
  for (int row = 0; row < rows; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = 0; column <= columns; ++column) {
      for (const int edge : {row + 1, row}) {
        const glm::vec3 point =
            corner + across * (float(column) / columns) + up * (float(edge) / rows);
        glTexCoord2f(point.x / 3, point.z / 3);
        glVertex3fv(glm::value_ptr(point));
      }
    }
    glEnd();
  }
}

// A lathe. The outline is of (radius, height), and goes up the outside of a solid.
void drawTurned(const glm::vec3& foot, const std::vector<glm::vec2>& outline) {
  constexpr int kSides = 20;
  for (size_t band = 0; band + 1 < outline.size(); ++band) {
    const glm::vec2 along = glm::normalize(outline[band + 1] - outline[band]);
    glBegin(GL_TRIANGLE_STRIP);
    for (int side = 0; side <= kSides; ++side) {
      const float angle = glm::two_pi<float>() * (side % kSides) / kSides;
      const auto spin = [&](glm::vec2 point) {
        return glm::vec3(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
      };
      glNormal3fv(glm::value_ptr(spin({along.y, -along.x})));
      glVertex3fv(glm::value_ptr(foot + spin(outline[band + 1])));
      glVertex3fv(glm::value_ptr(foot + spin(outline[band])));
    }
    glEnd();
  }
}

void drawLegs(const glm::vec2& reach, float height) {
  for (const float x : {-reach.x, reach.x}) {
    for (const float z : {-reach.y, reach.y}) {
      drawBox({x - 0.04f, 0, z - 0.04f}, {x + 0.04f, height, z + 0.04f});
    }
  }
}

// ---- The room ----

// Plaster in front, and bricks behind it, which keep the sun out of the corners.
void drawBackWallPart(const glm::vec2& low, const glm::vec2& high) {
  drawPanel({low, kBack}, {high.x - low.x, 0, 0}, {0, high.y - low.y, 0});
  drawBox({low, kBack - kWallThickness}, {high, kBack - 0.02f});
}

void drawWalls() {
  const glm::vec3 wide(kRight - kLeft, 0, 0);
  const glm::vec3 high(0, kCeiling, 0);
  const glm::vec3 deep(0, 0, kFront - kBack);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, wood);
  setColour({1, 1, 1});
  drawPanel({kLeft, 0, kFront}, wide, -deep);
  glDisable(GL_TEXTURE_2D);

  setColour(kPlaster);
  drawPanel({kLeft, 0, kFront}, -deep, high);
  drawPanel({kRight, 0, kBack}, deep, high);
  drawPanel({kLeft, kCeiling, kBack}, wide, deep);
  const glm::vec3 outerLow(kLeft - kWallThickness, -kWallThickness, kBack);
  const glm::vec3 outerHigh(kRight + kWallThickness, kCeiling + kWallThickness, kFront);
  drawBackWallPart(outerLow, {kWindowLow.x, outerHigh.y});
  drawBackWallPart({kWindowHigh.x, outerLow.y}, outerHigh);
  drawBackWallPart({kWindowLow.x, outerLow.y}, {kWindowHigh.x, kWindowLow.y});
  drawBackWallPart({kWindowLow.x, kWindowHigh.y}, {kWindowHigh.x, outerHigh.y});
  drawBox(outerLow, {kLeft - 0.02f, outerHigh.y, kFront});
  drawBox({outerLow.x, kCeiling + 0.02f, kBack}, outerHigh);
}

void drawWindowBars() {
  constexpr float kHalfBar = 0.04f;
  const float front = kBack - 0.1f;
  const float back = kBack - 0.18f;
  setColour({0.95f, 0.95f, 0.95f});
  for (const float share : {1 / 3.f, 2 / 3.f}) {
    const float x = glm::mix(kWindowLow.x, kWindowHigh.x, share);
    drawBox({x - kHalfBar, kWindowLow.y, back}, {x + kHalfBar, kWindowHigh.y, front});
  }
  const float y = glm::mix(kWindowLow.y, kWindowHigh.y, 0.6f);
  drawBox({kWindowLow.x, y - kHalfBar, back}, {kWindowHigh.x, y + kHalfBar, front});
  drawBox({kWindowLow.x - 0.1f, kWindowLow.y - 0.06f, back},
          {kWindowHigh.x + 0.1f, kWindowLow.y + 0.02f, kBack + 0.2f});
}

// ---- The furniture ----

void drawSofa() {
  glPushMatrix();
  glTranslatef(1.4f, 0, -2.8f);
  setColour(kDarkWood);
  drawLegs({1.15f, 0.4f}, 0.25f);
  setColour({0.3f, 0.6f, 0.58f});
  drawBox({-1.1f, 0.25f, -0.3f}, {1.1f, 0.6f, 0.5f});
  drawBox({-1.1f, 0.25f, -0.5f}, {1.1f, 1.25f, -0.3f});
  drawBox({-1.3f, 0.25f, -0.5f}, {-1.1f, 0.9f, 0.5f});
  drawBox({1.1f, 0.25f, -0.5f}, {1.3f, 0.9f, 0.5f});
  setColour({0.95f, 0.7f, 0.3f});
  glTranslatef(-0.65f, 0.85f, -0.12f);
  glRotatef(-18, 1, 0, 0);
  drawBox({-0.27f, -0.27f, -0.07f}, {0.27f, 0.27f, 0.07f});
  glPopMatrix();
}

void drawChair(const glm::vec2& place, float turnDegrees) {
  glPushMatrix();
  glTranslatef(place.x, 0, place.y);
  glRotatef(turnDegrees, 0, 1, 0);
  setColour({0.85f, 0.35f, 0.28f});
  drawLegs({0.26f, 0.26f}, 0.5f);
  drawBox({-0.32f, 0.5f, -0.32f}, {0.32f, 0.57f, 0.32f});
  for (const float x : {-0.26f, -0.09f, 0.09f, 0.26f}) {
    drawBox({x - 0.03f, 0.57f, -0.3f}, {x + 0.03f, 1.15f, -0.24f});
  }
  drawBox({-0.32f, 1.15f, -0.31f}, {0.32f, 1.27f, -0.23f});
  glPopMatrix();
}

// A frame, which holds the glass, and a vase that stands on that.
void drawTable() {
  const float x = kTableReach.x;
  const float z = kTableReach.y;
  const float under = kTableHeight - 0.07f;
  setColour(kDarkWood);
  drawLegs(kTableReach, under);
  for (const float side : {-1.f, 1.f}) {
    drawBox({-x - 0.04f, under, side * z - 0.04f}, {x + 0.04f, kTableHeight, side * z + 0.04f});
    drawBox({side * x - 0.04f, under, -z + 0.04f}, {side * x + 0.04f, kTableHeight, z - 0.04f});
  }
  setColour({0.95f, 0.95f, 0.9f});
  drawTurned({0.45f, kTableHeight, 0},
             {{0, 0}, {0.1f, 0}, {0.19f, 0.14f}, {0.17f, 0.28f}, {0.06f, 0.42f}, {0.1f, 0.52f}});
}

void drawPlant() {
  constexpr int kLeaves = 13;
  constexpr float kGoldenAngleDegrees = 137.5f;
  const glm::vec3 foot(-2.7f, 0, -2.3f);
  setColour({0.8f, 0.45f, 0.3f});
  drawTurned(foot, {{0.22f, 0}, {0.32f, 0.55f}, {0, 0.55f}});
  setColour({0.35f, 0.7f, 0.35f});
  for (int leaf = 0; leaf < kLeaves; ++leaf) {
    glPushMatrix();
    glTranslatef(foot.x, 0.5f, foot.z);
    glRotatef(kGoldenAngleDegrees * leaf, 0, 1, 0);
    glRotatef(6 + 3.5f * leaf, 1, 0, 0);
    glScalef(0.11f, 0.7f - 0.02f * leaf, 0.025f);
    glTranslatef(0, 1, 0);
    glRotatef(90, 1, 0, 0);
    glutSolidSphere(1, 6, 6);
    glPopMatrix();
  }
}

// The shade glows, and lets light out above and below.
void drawFloorLamp() {
  const GLfloat glow[] = {0.75f, 0.42f, 0.4f, 1};
  const GLfloat none[] = {0, 0, 0, 1};
  setColour(kDarkWood);
  drawTurned(
      {kFloorLamp.x, 0, kFloorLamp.z},
      {{0.25f, 0}, {0.03f, 0.08f}, {0.03f, kFloorLamp.y - 0.22f}, {0, kFloorLamp.y - 0.22f}});
  setColour({0.9f, 0.7f, 0.6f});
  glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, glow);
  drawTurned(kFloorLamp, {{0.55f, -0.2f}, {0.4f, 0.3f}});
  glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, none);
}

void drawMobile(float phase) {
  constexpr float kArm = 0.6f;
  constexpr float kHalfRod = 0.012f;
  const glm::vec3 colours[] = {
      {0.95f, 0.75f, 0.2f}, {0.3f, 0.55f, 0.95f}, {0.9f, 0.35f, 0.45f}, {0.5f, 0.85f, 0.5f}};
  glPushMatrix();
  glTranslatef(0, 2.35f, 0);
  glRotatef(glm::degrees(phase), 0, 1, 0);
  setColour(kDarkWood);
  drawBox({-kHalfRod, 0, -kHalfRod}, {kHalfRod, kCeiling - 2.35f, kHalfRod});
  for (int i = 0; i < 4; ++i) {
    const float drop = 0.25f + 0.1f * i;
    glRotatef(90, 0, 1, 0);
    setColour(kDarkWood);
    drawBox({0, -kHalfRod, -kHalfRod}, {kArm, kHalfRod, kHalfRod});
    drawBox({kArm - kHalfRod, -drop, -kHalfRod}, {kArm + kHalfRod, 0, kHalfRod});
    glPushMatrix();
    glTranslatef(kArm, -drop - 0.15f, 0);
    glRotatef(glm::degrees(2 * phase), 0, 1, 0);
    setColour(colours[i]);
    if (i % 2 == 0) {
      glutSolidTorus(0.045, 0.15, 6, 16);
    } else {
      glScalef(0.2f, 0.2f, 0.1f);
      glutSolidOctahedron();
    }
    glPopMatrix();
  }
  glPopMatrix();
}

}  // namespace

Light lampAt(const glm::vec3& position) { return {{position, 1}, {0.6f, 0.78f, 1}, 0.015f}; }
Light sun() { return {{-0.42f, 0.5f, -1, 0}, {1.7f, 1, 0.4f}, 0}; }
Light floorLamp() { return {{kFloorLamp, 1}, {1, 0.45f, 0.3f}, 0.07f}; }

// A light that is off goes back to where GL starts it, which tells the mask that it is not in use.
void placeLights(const std::vector<Light>& lights) {
  const GLfloat unplaced[] = {0, 0, 1, 0};
  glPushMatrix();
  glLoadIdentity();
  for (int i = 0; i < kLightCount; ++i) {
    glDisable(GL_LIGHT0 + i);
    glLightfv(GL_LIGHT0 + i, GL_POSITION, unplaced);
  }
  glPopMatrix();

  GLenum name = GL_LIGHT0;
  for (const Light& light : lights) {
    glEnable(name);
    glLightfv(name, GL_POSITION, glm::value_ptr(light.position));
    glLightfv(name, GL_DIFFUSE, glm::value_ptr(glm::vec4(light.colour, 1)));
    glLightf(name, GL_QUADRATIC_ATTENUATION, light.fading);
    ++name;
  }
}

void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  wood = texture::load("wood.png");

  // The walls come last, so that they fail the depth test behind the furniture.
  stillThings = glGenLists(1);
  glNewList(stillThings, GL_COMPILE);
  drawTable();
  drawChair({1.9f, 0.2f}, -75);
  drawChair({-1.7f, -0.5f}, 60);
  drawSofa();
  drawPlant();
  drawFloorLamp();
  drawWindowBars();
  drawWalls();
  glEndList();
}

void drawRoom(float phase) {
  drawMobile(phase);
  glCallList(stillThings);
}

void drawSky() {
  const float z = kBack - 1;
  glDisable(GL_LIGHTING);
  glBegin(GL_TRIANGLE_STRIP);
  setColour({1, 0.75f, 0.35f});
  glVertex3f(-8, -1, z);
  glVertex3f(4, -1, z);
  setColour({1, 0.58f, 0.35f});
  glVertex3f(-8, 1.4f, z);
  glVertex3f(4, 1.4f, z);
  setColour({0.3f, 0.25f, 0.6f});
  glVertex3f(-8, 4.5f, z);
  glVertex3f(4, 4.5f, z);
  glEnd();
  glEnable(GL_LIGHTING);
}

void drawGlass(bool writesDepth) {
  glDisable(GL_LIGHTING);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(writesDepth);
  glColor4f(0.45f, 0.8f, 0.8f, 0.25f);
  glBegin(GL_TRIANGLE_STRIP);
  for (const float z : {-kTableReach.y, kTableReach.y}) {
    glVertex3f(kTableReach.x, kTableHeight - 0.01f, z);
    glVertex3f(-kTableReach.x, kTableHeight - 0.01f, z);
  }
  glEnd();
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glEnable(GL_LIGHTING);
}
