#include "faults.h"

#include <GL/glew.h>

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

const Pose kLampAbovePanel{{-39, 39}, {-126, 27}, 13};
const Pose kLampBehindPanel{{-24, 42}, {-111, 18}, 13};
const Pose kInShadow{{-31, 30}, Pose{}.light, Pose{}.eyeDistance, true};
const Pose kAtPanel{{-112, 15}, {-126, 27}, 5.16f};
const Pose kInLine{{-135, 4}, {45, 24}};  // The eye, the lamp and an edge of the arch have x = z.

Fault parity{'p', "parity test", "Parity, not a count: where two shadows overlap, they cancel",
             Pose{{33, 50}, Pose{}.light, 8}};
Fault unturned{'t', "sheets not turned over",
               "Sheets not turned over: with the lamp behind it, the panel casts nothing",
               kLampAbovePanel};
Fault tooShort{'i', "volumes too short",
               "Volumes 10 units long: near the lamp, the panel's shadow ends early",
               kLampBehindPanel};
Fault fromZero{'c', "count starts at 0",
               "Counting from 0 with the eye in shadow: light and shadow swap", kInShadow};
Fault unclamped{'d', "no depth clamp",
                "No depth clamp: sides before the near plane go uncounted (false shadow)",
                kInShadow};
Fault uncapped{'k', "no caps",
               "No caps: where the near plane cuts the panel, rays enter its volume uncounted",
               kAtPanel};
Fault unnudged{'n', "eye not nudged",
               "No nudge: the eye lies on a volume's side, where rounding decides the count",
               kInLine};

Fault* const kAll[] = {&parity, &unturned, &tooShort, &fromZero, &unclamped, &uncapped, &unnudged};

// Brings the corners at infinity in to a distance that seems long enough.
void shorten(Face& side, const glm::vec4& lamp) {
  constexpr float kLongEnough = 10;
  for (glm::vec4& corner : side.corners) {
    if (corner.w == 0) corner += lamp + kLongEnough * glm::normalize(corner);
  }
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
    result.push_back({std::string(1, fault->key), fault->label, timing::onOff(fault->isOn)});
  }
  return result;
}

bool anyIsOn() {
  const auto isOn = [](const Fault* fault) { return fault->isOn; };
  return std::any_of(std::begin(kAll), std::end(kAll), isOn);
}

Volumes buildVolumes(Casters casters, const glm::vec4& lamp) {
  if (unturned.isOn) {
    for (CasterPolygon& polygon : casters) polygon.isSheet = false;
  }
  Volumes volumes = shadowVolumes(casters, lamp);
  if (tooShort.isOn) {
    for (Volume& volume : volumes) {
      for (Face& side : volume.sides) shorten(side, lamp);
    }
  }
  return volumes;
}

glm::vec3 placeEye(const Volumes& volumes, const glm::vec3& eye) {
  return unnudged.isOn ? eye : nudgedClear(volumes, eye);
}

int countAtEye(const Volumes& volumes, const glm::vec3& eye) {
  return fromZero.isOn ? 0 : countHolding(volumes, eye);
}

void drawFaces(const Volumes& volumes) {
  if (unclamped.isOn) glDisable(GL_DEPTH_CLAMP);
  drawSides(volumes);
  if (!uncapped.isOn) drawCaps(volumes);
}

Draw spoil(const Draw& drawScene) {
  return [=] {
    if (parity.isOn) glStencilFunc(GL_EQUAL, 0, 1);  // the count's lowest bit alone
    drawScene();
  };
}

}  // namespace faults
