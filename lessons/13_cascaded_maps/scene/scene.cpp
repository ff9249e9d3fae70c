#include "scene.h"

#include <GL/glew.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "land.h"
#include "paint.h"
#include "props.h"
#include "sky.h"

namespace {

const glm::vec3 kUp(0, 1, 0);
const glm::vec3 kSkyLight(0.5f, 0.6f, 0.86f);
const glm::vec3 kSunLight(1.02f, 0.74f, 0.3f);
constexpr float kStartDegrees = 153;

Patches ground;
Patches solids;
Patches leaves;
Patches sails;
std::vector<glm::vec3> boxCorners;
GLuint grassTexture = 0;
GLuint leafTexture = 0;

// ---- What stands where ----

// Nothing else grows or stands where something does already.
class Plots {
 public:
  bool claim(const glm::vec3& foot, float radius) {
    const auto overlaps = [&](const glm::vec4& plot) {
      return glm::distance(glm::vec3(plot), foot) < plot.w + radius;
    };
    if (std::any_of(plots_.begin(), plots_.end(), overlaps)) return false;
    keepClear(foot, radius);
    return true;
  }

  void keepClear(const glm::vec3& foot, float radius) { plots_.emplace_back(foot, radius); }

 private:
  std::vector<glm::vec4> plots_;
};

glm::vec3 millFoot() { return groundAt(222, -17); }

void buildVillage(float degrees, int houses, Plots& plots) {
  const glm::vec3 walls[] = {{0.92f, 0.82f, 0.7f}, {0.9f, 0.66f, 0.38f}, {0.86f, 0.6f, 0.5f}};
  Dice dice(static_cast<int>(degrees));
  for (int built = 0; built < houses;) {
    const float where = degrees + dice.roll(-1.8f, 1.8f) * houses;
    const float offset = dice.roll(8, 28);
    const glm::vec3 foot = groundAt(where, offset);
    if (!plots.claim(foot, 4.2f)) continue;
    const glm::vec3 ridge = built % 2 ? roadAhead(where) : glm::cross(roadAhead(where), kUp);
    const glm::vec3 size(dice.roll(5.5f, 7.5f), built % 3 ? 2.8f : 4.8f, 4.6f);
    addHouse(solids, {foot, ridge, size, walls[built / 2 % 3]});
    ++built;
  }
}

void buildFence(float fromDegrees, float toDegrees, float offset) {
  constexpr float kBayDegrees = 2.5f;
  const glm::vec3 wood(0.56f, 0.45f, 0.34f);
  const int bays = int((toDegrees - fromDegrees) / kBayDegrees);
  for (int bay = 0; bay <= bays; ++bay) {
    const glm::vec3 post = groundAt(fromDegrees + kBayDegrees * bay, offset);
    const glm::vec3 next = groundAt(fromDegrees + kBayDegrees * (bay + 1), offset);
    addBeam(solids, post - 0.2f * kUp, post + 1.35f * kUp, 0.2f, wood);
    if (bay == bays) break;
    addBeam(solids, post + 0.55f * kUp, next + 0.55f * kUp, 0.13f, wood);
    addBeam(solids, post + 1.08f * kUp, next + 1.08f * kUp, 0.13f, wood);
  }
}

void plantPoplars(float fromDegrees, int count, float offset, Plots& plots) {
  Dice dice(static_cast<int>(fromDegrees));
  for (int i = 0; i < count; ++i) {
    const glm::vec3 foot = groundAt(fromDegrees + 7.f * i, offset);
    const glm::vec2 crown(1.1f, dice.roll(3.2f, 4));
    if (!plots.claim(foot, 1.5f)) continue;
    addTree(solids, leaves, {foot, 1.3f, crown, {0.92f, 0.6f, 0.14f}, 30}, dice);
  }
}

// Trees near the road have more and smaller sprays of leaves.
void plantWoods(Plots& plots) {
  constexpr int kTrees = 380;
  const glm::vec3 colours[] = {{0.84f, 0.38f, 0.1f},
                               {0.86f, 0.56f, 0.12f},
                               {0.7f, 0.22f, 0.1f},
                               {0.42f, 0.48f, 0.14f},
                               {0.26f, 0.38f, 0.16f}};
  Dice dice(2);
  for (int planted = 0; planted < kTrees;) {
    const float offset = dice.roll(-45, 66);
    const glm::vec3 foot = groundAt(dice.roll(0, 360), offset);
    const float radius = dice.roll(1.8f, 2.9f);
    if (std::abs(offset) < 7.5f || dice.roll() > 0.05f + woodiness(foot)) continue;
    if (!plots.claim(foot, 0.75f * radius)) continue;
    const int sprays = std::abs(offset) < 20 ? 28 : 14;
    const Tree tree{foot, 0.6f * radius, {radius, 1.05f * radius}, colours[planted % 5], sprays};
    addTree(solids, leaves, tree, dice);
    ++planted;
  }
}

void makeHay(Plots& plots) {
  Dice dice(3);
  for (int attempt = 0; attempt < 120; ++attempt) {
    const float offset = dice.roll(-20, 14);
    const glm::vec3 foot = groundAt(3.f * attempt, offset);
    if (std::abs(offset) < 6 || woodiness(foot) > 0.5f || !plots.claim(foot, 1.5f)) continue;
    addHayBale(solids, foot, dice.roll(0, 3));
  }
}

void buildLandscape() {
  Plots plots;
  addGround(ground);
  plots.keepClear(millFoot(), 11);
  addTower(solids, millFoot(), 2.6f, 9, 8);
  addSails(sails);
  const glm::vec3 church = groundAt(218, 19);
  plots.keepClear(church, 2.5f);
  addTower(solids, church, 2.3f, 12, 4);
  buildVillage(75, 5, plots);
  buildVillage(212, 7, plots);
  buildVillage(310, 5, plots);
  for (const float degrees : {10.f, 140.f, 250.f}) {
    buildFence(degrees, degrees + 55, -3.6f);
    buildFence(degrees + 10, degrees + 65, 3.6f);
    plantPoplars(degrees + 17, 5, 7, plots);
  }
  makeHay(plots);

  // Meadows, which leave the mill and the village in view, and let the sun on to the road.
  plots.keepClear(groundAt(186, -8), 17);
  plots.keepClear(groundAt(194, 12), 10);
  plots.keepClear(groundAt(160, 18), 15);
  plantWoods(plots);
}

// ---- Drawing ----

void drawSails(float phase, const glm::mat4& worldToClip) {
  constexpr float kTurnsInAWalk = 20;
  glm::mat4 placement = glm::translate(glm::mat4(1), millFoot() + 8.6f * kUp);
  placement = glm::rotate(placement, glm::radians(120.f), kUp);
  placement = glm::translate(placement, glm::vec3(0, 0, 2.9f));
  placement = glm::rotate(placement, kTurnsInAWalk * phase, glm::vec3(0, 0, 1));
  glPushMatrix();
  glMultMatrixf(glm::value_ptr(placement));
  sails.draw(worldToClip * placement);
  glPopMatrix();
}

}  // namespace

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::mat4 viewOnWalk(const Pose& pose, float phase) {
  constexpr float kLookAheadDegrees = 30;
  const float degrees = kStartDegrees + glm::degrees(phase - pose.setOut);
  const glm::vec3 foot = groundAt(degrees, 0);
  const glm::vec3 behind = foot - groundAt(degrees + kLookAheadDegrees, 0);
  const float roadAzimuth = glm::degrees(std::atan2(behind.x, behind.z));
  const glm::vec3 eye = foot + pose.eyeHeight * kUp;
  return glm::lookAt(eye, eye - direction(pose.eye + glm::vec2(roadAzimuth, 0)), kUp);
}

const std::vector<glm::vec3>& outline() { return boxCorners; }

void initScene() {
  grassTexture = paintGrass();
  leafTexture = paintLeaves();
  buildLandscape();
  for (Patches* patches : {&ground, &solids, &leaves, &sails}) {
    patches->compile();
    patches->addBoxCorners(boxCorners);
  }
  initSky();

  glClearColor(kHaze.r, kHaze.g, kHaze.b, 1);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glFogf(GL_FOG_START, 15);
  glFogf(GL_FOG_END, 230);
  glEnable(GL_FOG);
}

// A low sun only grazes the ground. As a camera's exposure would, its strength makes up for that.
void placeSun(const glm::vec3& towardsSun) {
  const float strength = sunshine(towardsSun) * 1.38f / (0.2f + std::abs(towardsSun.y));
  const glm::vec3 tint = skyTint(towardsSun);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(towardsSun, 0)));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(glm::vec4(strength * kSunLight, 1)));
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(glm::vec4(tint * kSkyLight, 1)));
  glFogfv(GL_FOG_COLOR, glm::value_ptr(glm::vec4(tint * kHaze, 1)));
}

void drawLandscape(float phase, const glm::mat4& worldToClip) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT);
  glEnable(GL_CULL_FACE);
  solids.draw(worldToClip);
  drawSails(phase, worldToClip);

  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, grassTexture);
  ground.draw(worldToClip);

  glDisable(GL_CULL_FACE);
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.5f);
  glBindTexture(GL_TEXTURE_2D, leafTexture);
  leaves.draw(worldToClip);
  glPopAttrib();
}
