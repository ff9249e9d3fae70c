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

Fault oneMap{'n', "one map", "One map: only the shadows towards the back wall are left", Pose{}};
Fault unclipped{'c', "faces unclipped", "No clip planes: each face lights what its map cannot see",
                Pose{}};
Fault gaps{'o', "no overlap", "The pyramids fall just short: the background shows in the cracks",
           Pose{}};
Fault noMargin{'m', "no margin in the maps",
               "Maps of exactly 90 degrees: lines of light cross the shadows",
               Pose{{28, 26}, {0, 42}, 7}};
Fault added{'a', "faces added", "The faces' light is added up: the seams are lit twice", Pose{}};
Fault unbiased{'z', "no bias", "Bias off: lit surfaces shade themselves (acne)", Pose{}};

Fault* const kAll[] = {&oneMap, &unclipped, &gaps, &noMargin, &added, &unbiased};

void disableClipPlanes() {
  GLint planes = 0;
  glGetIntegerv(GL_MAX_CLIP_PLANES, &planes);
  for (int i = 0; i < planes; ++i) glDisable(GL_CLIP_PLANE0 + i);
}

// The tempting way, as if each face were a spotlight: the lamp's share alone, on top of one dim
// pass. That pass was not clipped, so its depths are not quite these.
void addOnTop() {
  const GLfloat black[] = {0, 0, 0, 1};
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, black);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-0.25f, -8);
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
  return std::any_of(std::begin(kAll), std::end(kAll),
                     [](const Fault* each) { return each->isOn; });
}

PointShadowMap spoil(PointShadowMap cube) {
  if (gaps.isOn) cube.pyramidSpread = 0.997f;
  if (noMargin.isOn) cube.mapSpread = 1;
  for (Face& face : cube.faces) {
    if (unbiased.isOn) face.map.biasTexels = 0;
  }
  return cube;
}

Draw spoilCasters(int face, const Draw& drawCasters) {
  if (oneMap.isOn && face != 0) return [] {};
  return drawCasters;
}

void beginFaces(const Draw& drawScene) {
  if (added.isOn) shadow_map::drawDimPass(drawScene);
}

void drawSpoiltFace(const Face& face, const Draw& drawScene) {
  const Draw spoilt = [&] {
    if (unclipped.isOn) disableClipPlanes();
    if (added.isOn) addOnTop();
    drawScene();
  };
  if (added.isOn) {
    point_shadow_map::drawClippedTo(face.pyramid,
                                    [&] { shadow_map::addLitPass(face.map, spoilt); });
  } else {
    point_shadow_map::drawFace(face, spoilt);
  }
}

}  // namespace faults
