#include "faults.h"

#include <GL/glew.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <utility>

namespace faults {
namespace {

using robust_volumes::Edge;

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  bool isOn = false;
};

Pose with(bool Pose::*flag, Pose pose = {}) {
  pose.*flag = true;
  return pose;
}

Fault zPass{'z', "uncapped z-pass", "Z-pass from inside the shadow: light and dark change places",
            with(&Pose::eyeInShadow)};
Fault noCaps{'c', "no caps", "No caps: the caster's lit side goes dark", Pose{}};
Fault noOffset{'k', "cap without offset",
               "No offset: on many drivers the front cap fights with the caster (speckles)",
               with(&Pose::knotDamaged, {{-30, 30}, {-48, 39}, 2.2f})};
Fault farClipped{'f', "far end clipped",
                 "No depth clamp: the far plane opens the volume, and a ghost appears",
                 with(&Pose::pointLight, {{12, 30}, {3, 30}})};
Fault assumedClosed{'a', "assumed closed",
                    "Assumed closed: an open mesh's borders get no sides (streaks)",
                    with(&Pose::knotDamaged)};

Fault* const kAll[] = {&zPass, &noCaps, &noOffset, &farClipped, &assumedClosed};

}  // namespace

bool handleKey(unsigned char key, Pose& pose) {
  for (Fault* fault : kAll) {
    if (fault->key != key) continue;
    timing::toggle(fault->isOn, fault->sentence, "That fault is mended");
    if (fault->isOn) pose = fault->pose;
    return fault->isOn;
  }
  return false;
}

void reset() {
  for (Fault* fault : kAll) fault->isOn = false;
}

bool anyIsOn() {
  const auto isOn = [](const Fault* fault) { return fault->isOn; };
  return std::any_of(std::begin(kAll), std::end(kAll), isOn);
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault* fault : kAll) {
    result.push_back({std::string(1, char(fault->key)), fault->label, timing::onOff(fault->isOn)});
  }
  return result;
}

// Keeps only the folds, which lie between two triangles and so are listed twice.
void spoilSilhouette(std::vector<Edge>& silhouette) {
  if (!assumedClosed.isOn) return;
  std::vector<Edge> folds;
  for (std::size_t i = 1; i < silhouette.size(); ++i) {
    const Edge& edge = silhouette[i];
    const bool isRepeat = edge.from == silhouette[i - 1].from && edge.to == silhouette[i - 1].to;
    if (isRepeat) folds.insert(folds.end(), 2, edge);
  }
  silhouette = std::move(folds);
}

bool keepsCaps() { return !noCaps.isOn && !zPass.isOn; }

void spoilState() {
  if (zPass.isOn) {  // The faces in front of the pixel count, and a front face adds 1.
    glDepthFunc(GL_GEQUAL);
    glFrontFace(GL_CW);
  }
  if (noOffset.isOn) glPolygonOffset(0, 0);
  if (farClipped.isOn && GLEW_ARB_depth_clamp) glDisable(GL_DEPTH_CLAMP);
}

}  // namespace faults
