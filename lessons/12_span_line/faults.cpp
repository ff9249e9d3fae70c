#include "faults.h"

#include <string>

using namespace span_line;

namespace faults {
namespace {

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  bool isOn = false;
};

Fault keepBehind = {'c', "casters kept behind the receiver",
                    "No clip at the receiver: the buried end of the post casts towards the light",
                    Pose{{8, 28}, {-9, 27}}};
Fault keepBeyond = {
    'l', "casters kept beyond the light",
    "No clip at the light's height: the arch's shadows vanish, or point at the lamp",
    Pose{{12, 42}, {-48, 12}, 11.5f}};
Fault* const kAll[] = {&keepBehind, &keepBeyond};

void projectBadly(Outline& caster, const glm::dvec4& plane, const glm::dvec3& light) {
  if (!keepBehind.isOn) clip(caster, plane);
  if (!keepBeyond.isOn) clip(caster, ceilingOver(plane, light));
  flatten(caster, plane, light);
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

void spoil(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light,
           const View& view, Findings& found) {
  if (!keepBehind.isOn && !keepBeyond.isOn) return;
  Cuts cuts(view.size.y);
  Edges edges;
  for (size_t i = 0; i < scene.size(); ++i) {
    const Spans& receiver = found.visible[i];
    if (receiver.empty()) continue;
    for (const int caster : pairs[i]) {
      Outline outline = scene[caster].corners;
      projectBadly(outline, scene[i].plane, light);
      findEdges(outline, view, edges);
      addCuts(edges, receiver, view, cuts);
    }
    found.shadowed[i] = splitSpans(receiver, cuts);
  }
}

}  // namespace faults
