// The speed-up behind `t`: the rays of one small tile of the window can meet few of the spheres.
#pragma once

#include <vector>

#include "picture.h"
#include "shadow_rays.h"

struct Candidates {
  Spheres seen;                  // for the eye's rays
  std::vector<Spheres> casters;  // for the shadow rays to each light
  bool isEmpty = false;          // The eye's rays meet nothing, not even the floor.
};

Candidates everySphere(const Scene& scene);

// Leaves out spheres that the tile's rays cannot meet, if shadow rays start `epsilon` off a
// surface.
Candidates findCandidates(const Scene& scene, const Camera& camera, const Tile& tile,
                          float epsilon);
