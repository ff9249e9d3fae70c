// Hands polygons to GL, which can fill only convex ones, through the GLU tessellator.
#pragma once

#include <glm/glm.hpp>

#include "face.h"
#include "polygon.h"

namespace weiler_atherton {

// The shape in device coordinates, to be drawn between beginFlat() and endFlat().
Loops flatLoops(const Shape& shape);

// Sets both matrices to the identity, and restores them.
void beginFlat();
void endFlat();

// Fills loops that may be concave and have holes. Their triangles face along `normal`.
void fill(const Loops& loops, const glm::dvec3& normal = {0, 0, 1});

void outline(const Loops& loops);

}  // namespace weiler_atherton
