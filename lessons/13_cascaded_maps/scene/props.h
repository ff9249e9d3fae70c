// The things that stand in the landscape, as triangles. Each rises from a `foot` on the ground.
#pragma once

#include <glm/glm.hpp>

#include "noise.h"
#include "patches.h"

// A square beam. At its end it is `taper` times as wide.
void addBeam(Patches& solids, const glm::vec3& start, const glm::vec3& end, float width,
             const glm::vec3& colour, float taper = 1);

struct Tree {
  glm::vec3 foot;
  float trunkHeight;
  glm::vec2 crown;  // half its width, and half its height
  glm::vec3 colour;
  int sprays;  // squares of the leaves' texture
};
void addTree(Patches& solids, Patches& leaves, const Tree& tree, Dice& dice);

struct House {
  glm::vec3 foot;
  glm::vec3 ridge;  // the way that the roof runs
  glm::vec3 size;   // along the ridge, up to the eaves, and across
  glm::vec3 colour;
};
void addHouse(Patches& solids, const House& house);

// A tower with a pointed roof.
void addTower(Patches& solids, const glm::vec3& foot, float radius, float height, int sides);

void addHayBale(Patches& solids, const glm::vec3& foot, float heading);

// A windmill's sails, round the z axis.
void addSails(Patches& solids);
