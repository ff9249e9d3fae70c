#include "faults.h"

#include <string>

#include "shadow_mask_steps.h"

namespace faults {
namespace {

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
};

Fault solidGlass{'g', "glass writes depth",
                 "Only the nearest surface is asked: the floor gets the glass's shadows",
                 Pose{{-10, 32}, {-62, 40}, 26}};
Fault coarse{'c', "coarse maps", "Coarse maps: orbit, and the edges crawl as the maps are refitted",
             Pose{}};
Fault skyCasts{'k', "sky among the casters",
               "The sky hides the sun from everything, so the mask leaves the sun alone", Pose{}};
Fault restless{'t', "animation in the drawing",
               "The drawing differs between calls, so the mask gives up", Pose{}};
Fault film{'d', "film instead of light", "A film darkens the other lights' light too", Pose{}};

Fault* const kAll[] = {&solidGlass, &coarse, &skyCasts, &restless, &film};
Fault* current = nullptr;

void forget(shadow_mask::Mask& mask) {
  mask.texelsPerPixel = shadow_mask::Mask().texelsPerPixel;
  if (!mask.frame) return;
  shadow_mask::Frame& frame = *mask.frame;
  frame.casting.clear();
  frame.lights = {};
  frame.count = 0;
  frame.isUnsteady = false;
}

}  // namespace

void handleKey(unsigned char key, Pose& pose, shadow_mask::Mask& mask) {
  for (Fault* fault : kAll) {
    if (fault->key != key) continue;
    current = current == fault ? nullptr : fault;
    timing::say(current ? fault->sentence : "That fault is mended");
    if (current) pose = fault->pose;
    forget(mask);
  }
}

void reset(shadow_mask::Mask& mask) {
  current = nullptr;
  forget(mask);
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault* fault : kAll) {
    result.push_back(
        {std::string(1, char(fault->key)), fault->label, timing::onOff(fault == current)});
  }
  return result;
}

bool anyIsOn() { return current != nullptr; }

void draw(shadow_mask::Mask& mask, const glm::vec3& lamp, float phase) {
  constexpr float kPhaseOfOneCall = 0.2f;
  const auto casters = [&] {
    drawRoom(phase);
    if (current == &skyCasts) drawSky();
  };
  const auto scene = [&] {
    drawRoom(phase);
    drawSky();
    drawGlass(current == &solidGlass);
    if (current == &restless) phase += kPhaseOfOneCall;
  };
  if (current == &coarse) {
    mask.lightSize = 0;
    mask.texelsPerPixel = 0.15f;
  }
  if (current == &film) {
    shadow_mask::darken(mask, {lamp.x, lamp.y, lamp.z, 1}, scene, casters);
  } else {
    shadow_mask::draw(mask, scene, casters);
  }
}

}  // namespace faults
