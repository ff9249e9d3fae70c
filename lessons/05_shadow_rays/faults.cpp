#include "faults.h"

#include <array>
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

// For the highlight, the red ball stands between the first lamp and the white ball.
Fault highlights{'g', "highlights in shadow",
                 "S on the diffuse term only: a highlight shines in the red ball's shadow",
                 Pose{{-16, 20}, {-69, 9}, 7}};
Fault endlessRays{'f', "rays pass the lamp",
                  "Rays have no end: the floor beyond each lamp shades the tops of the balls",
                  Pose{{28, 50}, {-45, 6}, 14}};
const std::array all = {&highlights, &endlessRays};

constexpr std::array<Epsilon, 3> kEpsilons = {
    {{0.001f, "0.001", "A small epsilon: shadow rays start just clear of their surface"},
     {0, "0", "No epsilon: surfaces shade themselves (acne)"},
     {0.3f, "0.3", "Epsilon too large: shadows slip under their casters, towards the lamps"}}};
size_t epsilonChoice = 0;

}  // namespace

void handleKey(unsigned char key, Pose& pose) {
  if (key == 'e') {
    epsilonChoice = (epsilonChoice + 1) % kEpsilons.size();
    timing::say(epsilon().sentence);
  }
  for (Fault* fault : all) {
    if (fault->key != key) continue;
    timing::toggle(fault->isOn, fault->sentence, "That fault is mended");
    if (fault->isOn) pose = fault->pose;
  }
}

void reset() {
  epsilonChoice = 0;
  for (Fault* fault : all) fault->isOn = false;
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault* fault : all) {
    result.push_back({std::string(1, fault->key), fault->label, timing::onOff(fault->isOn)});
  }
  return result;
}

bool anyIsOn() { return highlights.isOn || endlessRays.isOn; }

const Epsilon& epsilon() { return kEpsilons[epsilonChoice]; }

Visibility byShadowRay(const Scene& scene) {
  return [&scene](const Surface& surface, const Path& path, int) {
    const Path searched{path.direction, endlessRays.isOn ? kMiss : path.length};
    return visibility(surface, searched, scene.spheres, scene.floor, epsilon().value);
  };
}

bool highlightsIgnoreS() { return highlights.isOn; }

Vectors blockedHighlights(const Surface& surface, const Scene& scene, const Visibility& s) {
  Vectors sum = glm::vec3(0);
  for (int i = 0; i < int(scene.lights.size()); ++i) {
    const Path path = pathTo(scene.lights[i], surface);
    const Floats isBlocked = facesLight(surface, path) - s(surface, path, i);
    sum = sum + isBlocked * specular(surface, path, scene.lights[i]);
  }
  return sum;
}

}  // namespace faults
