#include "methods.h"

#include <GL/glew.h>

#include <algorithm>
#include <vector>

#include "faster.h"
#include "faults.h"

namespace methods {
namespace {

using robust_volumes::Draw;
using robust_volumes::Edge;
using robust_volumes::Facings;

float lowestY(const Caster& caster) { return std::min(0.f, caster.model.bounds.low.y); }

std::vector<Edge> silhouetteOf(const Plan& plan, const Caster& caster, const Facings& facings) {
  std::vector<Edge> silhouette = plan.hinges
                                     ? faster::findSilhouette(caster.mesh, caster.hinges, facings)
                                     : robust_volumes::findSilhouette(caster.mesh, facings);
  if (!caster.isClosed) faults::spoilSilhouette(silhouette);
  return silhouette;
}

}  // namespace

bool isTooSlow(const Options& options, const Caster& caster) {
  return options.method == Method::EachPolygon &&
         caster.mesh.triangles.size() > textbook::kMostTriangles;
}

bool usesExtensions(const Options& options) {
  return options.extensions && GLEW_VERSION_2_0 && GLEW_ARB_depth_clamp;
}

Plan makePlan(const Options& options, const Caster& caster, const Frame& frame) {
  const Box& bounds = caster.model.bounds;
  const bool halfIsEnough =
      caster.isClosed && faster::areOutside(bounds, frame.localViewer, frame.localLight);
  const bool eyeIsClear = !faster::shadowMayReach(bounds, frame.localViewer, frame.localLight);
  const bool tutorial = options.method == Method::Tutorial;
  const bool shortcuts = options.shortcuts && !tutorial;

  Plan plan;
  plan.eachPolygon = options.method == Method::EachPolygon && !isTooSlow(options, caster);
  plan.halfOfMesh = (shortcuts || tutorial) && halfIsEnough;
  plan.hinges = shortcuts || tutorial;
  plan.zPass = shortcuts && eyeIsClear;
  plan.stopAtFloor = shortcuts && !eyeIsClear && !plan.eachPolygon;
  plan.repaintOnlyLit = shortcuts;
  plan.extensions = usesExtensions(options);
  return plan;
}

Faces buildFaces(const Plan& plan, const Caster& caster, const glm::vec4& light) {
  const robust_volumes::Mesh& mesh = caster.mesh;
  const glm::vec4 floor(0, 1, 0, -lowestY(caster));
  Facings facings = robust_volumes::findFacings(mesh, light);
  if (plan.halfOfMesh) faster::dropBackHalf(facings);

  Faces faces;
  robust_volumes::Volume& volume = faces.volume;
  if (plan.eachPolygon) {
    faces.eachPolygon = textbook::extrudeEachPolygon(mesh, facings, light);
  } else {
    volume.sides = robust_volumes::extrude(mesh, silhouetteOf(plan, caster, facings), light);
  }
  if (!plan.zPass && faults::keepsCaps()) robust_volumes::addCaps(mesh, facings, light, volume);
  if (plan.stopAtFloor) robust_volumes::stopAtFloor(mesh, light, floor, volume);
  return faces;
}

void count(const Plan& plan, const Caster& caster, const Faces& faces) {
  const Draw drawFaces = [&] {
    if (plan.zPass) faster::switchToZPass(lowestY(caster));
    faults::spoilState();
    textbook::drawSides(faces.eachPolygon);
    robust_volumes::drawVolume(faces.volume);
  };
  if (plan.extensions) {
    robust_volumes::countCrossings(drawFaces);
  } else {
    textbook::countInTwoPasses(drawFaces);
  }
}

}  // namespace methods
