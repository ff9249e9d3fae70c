// The older ways: lesson 09's volume for each polygon (`b`), and counting on classic GL (`x`).
#pragma once

#include <cstddef>

#include "robust_volumes.h"

namespace textbook {

using robust_volumes::Draw;
using robust_volumes::Facings;
using robust_volumes::Mesh;
using robust_volumes::Surface;

// Beyond this, a volume for each polygon would take a software renderer half a second a frame.
constexpr std::size_t kMostTriangles = 10'000;

// Three sides for each triangle, by the way that it walks each edge.
struct Sides {
  Surface along;
  Surface against;  // wound clockwise
};

Sides extrudeEachPolygon(const Mesh& mesh, const Facings& facings, const glm::vec4& light);
void drawSides(const Sides& sides);

// countCrossings, with one set of stencil operations and no depth clamp. The scene and the volume
// must be drawn under a projection from withFarPlaneAtInfinity.
void countInTwoPasses(const Draw& drawClosedVolume);
glm::mat4 withFarPlaneAtInfinity(glm::mat4 perspective, float nearDistance);

}  // namespace textbook
