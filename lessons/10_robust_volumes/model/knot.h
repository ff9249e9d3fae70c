// The lesson's own model.
#pragma once

#include "model.h"

// A tube of many colours, tied in a torus knot, of about that many triangles. A damaged one has
// gaps, and faces that are wound the wrong way.
Model makeKnot(int triangles, bool damaged);
