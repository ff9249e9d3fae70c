// Puts a mesh's vertices where the file's nodes, joints and morph targets say.
#ifdef HAVE_ASSIMP

#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "../messages.h"
#include "assimp_steps.h"

namespace {

glm::dvec3 toGlm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

glm::dmat4 toGlm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }

// A scene is a tree of nodes. Each moves all that hangs below it, and many may show the same mesh.
glm::dmat4 toWorld(const aiNode* node) {
  glm::dmat4 matrix(1);
  for (; node != nullptr; node = node->mParent) matrix = toGlm(node->mTransformation) * matrix;
  return matrix;
}

void listNamed(const aiNode& node, const aiString& name, std::vector<const aiNode*>& nodes) {
  if (node.mName == name) nodes.push_back(&node);
  for (unsigned i = 0; i < node.mNumChildren; ++i) listNamed(*node.mChildren[i], name, nodes);
}

// A bone knows its joint only by a name, which a mesh or another figure's joint may have too. The
// likeliest shows no mesh, and moves the bone's vertices least.
const aiNode* findJoint(const aiNode& meshNode, const aiBone& bone) {
  std::vector<const aiNode*> named;
  for (const aiNode* above = &meshNode; above && named.empty(); above = above->mParent) {
    listNamed(*above, bone.mName, named);
    named.erase(std::remove(named.begin(), named.end(), &meshNode), named.end());
  }
  const auto doubt = [&](const aiNode* joint) {
    const glm::dmat4 pose = toWorld(joint) * toGlm(bone.mOffsetMatrix);
    return std::pair(joint->mNumMeshes, glm::distance(pose[3], toWorld(&meshNode)[3]));
  };
  const auto isLikelier = [&](const aiNode* a, const aiNode* b) { return doubt(a) < doubt(b); };
  return named.empty() ? nullptr : *std::min_element(named.begin(), named.end(), isLikelier);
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
    const aiNode* joint = findJoint(node, bone);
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
