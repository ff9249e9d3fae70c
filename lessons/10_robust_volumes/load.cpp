// Reads a model file through Assimp, if the lesson was built with it.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "load.h"

#ifdef HAVE_ASSIMP

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cctype>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace {

using Matrix = aiMatrix4x4t<double>;

[[noreturn]] void refuse(std::string cause) {
  const auto isControl = [](unsigned char letter) { return letter < ' '; };
  std::replace_if(cause.begin(), cause.end(), isControl, ' ');
  throw std::runtime_error(cause);
}

void checkTriangles(size_t count) {
  if (count <= kMaxTriangles) return;
  refuse("the model is over the limit of " + std::to_string(kMaxTriangles) + " triangles");
}

std::vector<char> readBytes(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) refuse(error.message());
  if (size == 0) refuse("the file is empty");
  if (size > kMaxFileMegabytes * 1'000'000) {
    refuse("the file is over the limit of " + std::to_string(kMaxFileMegabytes) + " MB");
  }
  std::vector<char> bytes(size);
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size())) {
    refuse("the file cannot be read");
  }
  return bytes;
}

size_t occurrences(std::string_view text, std::string_view word) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(word, at)) != text.npos; at += word.size()) ++count;
  return count;
}

// Assimp hangs on a PLY file that ends within its header, and invents the rest of a short body.
void checkPly(std::string_view text) {
  const size_t headerEnd = text.find("end_header");
  if (headerEnd == text.npos) refuse("the PLY header has no end");
  std::istringstream header(std::string(text.substr(0, headerEnd)));
  size_t rows = 0;
  bool isText = false;
  for (std::string line; std::getline(header, line);) {
    std::string keyword, name;
    size_t count = 0;
    std::istringstream(line) >> keyword >> name >> count;
    if (keyword == "format") isText = name == "ascii";
    if (keyword != "element") continue;
    if (name == "face") checkTriangles(count);
    rows += count;
  }
  const std::string_view body = text.substr(headerEnd, text.find_last_not_of("\r\n") - headerEnd);
  const size_t room = isText ? std::max(occurrences(body, "\n"), occurrences(body, "\r"))
                             : body.size() / 3;  // No vertex or face takes fewer bytes.
  if (room < rows) refuse("the file is cut short");
}

void checkStl(std::string_view text) {
  constexpr size_t kHeaderBytes = 84, kFaceBytes = 50;
  if (text.find("endsolid") != text.npos) return;
  std::uint32_t faces = 0;  // The binary form's header ends with this.
  if (text.size() >= kHeaderBytes) std::memcpy(&faces, &text[kHeaderBytes - 4], 4);
  if (text.size() < kHeaderBytes + kFaceBytes * faces) refuse("the file is cut short");
  checkTriangles(faces);
}

const aiScene* parse(Assimp::Importer& importer, const std::filesystem::path& file) {
  std::vector<char> bytes = readBytes(file);
  std::string format = file.extension().u8string();
  for (char& letter : format) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  if (format != ".obj" && format != ".stl" && format != ".ply" && format != ".off") {
    return importer.ReadFile(file.u8string(), 0);  // It may name other files beside it.
  }
  // People edit these formats as text, and Assimp would misread an editor's byte-order mark.
  Assimp::BaseImporter::ConvertToUTF8(bytes);
  // These checks are quick, where parsing a huge file would take gigabytes.
  const std::string_view text(bytes.data(), bytes.size());
  if (format == ".obj") checkTriangles(occurrences(text, "\nf"));
  if (format == ".ply") checkPly(text);
  if (format == ".stl") checkStl(text);
  return importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, format.c_str() + 1);
}

// Assimp's messages have a stand-in for the name of a file that was read from memory.
std::string causeOf(const Assimp::Importer& importer) {
  constexpr std::string_view kStandIn = AI_MEMORYIO_MAGIC_FILENAME;
  std::string cause = importer.GetErrorString();
  const size_t at = cause.find(kStandIn);
  return at == cause.npos ? cause : cause.replace(at, kStandIn.size(), "*");
}

// Assimp's own validation would also refuse what is harmless here, such as a face with one corner.
size_t countTriangles(const aiMesh& part) {
  size_t triangles = 0;
  for (unsigned i = 0; i < part.mNumFaces; ++i) {
    const aiFace& face = part.mFaces[i];
    if (face.mNumIndices == 0 || face.mIndices == nullptr) refuse("a face has no vertices");
    if (*std::max_element(face.mIndices, face.mIndices + face.mNumIndices) >= part.mNumVertices) {
      refuse("a face has a vertex index that is out of range");
    }
    triangles += std::max(face.mNumIndices, 2U) - 2;
  }
  return triangles;
}

// A scene is a tree of nodes. Each moves all that hangs below it, and many may show the same part.
template <class Visit>
void forEachPart(const aiNode& node, Matrix toWorld, const Visit& visit) {
  toWorld *= node.mTransformation;
  for (unsigned i = 0; i < node.mNumMeshes; ++i) visit(node.mMeshes[i], toWorld);
  for (unsigned i = 0; i < node.mNumChildren; ++i) {
    forEachPart(*node.mChildren[i], toWorld, visit);
  }
}

void addTriangles(const aiMesh& part, const Matrix& toWorld, std::vector<Facet>& soup) {
  const auto place = [&](unsigned index) {
    const aiVector3t<double> point = toWorld * aiVector3t<double>(part.mVertices[index]);
    if (!std::isfinite(point.x + point.y + point.z)) refuse("a coordinate is not a finite number");
    return Corner{{point.x, point.y, point.z}};
  };
  for (unsigned i = 0; i < part.mNumFaces; ++i) {
    const aiFace& face = part.mFaces[i];
    if (face.mNumIndices != 3) continue;  // Stray points and lines cast no shadow.
    soup.push_back({place(face.mIndices[0]), place(face.mIndices[1]), place(face.mIndices[2])});
  }
}

}  // namespace

Shape readShape(const std::filesystem::path& file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = parse(importer, file);
  if (scene == nullptr) refuse(causeOf(importer));

  std::vector<size_t> sizes(scene->mNumMeshes);
  std::transform(scene->mMeshes, scene->mMeshes + sizes.size(), sizes.begin(),
                 [](const aiMesh* part) { return countTriangles(*part); });
  size_t triangles = 0;
  forEachPart(*scene->mRootNode, {},
              [&](unsigned part, const Matrix&) { checkTriangles(triangles += sizes.at(part)); });
  if (importer.ApplyPostProcessing(aiProcess_Triangulate) == nullptr) refuse(causeOf(importer));

  Shape shape;
  std::vector<Facet>& soup = shape.parts.emplace_back().facets;
  soup.reserve(triangles);
  forEachPart(*scene->mRootNode, {}, [&](unsigned part, const Matrix& toWorld) {
    addTriangles(*scene->mMeshes[part], toWorld, soup);
  });
  return shape;
}

#else

Shape readShape(const std::filesystem::path&) {
  throw std::runtime_error("reading a model needs Assimp: install it (libassimp-dev) and rebuild");
}

#endif

Model loadModel(const std::filesystem::path& file) try {
  return makeModel(readShape(file));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", file.u8string().c_str(), error.what());
  std::exit(EXIT_FAILURE);
}
