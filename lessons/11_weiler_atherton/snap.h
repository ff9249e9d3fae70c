// Prepares a set of polygons for clipping. Their crossings are rounded here, once and for all.
#pragma once

#include <cstdint>
#include <vector>

#include "polygon.h"

namespace weiler_atherton {

// Makes every crossing and touching point a corner of all edges through it, and untangles each
// polygon. No edge moves by as much as one grid unit. Any contours will do as input.
void snap(std::vector<Shape>& polygons);

// Closes hairline gaps: a corner within `reach` of an earlier corner moves onto it, and an edge
// within `reach` of a corner bends to meet it. Call snap() afterwards.
void weld(std::vector<Shape>& polygons, std::int64_t reach);

}  // namespace weiler_atherton
