// The steps from a file to a Shape. Each throws std::runtime_error with the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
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
std::string oneLine(const std::filesystem::path& file, const std::string& message);
void complain(const std::filesystem::path& file, const std::string& message);

// ---- load_files.cpp ----

std::string readBytes(const std::filesystem::path& file);

// Finds a file that the model names. If there is none, it returns where that should have been.
std::filesystem::path findNeighbour(const std::filesystem::path& model, std::string name);

// Reads such a file. If it cannot, it warns, and returns nothing.
std::string readNeighbour(const std::filesystem::path& model, const std::string& name);

// ---- load_shape.cpp ----

void checkTriangleCount(std::size_t count);

// Gathers a file's faces, into one part for each texture.
class ShapeMaker {
 public:
  static constexpr std::size_t kUntextured = 0;

  explicit ShapeMaker(std::filesystem::path file) : file_(std::move(file)) {}

  // An image with no bytes is read from the file of its name. If that fails, it is kUntextured.
  std::size_t partFor(ImageFile image);
  void addFace(std::vector<Corner>& polygon, std::size_t part = kUntextured);
  Shape finish(Up up = Up::PlusY) { return {std::move(parts_), up}; }

 private:
  std::filesystem::path file_;
  std::vector<Shape::Part> parts_ = std::vector<Shape::Part>(1);
  std::map<std::string, std::size_t> partsByImage_;
  std::size_t triangles_ = 0;
};

// ---- load_polygons.cpp ----

// The polygon has three corners or more, and may be concave. Its triangles keep its winding.
void triangulate(std::vector<Corner>& polygon, std::vector<Facet>& facets);

// ---- load_obj.cpp, load_off.cpp, load_ply.cpp, load_stl.cpp and load_assimp.cpp ----

Shape readObj(std::string bytes, const std::filesystem::path& file);
Shape readOff(std::string bytes, const std::filesystem::path& file);
Shape readPly(std::string bytes, const std::filesystem::path& file);
Shape readStl(std::string bytes, const std::filesystem::path& file);
Shape readWithAssimp(std::string bytes, const std::filesystem::path& file);

// ---- load_mtl.cpp ----

struct Material {
  glm::vec3 colour = kPlainColour;
  std::string texture;
  glm::vec2 texScale{1};
  glm::vec2 texOffset{0};
};
using Materials = std::map<std::string, Material>;

void addMaterials(const std::filesystem::path& model, std::string library, Materials& materials);

// ---- load_prepare.cpp ----

// What Assimp is given in place of the file's bytes.
std::string prepare(std::string bytes, const std::filesystem::path& file);

// ---- load_scene.cpp ----

Shape shapeOf(const aiScene& scene, const std::filesystem::path& file);

// ---- load_pose.cpp ----

// In the scene's space. Divide each by its w.
std::vector<glm::dvec4> placeVertices(const aiNode& node, const aiMesh& mesh);
