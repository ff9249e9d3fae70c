#include "methods.h"

#include <GL/glew.h>

#include <algorithm>
#include <vector>

#include "faster_floor.h"
#include "faults.h"

namespace methods {
namespace {

float lowestY(const Caster& caster) { return std::min(0.f, caster.model.bounds.low.y); }

void stopAtFloor(const Caster& caster, const glm::vec4& light, Plan& plan) {
  faster::stopAtFloor(caster.mesh, light, lowestY(caster), plan.volume);
  faster::stopAtFloor(caster.mesh, light, lowestY(caster), plan.eachPolygon.along);
  faster::stopAtFloor(caster.mesh, light, lowestY(caster), plan.eachPolygon.against);
}

}  // namespace

bool isTooSlow(const Options& options, const Caster& caster) {
  return options.method == Method::EachPolygon &&
         caster.mesh.triangles.size() > textbook::kMostTriangles;
}

bool takesShortcuts(const Options& options) {
  return options.shortcuts && options.method != Method::Tutorial;
}

bool usesExtensions(const Options& options) {
  return options.extensions && GLEW_VERSION_2_0 && GLEW_ARB_depth_clamp;
}

Plan makePlan(const Options& options, const Caster& caster, const faster::Viewer& viewer,
              const glm::vec4& light) {
  const Mesh& mesh = caster.mesh;
  const Box& bounds = caster.model.bounds;
  Facings facings = findFacings(mesh, light);
  const bool wantsSpeed = options.shortcuts || options.method == Method::Tutorial;
  if (wantsSpeed && caster.isClosed && faster::areOutside(bounds, viewer, light)) {
    faster::dropBackHalf(facings);
  }

  Plan plan;
  if (options.method == Method::EachPolygon && !isTooSlow(options, caster)) {
    plan.eachPolygon = textbook::extrudeEachPolygon(mesh, facings, light);
  } else {
    std::vector<Edge> silhouette = wantsSpeed ? faster::findSilhouette(mesh, caster.hinges, facings)
                                              : findSilhouette(mesh, facings);
    if (!caster.isClosed) faults::spoilSilhouette(silhouette);
    plan.volume.sides = extrude(mesh, silhouette, light);
  }
  plan.zPass = takesShortcuts(options) && !faster::shadowMayReach(bounds, viewer, light);
  if (!plan.zPass && faults::keepsCaps()) addCaps(mesh, facings, light, plan.volume);
  if (takesShortcuts(options) && !plan.zPass) stopAtFloor(caster, light, plan);
  return plan;
}

void count(const Options& options, const Caster& caster, const Plan& plan) {
  const Draw volume = [&] {
    if (plan.zPass) faster::switchToZPass(lowestY(caster));
    faults::spoilState();
    textbook::drawSides(plan.eachPolygon);
    drawVolume(plan.volume);
  };
  if (usesExtensions(options)) {
    countCrossings(volume);
  } else {
    textbook::countInTwoPasses(volume);
  }
}

}  // namespace methods
