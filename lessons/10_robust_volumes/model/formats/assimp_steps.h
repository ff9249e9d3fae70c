// The steps of readWithAssimp() that have files of their own.
#pragma once

#include <filesystem>

#include "../shape.h"

struct aiMesh;
struct aiNode;
struct aiScene;

// What Assimp is given in place of the file's bytes.
std::string prepare(std::string bytes, const std::filesystem::path& file);

Shape shapeOf(const aiScene& scene, const std::filesystem::path& file);

// In the scene's space. Divide each by its w.
std::vector<glm::dvec4> placeVertices(const aiNode& node, const aiMesh& mesh);
