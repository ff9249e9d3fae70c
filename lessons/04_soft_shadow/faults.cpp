#include "faults.h"

#include <GL/glew.h>

#include <algorithm>
#include <array>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>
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

Fault aligned{'g', "samples in line",
              "Samples in line: an edge hides a whole row at once, in bands",
              Pose{{-70, 60}, {111, 63}, 7, 3}};
Fault everyLayer{'d', "every layer counts",
                 "Every layer of a caster hides the sample again: the penumbra is too dark",
                 Pose{{20, 50}, {114, 45}, 11, 1.5f}};
Fault unclipped{'c', "casters unclipped",
                "No clipping: the buried half of the post casts towards the light",
                Pose{{20, 40}, {78, 45}, 12}};
const std::array all = {&aligned, &everyLayer, &unclipped};

// Culling goes too, so that each caster has at least a front and a back.
void countEveryLayer() {
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
}

// With a z of 0, neither the near plane nor the far one clips anything.
void forgetClipping() {
  glm::mat4 flatten;
  glGetFloatv(GL_PROJECTION_MATRIX, glm::value_ptr(flatten));
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(glm::row(flatten, 2, glm::vec4(0))));
  glMatrixMode(GL_MODELVIEW);
}

}  // namespace

void handleKey(unsigned char key, Pose& pose) {
  for (Fault* fault : all) {
    if (fault->key != key) continue;
    timing::toggle(fault->isOn, fault->sentence, "That fault is mended");
    if (fault->isOn) pose = fault->pose;
  }
}

void reset() {
  for (Fault* fault : all) fault->isOn = false;
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault* fault : all) {
    result.push_back({std::string(1, fault->key), fault->label, timing::onOff(fault->isOn)});
  }
  return result;
}

bool anyIsOn() {
  return std::any_of(all.begin(), all.end(), [](const Fault* fault) { return fault->isOn; });
}

Samples samplePanel(const glm::vec4& centre, const Panel& panel) {
  Samples samples = soft_shadow::samplePanel(centre, panel);
  if (!aligned.isOn) return samples;
  for (int i = 0; i < int(samples.size()); ++i) {
    const glm::ivec2 cell(i % panel.rows, i / panel.rows);
    const glm::vec2 onPanel = (glm::vec2(cell) + 0.5f) / float(panel.rows) - 0.5f;
    samples[i] = centre + panel.side * glm::vec4(onPanel.x, 0, onPanel.y, 0);
  }
  return samples;
}

Draw spoil(const Draw& drawCasters) {
  return [=] {
    if (everyLayer.isOn) countEveryLayer();
    if (unclipped.isOn) forgetClipping();
    drawCasters();
  };
}

}  // namespace faults
