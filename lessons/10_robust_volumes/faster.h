// The shortcuts of `o`. Each gives the same picture as plain z-fail, for any opaque caster, and
// stands aside when it would not. All is in the caster's own space.
#pragma once

#include <vector>

#include "model/model.h"
#include "volume.h"

namespace faster {

using robust_volumes::Edge;
using robust_volumes::Facings;
using robust_volumes::Index;
using robust_volumes::Mesh;

struct Viewer {
  glm::vec3 eye;
  float reach;  // All of the near plane lies within this distance of the eye.
};

// A closed mesh that is seen and lit from outside needs only the triangles that face the light.
bool isClosed(const Mesh& mesh);
bool areOutside(const Box& bounds, const Viewer& viewer, const glm::vec4& light);
void dropBackHalf(Facings& facings);

// The two triangles of an edge: one walks along it, and the other against it.
struct Hinge {
  Index along;
  Index against;
};
using Hinges = std::vector<Hinge>;

// A hinge for each edge, or none at all if any edge lacks just those two triangles.
Hinges findHinges(const Mesh& mesh);
// findSilhouette's very answer, without the walk round each triangle if there are hinges.
std::vector<Edge> findSilhouette(const Mesh& mesh, const Hinges& hinges, const Facings& facings);

// Z-pass needs no caps. It is right if no shadow can touch the near plane.
bool shadowMayReach(const Box& bounds, const Viewer& viewer, const glm::vec4& light);
// For the start of countCrossings' Draw. Neither the eye nor the scene may be below `lowestY`.
void switchToZPass(float lowestY);

// The triangles that show any of the light: pass 3 can change no others.
Selection findLitTriangles(const Model& model, bool isCulled, const glm::vec3& eye,
                           const glm::vec4& light);

}  // namespace faster
