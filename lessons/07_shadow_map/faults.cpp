#include "faults.h"

#include <algorithm>
#include <iterator>
#include <string>

namespace faults {
namespace {

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  bool isOn = false;
};

Fault loose{'l', "loose frustum", "A loose frustum: few texels fall on the casters", Pose{}};
Fault repeating{'o', "map repeats", "No border: the map repeats, and so does the shadow", Pose{}};
Fault unsplit{'c', "no split at the light", "No clip plane: a mirrored shadow lies behind the lamp",
              Pose{{25, 36}, {-135, 9}, 48}};
Fault unitZero{'u', "map on unit 0", "The map on unit 0: the floor's texture is smeared", Pose{}};
Fault lateClock{'t', "clock read in each pass",
                "The clock is read in each pass: what moves loses its light, in speckles",
                Pose{{8, 40}, {-69, 45}}};

Fault* const kAll[] = {&loose, &repeating, &unsplit, &unitZero, &lateClock};

// A texture's default.
void repeatMap() {
  glActiveTextureARB(GL_TEXTURE1_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
  glActiveTextureARB(GL_TEXTURE0_ARB);
}

void moveMapToUnitZero(const ShadowMap& map) {
  glActiveTextureARB(GL_TEXTURE1_ARB);
  glDisable(GL_TEXTURE_2D);
  glActiveTextureARB(GL_TEXTURE0_ARB);
  shadow_map::enableComparison(map);
}

}  // namespace

void handleKey(unsigned char key, Pose& pose) {
  for (Fault* fault : kAll) {
    if (fault->key != key) continue;
    timing::toggle(fault->isOn, fault->sentence, "That fault is mended");
    if (fault->isOn) pose = fault->pose;
  }
}

void reset() {
  for (Fault* fault : kAll) fault->isOn = false;
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault* fault : kAll) {
    result.push_back({std::string(1, char(fault->key)), fault->label, timing::onOff(fault->isOn)});
  }
  return result;
}

bool anyIsOn() {
  const auto isOn = [](const Fault* fault) { return fault->isOn; };
  return std::any_of(std::begin(kAll), std::end(kAll), isOn);
}

// Large enough for the floor, and for the lamp too.
Sphere spoil(const Sphere& bounds) { return loose.isOn ? Sphere{bounds.centre, 17} : bounds; }

Draw spoilLitPass(const ShadowMap& map, float phase) {
  constexpr float kPhaseOfOnePass = 0.002f;  // about 4 ms
  return [map, phase] {
    glPushAttrib(GL_TEXTURE_BIT);
    if (repeating.isOn) repeatMap();
    if (unitZero.isOn) moveMapToUnitZero(map);
    drawParts(sceneAt(lateClock.isOn ? phase + kPhaseOfOnePass : phase));
    glPopAttrib();
  };
}

bool needLitPass() { return repeating.isOn || unitZero.isOn || lateClock.isOn; }

void split(const ShadowMap& map, const Draw& drawInFront, const Draw& drawBehind) {
  if (unsplit.isOn) {
    drawInFront();
  } else {
    shadow_map::splitAtLight(map, drawInFront, drawBehind);
  }
}

}  // namespace faults
