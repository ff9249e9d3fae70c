// Cuts a polygon into triangles, with GLU's tessellator if it is not convex.
#pragma once

#include "../shape.h"

// The polygon has three corners or more. Its triangles keep its winding.
void triangulate(std::vector<Corner>& polygon, std::vector<Facet>& facets);
