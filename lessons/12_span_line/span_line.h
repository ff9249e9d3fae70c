// Span-line shadows, after Appel (1968) and Bouknight and Kelley (1970): casters are projected onto
// each receiver's plane, and its visible spans are split where their shadows start and end.
//
// The scene is the faces of closed solids, and the light is a point in world space. This file calls
// no GL: paint.h puts what it finds on the screen.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "edges.h"
#include "pairs.h"
#include "polygon.h"
#include "scan_line.h"

namespace span_line {

// For each polygon, the spans that show it, and the parts of those that lie in a cast shadow.
struct Findings {
  std::vector<Spans> visible;
  std::vector<Spans> shadowed;
};

// Steps 2 to 4. Step 1 is findShadowPairs(), whose answer holds until the scene or the light moves.
Findings findSpans(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light,
                   const View& view);

// ---- The parts of steps 3 and 4 ----

// A plane parallel to the receiver's that faces it, just below the light.
glm::dvec4 ceilingOver(const glm::dvec4& plane, const glm::dvec3& light);

// Slides each corner along the light's ray, into the plane.
void flatten(Outline& outline, const glm::dvec4& plane, const glm::dvec3& light);

// For each scan line, the intervals in which it cuts one receiver's shadows.
using Cuts = std::vector<Spans>;

// Cuts a shadow's edges by the lines from the receiver's first span to its last. It must have one.
void addCuts(const Edges& shadow, const Spans& receiver, const View& view, Cuts& cuts);

enum class Cover { None, Whole, Part };

// How much of `span` lies in `cut`, which is on the same scan line.
Cover coverOf(const Span& span, const Span& cut);

// The parts of a receiver's spans that lie in any cut, in the same order. It empties `cuts`.
Spans splitSpans(const Spans& receiver, Cuts& cuts);

}  // namespace span_line
