// Reads the diffuse colours and textures of an OBJ file's materials.
#pragma once

#include <filesystem>
#include <map>

#include "../shape.h"

struct Material {
  glm::vec3 colour = kPlainColour;
  std::string texture;
  glm::vec2 texScale{1};
  glm::vec2 texOffset{0};
};
using Materials = std::map<std::string, Material>;

void addMaterials(const std::filesystem::path& model, std::string library, Materials& materials);
