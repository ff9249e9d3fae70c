#include "faults.h"

#include <GL/glew.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "draw.h"

using namespace weiler_atherton;

namespace faults {
namespace {

struct Fault {
  unsigned char key;
  const char* label;
  const char* sentence;
  Pose pose;
  bool isOn = false;
};

Fault sortTrusted = {'r', "sort trusted, no recursion",
                     "No recursion: the sort is trusted, and a far beam shows through a near one",
                     Pose{}};
Fault unwelded = {'w', "details not welded",
                  "No welding: slivers of false shadow, traced in red, flash along the edges",
                  Pose{}};
Fault* const kAll[] = {&sortTrusted, &unwelded};

// Each face claims to lie all at the depth by which it is sorted, that of its farthest corner. Then
// the sort never seems wrong, and nothing is subdivided.
Faces withOneDepthEach(Faces faces, const glm::dmat4& worldToClip) {
  const View view(worldToClip);
  for (Face& face : faces) {
    const Shape shape = view.project(face);
    if (shape.empty()) continue;
    const Depth depth = view.depthOf(face.plane);
    double farthest = -1;
    for (const Point corner : shape[0]) farthest = std::max(farthest, depth.at(corner));
    face.plane = glm::dvec4(0, 0, -1, farthest) * worldToClip;
  }
  return faces;
}

Faces spoil(const Faces& faces, const glm::dmat4& worldToClip) {
  return sortTrusted.isOn ? withOneDepthEach(faces, worldToClip) : faces;
}

// A long, thin shape is as wide as twice its area over its perimeter.
bool isSliver(const Shape& shape) {
  double twiceTheArea = 0;
  double perimeter = 0;
  for (const Contour& contour : shape) {
    Point previous = contour.back();
    for (const Point corner : contour) {
      twiceTheArea += cross(previous - shape[0][0], corner - previous);
      perimeter += std::sqrt(dot(corner - previous, corner - previous));
      previous = corner;
    }
  }
  return twiceTheArea < kWeldReach * perimeter;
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

bool anyIsOn() { return sortTrusted.isOn || unwelded.isOn; }

Solution solveBadly(const Faces& faces, const Lights& lights, const glm::dmat4& camera) {
  Solution solution;
  for (size_t light = 0; light < lights.size(); ++light) {
    const glm::dmat4 matrix = lightMatrix(faces, lights[light]);
    const View view(matrix);
    addDetails(faces, clipFromLight(spoil(faces, matrix), view), view, light, solution.details);
  }
  const std::int64_t weldReach = unwelded.isOn ? 0 : kWeldReach;
  solution.image = clipFromEye(spoil(faces, camera), solution.details, View(camera), weldReach);
  solution.patches = splitByDetails(solution.image, solution.details, lights.size());
  return solution;
}

void traceSlivers(const Faces& faces, const Patches& patches) {
  if (!unwelded.isOn) return;
  Patches slivers;
  for (const Patch& patch : patches) {
    if (!patch.isLitBy[0] && isSliver(patch.fragment.shape)) slivers.push_back(patch);
  }
  glPushAttrib(GL_ENABLE_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glLineWidth(3 * timing::magnification());
  glColor3f(1, 0, 0);
  beginFlat();
  for (const Patch& sliver : slivers) outline(flatLoops(sliver.fragment.shape));
  endFlat();
  glPopAttrib();
  drawPatches(faces, slivers);  // so that the trace hides no real speck
}

}  // namespace faults
