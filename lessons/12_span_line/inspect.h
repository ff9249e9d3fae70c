// Ways to look inside a frame: the lamp, and the spans and pairs that `v` marks.
#pragma once

#include <glm/glm.hpp>
#include <string>

#include "common/timing.h"
#include "span_line.h"

namespace inspect {

using span_line::Findings;
using span_line::Polygons;
using span_line::ShadowPairs;
using span_line::View;

enum class Marked { Nothing, OneLine, ManyLines };

// The marked scan line stops at this many heights.
constexpr int kLineStops = 40;

Marked next(Marked marked);
const char* name(Marked marked);
const char* sentence(Marked marked);
std::string legend(Marked marked);

void drawLamp(const glm::dvec3& position);

timing::Line countPairs(const Polygons& scene, const ShadowPairs& pairs, const glm::dvec3& light);

// Colours the spans of the marked lines by their cases, and adds the count of each to `figures`.
// A single line, at `stop`, is also tied to the casters of its polygons.
void drawMarks(Marked marked, int stop, const Polygons& scene, const ShadowPairs& pairs,
               const Findings& found, const View& view, timing::Lines& figures);

}  // namespace inspect
