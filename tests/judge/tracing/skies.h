// Finds the boxes and domes that are only a backdrop to the scene.
#pragma once

#include <set>

#include "tests/judge/tracing/expectation.h"

using Skies = std::set<int>;  // of objects

// A sky arches over the eye, and the program puts no shadow on it.
Skies findSkies(const Scene& scene, const Frames& frames, const Grid<Expectation>& grid);

// An unlit sky stands for what is far away, so the ground need not shade it. Where a caster is
// close to it, it is a room after all.
void excuseSkies(const Scene& scene, const Skies& skies, Grid<Expectation>& grid);
