#include "faults.h"

#include <GL/glew.h>

#include <algorithm>
#include <array>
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
void paintFilm() {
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
void paintAnywhere() {
  constexpr GLint kPainted = 3;
  paintFilm();
  glStencilFunc(GL_NOTEQUAL, kPainted, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  bool isOn = false;
};

// For the depth test the light shines along the post, whose buried half then throws nothing.
Fault depthTested{'z', "depth test on shadows",
                  "Depth test on: the shadow fights with its receiver (z-fighting)",
                  Pose{{25, 42}, {60, 60}}};
Fault film{'d', "a film for each polygon", "A dark film for each polygon: overlaps are darker",
           Pose{{8, 36}, {-66, 33}}};
Fault unmasked{'m', "shadow unmasked",
               "No mask: the shadow leaves its receiver, for the air and the casters",
               Pose{{8, 28}, {-63, 24}, 13}};
Fault unclipped{'c', "casters unclipped",
                "No clipping: the buried half of the post casts towards the light", Pose{}};
Fault lightFirst{'l', "light before camera",
                 "Light placed before the camera: it turns with the eye, but the shadows stay",
                 Pose{{78, 18}, {-27, 24}}};
const std::array all = {&depthTested, &film, &unmasked, &unclipped, &lightFirst};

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

void misplaceLight(const glm::vec4& light) {
  if (!lightFirst.isOn) return;
  glPushMatrix();
  glLoadIdentity();
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  glPopMatrix();
}

planar_shadow::Draw spoil(const planar_shadow::Draw& drawCasters, const glm::vec4& plane,
                          const glm::vec4& light) {
  glm::mat4 projection;
  glm::mat4 view;
  glGetFloatv(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  const glm::mat4 shadow = planar_shadow::shadowMatrix(plane, light);
  const glm::mat4 flatten = projection * view * shadow * glm::inverse(view);
  return [=] {
    if (depthTested.isOn) testDepth(flatten);
    if (film.isOn) paintFilm();
    if (unmasked.isOn) paintAnywhere();
    if (unclipped.isOn) flattenPlainly(flatten);
    drawCasters();
  };
}

}  // namespace faults
