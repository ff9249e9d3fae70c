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

Fault solidGlass{'g', "glass in the depth map",
                 "Glass in the depth map: it casts a full shadow, like stone", Pose{}};
Fault noDepthTest{'t', "tint in front of the glass",
                  "No depth test on the glass: it tints the balls in front of it",
                  Pose{{160, 24}, Pose{}.light, 3}};

Fault* const kAll[] = {&solidGlass, &noDepthTest};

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
  return std::any_of(std::begin(kAll), std::end(kAll),
                     [](const Fault* each) { return each->isOn; });
}

bool glassIsSolid() { return solidGlass.isOn; }

Draw spoilMap(const Draw& drawOpaque, const Draw& drawGlass) {
  return [=] {
    drawOpaque();
    if (solidGlass.isOn) drawGlass();
  };
}

Draw spoilFilter(const Draw& drawGlass) {
  return [=] {
    if (noDepthTest.isOn) glDisable(GL_DEPTH_TEST);
    drawGlass();
  };
}

}  // namespace faults
