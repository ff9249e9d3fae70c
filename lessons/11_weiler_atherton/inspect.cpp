#include "inspect.h"

#include <GL/glew.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "common/timing.h"
#include "draw.h"

using namespace weiler_atherton;

namespace inspect {
namespace {

// Steps of the golden angle round the colour wheel keep neighbours in the list far apart.
glm::vec3 ownColour(size_t index) {
  constexpr float kGoldenAngle = 2.39996f;
  constexpr float kThirdOfATurn = 2.0944f;
  const glm::vec3 channels(0, kThirdOfATurn, -kThirdOfATurn);
  return 0.6f + 0.4f * glm::cos(kGoldenAngle * float(index) + channels);
}

// A tint lets hidden polygons show through, since nothing here sorts them.
void tintEach(const Faces& polygons) {
  for (size_t i = 0; i < polygons.size(); ++i) {
    glColor4fv(glm::value_ptr(glm::vec4(ownColour(i), 0.5f)));
    fill(polygons[i].loops, polygons[i].plane);
  }
}

// Backwards: the floor comes late in the list, and its outline must not cover the others.
void outlineEach(const Faces& polygons) {
  for (size_t i = polygons.size(); i > 0; --i) {
    glColor3fv(glm::value_ptr(ownColour(i - 1)));
    outline(polygons[i - 1].loops);
  }
}

Face flatFace(const Fragment& fragment) { return {flatLoops(fragment.shape), {0, 0, 1, 0}, {}}; }

// Steps 1 and 2 show the same polygons: first as the light sees them, then as the eye does.
Faces polygonsOf(Step step, const Solution& solution) {
  Faces polygons;
  if (step == Step::FromEye) {
    for (const Fragment& fragment : solution.image.visible) polygons.push_back(flatFace(fragment));
  } else if (step == Step::Split) {
    for (const Patch& patch : solution.patches) polygons.push_back(flatFace(patch.fragment));
  } else {
    for (const Detail& detail : solution.details) {
      if (step == Step::OnFaces || detail.light == 0) polygons.push_back(detail.face);
    }
  }
  return polygons;
}

// The light's view is square, and has room to spare.
void lookFromLight(const glm::dmat4& light) {
  constexpr double kZoom = 1.3;
  glm::dvec4 viewport;
  glGetDoublev(GL_VIEWPORT, glm::value_ptr(viewport));
  const double side = kZoom * std::min(0.75 * viewport[2], viewport[3]);
  glScaled(side / viewport[2], side / viewport[3], 1);
  glMultMatrixd(glm::value_ptr(light));
}

}  // namespace

Step next(Step step) { return step == Step::Split ? Step::None : Step(int(step) + 1); }

const char* name(Step step) {
  switch (step) {
    case Step::FromLight: return "1, from the light";
    case Step::OnFaces: return "2, detail polygons";
    case Step::FromEye: return "3, from the eye";
    case Step::Split: return "4, lit and shadowed";
    default: return "none";
  }
}

const char* sentence(Step step) {
  switch (step) {
    case Step::FromLight: return "Step 1 of 4: the fragments that the light sees, seen from there";
    case Step::OnFaces:
      return "Step 2 of 4: the lit fragments on their faces; the gaps are shadows";
    case Step::FromEye: return "Step 3 of 4: the fragments that the eye sees";
    case Step::Split: return "Step 4 of 4: each visible fragment is cut into lit and dark patches";
    default: return "The finished picture";
  }
}

void drawStep(Step step, const Solution& solution, const glm::dmat4& firstLight) {
  if (step == Step::None) return;
  const Faces polygons = polygonsOf(step, solution);
  const bool usesCamera = step == Step::OnFaces;
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glLineWidth(2 * timing::magnification());
  if (!usesCamera) beginFlat();
  if (step == Step::FromLight) lookFromLight(firstLight);
  if (!showsPicture(step)) tintEach(polygons);
  outlineEach(polygons);
  if (!usesCamera) endFlat();
  glPopAttrib();
}

}  // namespace inspect
