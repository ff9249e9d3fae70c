// Hands geometry to GL: the floor, the volume's triangles, and the unlit markers.
#pragma once

#include "volume.h"

// A display list that draws the floor at y = 0, as a grid with that many cells a side.
unsigned compileFloor(unsigned image, int cells);

// Two ways to draw the same triangles: with one call, or with a call for each vertex.
using Submit = void(const std::vector<glm::vec4>& points, const std::vector<Triangle>& triangles);
Submit drawAsArrays, drawImmediately;

// The extruded edges as lines, and the sides as tinted glass.
void drawOutline(const Volume& volume);

void drawLamp(const glm::vec3& position);
