// Puts a mesh's vertices where the file's nodes, joints and morph targets say.
#ifdef HAVE_ASSIMP

#include <assimp/scene.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "load.h"

namespace {

glm::dvec3 toGlm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

glm::dmat4 toGlm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

// A scene is a tree of nodes. Each moves all that hangs below it, and many may show the same mesh.
glm::dmat4 toWorld(const aiNode* node) {
  glm::dmat4 matrix(1);
  for (; node != nullptr; node = node->mParent) matrix = toGlm(node->mTransformation) * matrix;
  return matrix;
}

// Two figures may use the same names for their joints, so the search widens from the mesh's node.
const aiNode* findJoint(const aiNode* node, const aiString& name) {
  for (; node != nullptr; node = node->mParent) {
    if (const aiNode* joint = node->FindNode(name)) return joint;
  }
  return nullptr;
}

glm::dvec4 morphed(const aiMesh& mesh, unsigned vertex) {
  const glm::dvec3 base = toGlm(mesh.mVertices[vertex]);
  glm::dvec3 point = base;
  for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
    const aiAnimMesh& target = *mesh.mAnimMeshes[i];
    if (!target.HasPositions() || vertex >= target.mNumVertices) continue;
    point += double(target.mWeight) * (toGlm(target.mVertices[vertex]) - base);
  }
  return {point, 1};
}

}  // namespace

// A skinned vertex follows its joints, and any other follows its node. Each w sums the weights.
std::vector<glm::dvec4> placeVertices(const aiNode& node, const aiMesh& mesh) {
  std::vector<glm::dvec4> points(mesh.mNumVertices, glm::dvec4(0));
  for (unsigned b = 0; b < mesh.mNumBones; ++b) {
    const aiBone& bone = *mesh.mBones[b];
    const aiNode* joint = findJoint(&node, bone.mName);
    if (joint == nullptr) continue;
    const glm::dmat4 pose = toWorld(joint) * toGlm(bone.mOffsetMatrix);
    for (unsigned i = 0; i < bone.mNumWeights; ++i) {
      const aiVertexWeight& pull = bone.mWeights[i];
      if (pull.mVertexId >= points.size()) refuse("a joint's vertex index is out of range");
      points[pull.mVertexId] += double(pull.mWeight) * (pose * morphed(mesh, pull.mVertexId));
    }
  }
  const glm::dmat4 placement = toWorld(&node);
  for (unsigned i = 0; i < points.size(); ++i) {
    if (!std::isnormal(points[i].w)) points[i] = placement * morphed(mesh, i);
  }
  return points;
}

#endif
