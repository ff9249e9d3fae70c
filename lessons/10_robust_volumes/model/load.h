// The steps from a file to a Shape. Each throws std::runtime_error with the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model.h"

struct aiMesh;
struct aiNode;
struct aiScene;

constexpr std::size_t kMaxFileMegabytes = 500;
constexpr std::size_t kMaxTriangles = 5'000'000;

// ---- load.cpp ----

Shape readShape(const std::filesystem::path& file);

[[noreturn]] inline void refuse(const std::string& cause) { throw std::runtime_error(cause); }
void checkTriangleCount(std::size_t count);
void complain(const std::filesystem::path& file, const std::string& message);

// ---- load_files.cpp ----

std::string readBytes(const std::filesystem::path& file);
std::string lowerCase(std::string_view text);

// Reads a file that the model names. If it cannot, it warns, and returns nothing.
std::string readNeighbour(const std::filesystem::path& model, const std::string& name);

// ---- load_formats.cpp ----

// What Assimp is given in place of the file.
struct Prepared {
  std::string extension;
  std::string bytes;
  std::string materials = {};  // for OBJ: the text of kMaterialsFile
};
constexpr char kMaterialsFile[] = "all of the model's.mtl";

Prepared prepare(const std::filesystem::path& file);

// ---- load_ply.cpp ----

std::string plainPly(std::string bytes);

// ---- load_scene.cpp ----

Shape shapeOf(const aiScene& scene, const std::filesystem::path& file);

// ---- load_pose.cpp ----

// In the scene's space. Divide each by its w.
std::vector<glm::dvec4> placeVertices(const aiNode& node, const aiMesh& mesh);

// ---- load_polygons.cpp ----

// The polygon may be concave. Its triangles keep its winding.
void triangulate(std::vector<Corner>& polygon, std::vector<Facet>& facets);
