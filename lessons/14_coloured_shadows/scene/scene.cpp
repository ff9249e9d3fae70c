#include "scene.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>

#include "monk.h"
#include "plan.h"
#include "shapes.h"

namespace {

const Material kDressedStone{{0.56f, 0.52f, 0.46f}};
const Material kMarble{{0.56f, 0.56f, 0.56f}};
const Material kBrass{{0.58f, 0.42f, 0.15f}};
const Material kOak{{0.5f, 0.28f, 0.14f}};
const Material kVelvet{{0.55f, 0.07f, 0.1f}};

constexpr float kArcadeZ = -2.5f;
constexpr float kCapitalTop = 4.4f;
constexpr float kPillarX = 3.35f;
const std::vector<Arch> kArcade = {
    {-5.7f, 2, 0, kCapitalTop}, {0, 3, 0, kCapitalTop}, {5.7f, 2, 0, kCapitalTop}};
const std::vector<Arch> kWindowsInWall = {kOpenWindows[0], kGreatWindow, kOpenWindows[1]};

// Where each candlestick stands, and how tall it is.
const glm::vec4 kCandlesticks[] = {{-0.7f, 1.15f, -5.4f, 0.2f}, {0.7f, 1.15f, -5.4f, 0.2f},
                                   {-5.2f, 0, -5.2f, 1.5f},     {-5.6f, 0, -5, 1.2f},
                                   {5.6f, 0, -5.2f, 1.5f},      {6, 0, -5, 1.2f}};
constexpr float kCandleLength = 0.28f;

GLuint chapel = 0;

void drawBar(const Material& material, float radius, glm::vec3 from, glm::vec3 to) {
  drawTube(material, radius, 3, [=](float u) { return glm::mix(from, to, u); });
}

void drawRing(const Material& material, float thickness, glm::vec3 centre, float radius) {
  drawTube(material, thickness, 32, [=](float u) {
    const glm::vec3 round = radius * roundAbout(u);
    return centre + glm::vec3(round.x, round.z, 0);
  });
}

// A round moulding, up the sides of an arch and over its head.
void drawMoulding(const Arch& arch, float z, float radius) {
  for (const float side : {-1.f, 1.f}) {
    const glm::vec3 springer(arch.headAt(side), z);
    drawBar(kDressedStone, radius, {springer.x, arch.sill, z}, springer);
    drawTube(kDressedStone, radius, 8,
             [&](float u) { return glm::vec3(arch.headAt(side * (0.002f + 0.996f * u)), z); });
  }
}

// One face of a wall across the room, round its openings, which are in order of x. `facing` is 1
// for a face that looks along z, and -1 for one that looks back.
void drawPiercedFace(const Material& stone, const std::vector<Arch>& openings, float z,
                     int facing) {
  const auto fill = [&](float left, float right, float top) {
    const glm::vec3 corner(facing > 0 ? left : right, 0, z);
    drawRectangle(stone, corner, {facing * (right - left), 0, 0}, {0, top, 0});
  };
  float left = kRoomLow.x;
  for (const Arch& arch : openings) {
    const glm::vec2 span(arch.headAt(-1).x, arch.headAt(1).x);
    if (span.x > left + 0.01f) fill(left, span.x, kRoomHigh.y);
    if (arch.sill > 0) fill(span.x, span.y, arch.sill);
    drawSurface(stone, {16, 3}, [&](float u, float v) {
      const glm::vec2 head = arch.headAt(facing * (2 * u - 1));
      return glm::vec3(head.x, glm::mix(head.y, kRoomHigh.y, v), z);
    });
    left = span.y;
  }
  if (left < kRoomHigh.x - 0.01f) fill(left, kRoomHigh.x, kRoomHigh.y);
}

// Both faces, and the insides of the openings.
void drawPiercedWall(const Material& stone, const std::vector<Arch>& openings, float frontZ) {
  const glm::vec3 back(0, 0, -kWallThickness);
  drawPiercedFace(stone, openings, frontZ, 1);
  drawPiercedFace(stone, openings, frontZ + back.z, -1);
  for (const Arch& arch : openings) {
    const glm::vec3 left(arch.middle - arch.halfWidth, arch.sill, frontZ);
    const glm::vec3 across(2 * arch.halfWidth, 0, 0);
    const glm::vec3 up(0, arch.springing - arch.sill, 0);
    if (arch.sill > 0) drawRectangle(kDressedStone, left, across, back);
    drawRectangle(kDressedStone, left, back, up);
    drawRectangle(kDressedStone, left + across, up, back);
    drawSurface(kDressedStone, {16, 1}, [&](float u, float v) {
      return glm::vec3(arch.headAt(1 - 2 * u), frontZ) + v * back;
    });
    drawMoulding(arch, frontZ, 0.09f);
  }
}

void drawRoom(const Material& stone, const Material& paving) {
  const glm::vec3 width(kRoomHigh.x - kRoomLow.x, 0, 0);
  const glm::vec3 height(0, kRoomHigh.y - kRoomLow.y, 0);
  const glm::vec3 length(0, 0, kRoomHigh.z - kRoomLow.z);
  drawRectangle(paving, kRoomLow, length, width);
  drawRectangle(stone, kRoomLow, height, length);
  drawRectangle(stone, kRoomHigh, -length, -height);
  drawPiercedWall(stone, kWindowsInWall, kRoomLow.z);

  // Far from the windows, light changes slowly, and few cells will do.
  drawSurface(stone, {4, 3},
              [&](float u, float v) { return kRoomHigh - u * width - (1 - v) * height; });
  drawSurface(kOak, {4, 4}, [&](float u, float v) { return kRoomHigh - u * width - v * length; });
}

void drawTracery() {
  for (const Arch& lancet : kLancets) drawMoulding(lancet, kGlassZ, 0.055f);
  drawRing(kDressedStone, 0.07f, {kRoseCentre, kGlassZ}, kRoseRadius);
}

// A cluster of eight shafts, between a base and a capital.
void drawPillar(const Material& stone, const glm::vec3& foot) {
  const Outline base = {{0.7f, 0}, {0.7f, 0.25f}, {0.6f, 0.33f}, {0.6f, 0.48f}, {0.4f, 0.62f}};
  const Outline capital = {{0.4f, -0.62f},  {0.56f, -0.55f}, {0.48f, -0.48f},
                           {0.68f, -0.15f}, {0.68f, 0},      {0, 0}};
  drawTurned(kDressedStone, foot, 16, base);
  drawTurned(kDressedStone, foot + glm::vec3(0, kCapitalTop, 0), 16, capital);
  drawTurned(stone, foot, 8, {{0.42f, 0.5f}, {0.42f, kCapitalTop}});
  for (int shaft = 0; shaft < 8; ++shaft) {
    const glm::vec3 shaftFoot = foot + 0.37f * roundAbout(shaft / 8.f);
    drawTurned(kDressedStone, shaftFoot, 8, {{0.125f, 0.5f}, {0.125f, kCapitalTop - 0.3f}});
  }
}

void drawAltar() {
  drawBox(kDressedStone, {-2, 0, -6}, {2, 0.15f, -4.5f});
  drawBox(kDressedStone, {-0.95f, 0.15f, -5.8f}, {0.95f, 1.05f, -5.1f});
  drawBox(kMarble, {-1.1f, 1.05f, -5.9f}, {1.1f, 1.15f, -5});
  drawBox(kVelvet, {-0.35f, 0.4f, -5.8f}, {0.35f, 1.16f, -4.98f});
}

void drawStand(const glm::vec3& foot, float height) {
  const float spread = glm::min(0.17f, 0.4f * height);
  drawTurned(kBrass, foot, 8, {{spread, 0}, {0.02f, 0.6f * spread}, {0.02f, height}});
}

void drawCandlesticks() {
  for (const glm::vec4& stick : kCandlesticks) {
    const float top = stick.w + kCandleLength;
    drawStand(stick, stick.w);
    drawTurned(kMarble, stick, 6, {{0.08f, stick.w}, {0.035f, stick.w}, {0.035f, top}, {0, top}});
  }
}

void drawPew(const glm::vec3& left, float length) {
  drawBox(kOak, left + glm::vec3(0, 0.42f, 0), left + glm::vec3(length, 0.48f, 0.45f));
  drawBox(kOak, left + glm::vec3(0, 0.62f, 0.42f), left + glm::vec3(length, 0.92f, 0.47f));
  for (const float x : {-0.07f, length}) {
    drawBox(kOak, left + glm::vec3(x, 0, 0), left + glm::vec3(x + 0.07f, 0.62f, 0.36f));
    drawBox(kOak, left + glm::vec3(x, 0, 0.36f), left + glm::vec3(x + 0.07f, 1, 0.52f));
  }
}

void drawRoundelFramesAndBalls() {
  for (const glm::vec3& centre : {kYellowRoundel, kCyanRoundel}) {
    drawRing(kBrass, 0.025f, centre, kRoundelRadius);
    drawStand({centre.x, 0, centre.z}, centre.y - kRoundelRadius);
  }
  for (const glm::vec3& centre : {kBallInFront, kBallBetween}) {
    drawBall(kMarble, centre, kBallRadius);
    drawStand({centre.x, 0, centre.z}, centre.y);
  }
}

// What is nearest to the usual eye comes first, so that the depth test spares what it hides.
void drawChapel(const Material& stone, const Material& paving) {
  for (const float z : {-1.2f, 0.f, 1.2f}) drawPew({5, 0, z}, 2.6f);
  for (const float x : {-kPillarX, kPillarX}) drawPillar(stone, {x, 0, kArcadeZ});
  drawRoundelFramesAndBalls();
  drawPiercedWall(stone, kArcade, kArcadeZ + kWallThickness / 2);
  drawCandlesticks();
  drawAltar();
  drawTracery();
  drawRoom(stone, paving);
}

}  // namespace

// Each vertex's colour is all the ambient light that it gives back.
void initScene() {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glColorMaterial(GL_FRONT_AND_BACK, GL_AMBIENT);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(glm::vec4(1)));

  const Material stone{{0.56f, 0.52f, 0.47f}, makeTexture(paintMasonry(), GL_REPEAT)};
  const Material paving{{1, 1, 1}, makeTexture(paintPaving(), GL_REPEAT)};
  chapel = glGenLists(1);
  glNewList(chapel, GL_COMPILE);
  drawChapel(stone, paving);
  glEndList();
}

// A lower sun is made stronger, so that the floor stays as bright, as if the eye had adapted.
void shine(const glm::vec4& light) {
  const float strength = light.w == 0 ? 0.8f / glm::max(light.y, 0.55f) : 0.85f;
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(strength * glm::vec4(1, 0.97f, 0.9f, 1)));
}

void drawOpaque(float phase) {
  glPushAttrib(GL_ENABLE_BIT);
  drawMonk(phase);
  glCallList(chapel);
  glPopAttrib();
}

// It fills each window, just outside the wall.
void drawSky(const glm::vec3& colour) {
  constexpr int kPieces = 16;
  const float z = kRoomLow.z - kWallThickness;
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_LIGHTING);
  glColor3fv(glm::value_ptr(colour));
  for (const Arch& arch : kWindowsInWall) {
    glBegin(GL_POLYGON);
    glVertex3f(arch.headAt(-1).x, arch.sill, z);
    glVertex3f(arch.headAt(1).x, arch.sill, z);
    for (int i = 0; i <= kPieces; ++i) {
      glVertex3fv(glm::value_ptr(glm::vec3(arch.headAt(1 - 2.f * i / kPieces), z)));
    }
    glEnd();
  }
  glPopAttrib();
}

std::vector<glm::vec3> candleFlames() {
  std::vector<glm::vec3> flames;
  for (const glm::vec4& stick : kCandlesticks) {
    flames.push_back(glm::vec3(stick) + glm::vec3(0, stick.w + kCandleLength + 0.06f, 0));
  }
  return flames;
}
