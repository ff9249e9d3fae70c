// Turns Assimp's scene into a Shape: each part in its place, and in its colours.
#ifdef HAVE_ASSIMP

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <optional>

#include "../messages.h"
#include "assimp_steps.h"
#include "shape_maker.h"
#include "text.h"

namespace {

using Copy = std::pair<const aiNode*, const aiMesh*>;

void listCopies(const aiScene& scene, const aiNode& node, std::vector<Copy>& copies) {
  for (unsigned i = 0; i < node.mNumMeshes; ++i) {
    if (node.mMeshes[i] >= scene.mNumMeshes) refuse("a node names a mesh that does not exist");
    copies.emplace_back(&node, scene.mMeshes[node.mMeshes[i]]);
  }
  for (unsigned i = 0; i < node.mNumChildren; ++i) listCopies(scene, *node.mChildren[i], copies);
}

bool cameFrom(const aiScene& scene, const char* importer) {
  aiString name;
  return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, name) &&
         contains(lowerCase(name.C_Str()), importer);
}

// Assimp itself turns Collada, 3DS, DXF and IFC files, so that y is up.
Up upAxisOf(const aiScene& scene) {
  for (const char* format : {"3mf", "additive manufacturing", "blender"}) {
    if (cameFrom(scene, format)) return Up::PlusZ;
  }
  int axis = 1;  // FBX declares it in each file.
  int sign = 1;
  if (scene.mMetaData != nullptr) {
    scene.mMetaData->Get("UpAxis", axis);
    scene.mMetaData->Get("UpAxisSign", sign);
  }
  if (axis == 0) return sign < 0 ? Up::MinusX : Up::PlusX;
  if (axis == 2) return sign < 0 ? Up::MinusZ : Up::PlusZ;
  return sign < 0 ? Up::MinusY : Up::PlusY;
}

struct Look {
  std::optional<glm::vec3> diffuse;
  bool isGltf = false;  // Its colours are linear, and they multiply.
  std::size_t part = ShapeMaker::kUntextured;
  unsigned texCoordSet = 0;
  aiUVTransform texTransform;
};

// Where a file has no material, Assimp adds one: with its own name for it, or else white and last.
std::optional<glm::vec3> diffuseOf(const aiScene& scene, unsigned index) {
  const aiMaterial& material = *scene.mMaterials[index];
  aiString name;
  material.Get(AI_MATKEY_NAME, name);
  aiColor3D colour;
  if (material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) != AI_SUCCESS) return {};
  if (name == aiString(AI_DEFAULT_MATERIAL_NAME)) return {};
  if (name.length == 0 && colour == aiColor3D(1) && index + 1 == scene.mNumMaterials) return {};
  return glm::vec3(colour.r, colour.g, colour.b);
}

// A vertex's colour or a texture takes the place of the diffuse colour, except in glTF.
glm::vec3 colourOf(const Look& look, const aiColor4D* ofVertex, bool isTextured) {
  std::optional<glm::vec3> own;
  if (isTextured) own = glm::vec3(1);
  if (ofVertex != nullptr && ofVertex->r >= 0 && (look.isGltf || !isTextured)) {
    own = glm::vec3(ofVertex->r, ofVertex->g, ofVertex->b);
  }
  if (!own && !look.diffuse) return kPlainColour;
  if (!look.isGltf) return own ? *own : *look.diffuse;
  return glm::convertLinearToSRGB(own.value_or(glm::vec3(1)) * look.diffuse.value_or(glm::vec3(1)));
}

Look lookOf(const aiScene& scene, unsigned index, ShapeMaker& maker) {
  Look look;
  if (index >= scene.mNumMaterials) return look;
  look.diffuse = diffuseOf(scene, index);
  look.isGltf = cameFrom(scene, "gltf");
  const aiMaterial& material = *scene.mMaterials[index];
  aiString name;
  if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &look.texCoordSet) !=
      AI_SUCCESS) {
    return look;
  }
  ImageFile image{name.C_Str(), {}, colourOf(look, nullptr, false)};
  if (const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str())) {
    image.name = "the embedded texture " + image.name;
    image.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
  }
  look.part = maker.partFor(std::move(image));
  material.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), look.texTransform);
  return look;
}

void addMesh(const aiNode& node, const aiMesh& mesh, const Look& look, ShapeMaker& maker) {
  const bool isTextured =
      look.part != ShapeMaker::kUntextured && mesh.HasTextureCoords(look.texCoordSet);
  const std::vector<glm::dvec4> points = placeVertices(node, mesh);
  const auto cornerAt = [&](unsigned i) {
    if (i >= points.size()) refuse("a vertex index is out of range");
    Corner corner{glm::dvec3(points[i]) / points[i].w};
    corner.colour = colourOf(look, mesh.mColors[0] ? &mesh.mColors[0][i] : nullptr, isTextured);
    if (isTextured) {
      const aiVector3D& at = mesh.mTextureCoords[look.texCoordSet][i];
      const aiUVTransform& move = look.texTransform;
      corner.texCoord = {at.x * move.mScaling.x + move.mTranslation.x,
                         at.y * move.mScaling.y + move.mTranslation.y};
    }
    return corner;
  };

  std::vector<Corner> polygon;
  for (unsigned f = 0; f < mesh.mNumFaces; ++f) {
    const aiFace& face = mesh.mFaces[f];
    if (face.mIndices == nullptr) refuse("a face has no vertices");
    polygon.resize(face.mNumIndices);
    std::transform(face.mIndices, face.mIndices + face.mNumIndices, polygon.begin(), cornerAt);
    maker.addFace(polygon, isTextured ? look.part : ShapeMaker::kUntextured);
  }
}

}  // namespace

Shape shapeOf(const aiScene& scene, const std::filesystem::path& file) {
  std::vector<Copy> copies;
  if (scene.mRootNode != nullptr) listCopies(scene, *scene.mRootNode, copies);
  std::size_t triangles = 0;  // A small file may show one mesh a great many times.
  for (const auto& [node, mesh] : copies) {
    for (unsigned i = 0; i < mesh->mNumFaces; ++i) {
      triangles += std::max(mesh->mFaces[i].mNumIndices, 2U) - 2;
    }
    checkTriangleCount(triangles);
  }
  ShapeMaker maker(file);
  std::map<unsigned, Look> looks;
  for (const auto& [node, mesh] : copies) {
    const auto [entry, isNew] = looks.try_emplace(mesh->mMaterialIndex);
    if (isNew) entry->second = lookOf(scene, mesh->mMaterialIndex, maker);
    addMesh(*node, *mesh, entry->second, maker);
  }
  return maker.finish(upAxisOf(scene));
}

#endif
