// The ground: a ring road in a valley, with a hill in the middle and hills all round.
#pragma once

#include <glm/glm.hpp>

#include "patches.h"

// A place is given as on a map of the road: so many degrees round it, and so far to its right,
// which is outwards.
glm::vec3 groundAt(float degrees, float offset);

// The way that the road runs there, level and of length 1.
glm::vec3 roadAhead(float degrees);

// From 0 in a field to 1 in a wood.
float woodiness(const glm::vec3& point);

void addGround(Patches& ground);
