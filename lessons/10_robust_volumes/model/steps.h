// The steps of makeModel() that have files of their own.
#pragma once

#include "model.h"

// Fills the model's points and triangles, in linear time. It leaves the shape with one facet for
// each triangle, in the same order.
void weld(Shape& shape, Model& model);

// Fills the model's vertices and batches from that shape.
void buildSurface(Shape shape, Model& model);

// These take y to be up.
Box findSubject(const std::vector<glm::vec3>& points, const std::vector<Model::Indices>& triangles);
float findFloor(const std::vector<glm::vec3>& points, const std::vector<Model::Indices>& triangles,
                const Box& subject);
Box boxAround(const std::vector<glm::vec3>& points);

// The median along each axis. Unlike a box's centre, it ignores what lies far off.
glm::dvec3 medianOf(std::vector<glm::dvec3> points);

inline glm::u8vec4 packed(const glm::vec3& colour) {
  return {glm::clamp(colour, 0.f, 1.f) * 255.f + 0.5f, 255};
}
