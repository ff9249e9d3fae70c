// Reasons to think that a pose that fails is not the program's fault, but past what rays model.
#pragma once

#include <optional>
#include <string>

#include "tests/judge/diagnosing/evidence.h"

// What the switch does instead of switching shadows, as in "moves the light". `drawsMore` is
// whether it makes the program draw more polygons.
std::optional<std::string> doubtTheSwitch(const Exam& exam, bool drawsMore);

// What the program does that one hard shadow from one light cannot be compared with.
std::optional<std::string> doubtTheModel(const Evidence& evidence);
