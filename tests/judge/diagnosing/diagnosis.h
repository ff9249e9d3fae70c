// Names the causes of a pose's errors, but only those whose tests explain them.
#pragma once

#include "tests/judge/diagnosing/causes.h"
#include "tests/judge/diagnosing/evidence.h"

// At most one for the misplaced pixels, and one for those of the wrong shade.
std::vector<Cause> diagnose(Evidence evidence, double maxError);
