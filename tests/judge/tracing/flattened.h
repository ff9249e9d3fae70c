// What a program's planar shadows are made of. All is empty if they are of another kind.
#pragma once

#include "tests/support/recording.h"

struct Flattened {
  Flattened(const Recording& withShadows, const Recording& without);

  std::vector<Recording::Batch> batches;  // those that a shadow matrix presses into a plane
  std::vector<glm::vec4> planes;          // each with its unit normal towards the eye
};
