#include "faults.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>
#include <string>

namespace faults {
namespace {

// The shadow matrix and the camera as they come, with their own depths and no clipping.
void flattenPlainly(const glm::mat4& flatten) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(flatten));
  glMatrixMode(GL_MODELVIEW);
}

void testDepth(const glm::mat4& flatten) {
  flattenPlainly(flatten);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
}

// The tempting shortcut: no marks, but a black film for each polygon that faces the light.
void paintFilm(const glm::mat4&) {
  const GLfloat film[] = {0, 0, 0, 0.45f};
  glDisable(GL_COLOR_MATERIAL);
  glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, film);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_CULL_FACE);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
}

// The film, once on each pixel, but with no regard to the receiver's mark.
void paintAnywhere(const glm::mat4& flatten) {
  constexpr GLint kPainted = 3;
  paintFilm(flatten);
  glStencilFunc(GL_NOTEQUAL, kPainted, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  void (*undo)(const glm::mat4& flatten);
  bool isOn = false;
};

// For the depth test the light shines along the post, whose buried half then throws nothing.
Fault all[] = {
    {'z', "depth test on shadows",
     "Depth test on: the shadow fights with its receiver (z-fighting)", Pose{{25, 42}, {60, 60}},
     testDepth},
    {'d', "a film for each polygon", "A dark film for each polygon: overlaps are darker",
     Pose{{8, 36}, {-66, 33}}, paintFilm},
    {'m', "shadow unmasked", "No mask: the shadow leaves its receiver, for the air and the casters",
     Pose{{8, 28}, {-63, 24}, 13}, paintAnywhere},
    {'c', "casters unclipped", "No clipping: the buried half of the post casts towards the light",
     Pose{}, flattenPlainly},
};

}  // namespace

void handleKey(unsigned char key, Pose& pose) {
  for (Fault& fault : all) {
    if (fault.key != key) continue;
    timing::toggle(fault.isOn, fault.sentence, "That fault is mended");
    if (fault.isOn) pose = fault.pose;
  }
}

void reset() {
  for (Fault& fault : all) fault.isOn = false;
}

timing::Lines lines() {
  timing::Lines result;
  for (const Fault& fault : all) {
    result.push_back({std::string(1, fault.key), fault.label, timing::onOff(fault.isOn)});
  }
  return result;
}

Draw spoil(const Draw& drawCasters, const glm::mat4& camera, const glm::vec4& plane,
           const glm::vec4& light) {
  return [=] {
    for (const Fault& fault : all) {
      if (fault.isOn) fault.undo(camera * shadowMatrix(plane, light));
    }
    drawCasters();
  };
}

}  // namespace faults
