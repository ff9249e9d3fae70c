// A model to cast shadows with, read from a file or made from triangles. It knows nothing of
// shadows, and you can skip this folder: ../models.md says what its files do.
#pragma once

#include <cstdint>
#include <filesystem>

#include "shape.h"

struct Box {
  glm::vec3 low{};
  glm::vec3 high{};

  glm::vec3 centre() const { return (low + high) / 2.f; }
  float radius() const { return glm::distance(low, high) / 2; }
};

struct Model {
  using Indices = std::array<std::uint32_t, 3>;

  // Exactly what drawModel() draws. Points that lay a hair apart are one, no triangle names a
  // point twice, and each triangle is wound as it was given.
  std::vector<glm::vec3> points;
  std::vector<Indices> triangles;

  // What a camera should frame: the bulk, without stray triangles or a wide ground. Its radius is
  // 1, its centre is on the y axis, and it stands on the floor y = 0, or on a ground of its own.
  Box subject;
  Box bounds;  // Everything. It may be far larger, and reach below the floor.

  Up up = Up::PlusY;
  Up firstUp = Up::PlusY;  // the one that the file declares

  // The rest is for the functions below.
  struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 texCoord;
    glm::u8vec4 colour;
    std::uint32_t point;
    bool isPlain;  // It came with no colour.
  };
  struct Batch {
    std::vector<Indices> triangles;  // of vertices
    ImageFile image;
    unsigned texture = 0;
  };
  std::vector<glm::vec3> givenPoints;  // along the shape's own axes
  std::vector<Vertex> vertices;
  std::vector<Batch> batches;
};

// Needs no window. Throws std::runtime_error if no triangle has an area.
Model makeModel(Shape shape);
Model makeModel(std::vector<Facet> facets);

// Needs no window. A file that cannot be used ends the program, with one line that says why.
Model loadModel(const std::filesystem::path& file);

Up nextUp(Up up);           // goes round all six
const char* nameOf(Up up);  // "y", "z", "x", "-y"...

// Stands the model on the floor another way up. That moves its points, and keeps its triangles.
void setUpAxis(Model& model, Up up);

// Call it once for a loaded model, when the window exists.
void uploadTextures(Model& model);

// Some of each batch's triangles.
using Selection = std::vector<std::vector<Model::Indices>>;

// Draws in the model's own colours, with its textures on the active unit, under the caller's
// GL_LIGHTING and matrices. Both sides of a face are lit, unless the caller has culling on, which
// suits a closed shape that was wound counter-clockwise. Leaves GL's state as it found it.
void drawModel(const Model& model, const Selection* only = nullptr);
