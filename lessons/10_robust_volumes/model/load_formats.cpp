// Puts a file into a form that Assimp reads right, or refuses it. OBJ, OFF and text STL all become
// one plain kind of OBJ.
#ifdef HAVE_ASSIMP

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "load.h"
#include "load_text.h"

namespace fs = std::filesystem;

namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }

class PlainObj {
 public:
  PlainObj() {
    text_.add("mtllib " + std::string(kMaterialsFile) + "\no model\n");
    useMaterial({});
  }

  void addVertex(const glm::dvec3& position, const std::optional<glm::vec3>& colour = {}) {
    text_.add("v ");
    text_.addPoint(position, colour);
    text_.add("\n");
  }

  void addTexCoord(double s, double t) {
    text_.add("vt ");
    text_.addNumber(s);
    text_.addNumber(t);
    text_.add("\n");
  }

  // `corners` holds that many indices, each after a space.
  void addFace(std::size_t count, std::string_view corners) {
    if (count < 3) return;
    triangles_ += count - 2;
    checkTriangleCount(triangles_);
    text_.add("f");
    text_.add(corners);
    text_.add("\n");
  }

  void addFaceOfLastVertices(std::size_t count) {
    std::string corners;
    for (std::size_t back = count; back > 0; --back) corners += " -" + std::to_string(back);
    addFace(count, corners);
  }

  void addMaterials(const std::string& library) {
    for (Lines line(library); line.next();) {
      const std::string keyword = lowerCase(line.word(0));
      const std::string rest(line.from(1));
      if (keyword == "newmtl") {
        materialNames_.insert(rest);
        materials_ += "newmtl " + rest + '\n';
      }
      if (keyword == "kd") materials_ += "Kd " + rest + '\n';
      if (keyword == "map_kd") materials_ += "map_Kd " + rest + '\n';
    }
  }

  void useMaterial(const std::string& name) {
    text_.add("usemtl " + (materialNames_.count(name) ? name : "DefaultMaterial") + '\n');
  }

  Prepared finish() const {
    if (triangles_ == 0) refuse("the model has no faces");
    return {".obj", text_.finish(), materials_};
  }

 private:
  PlainText text_;
  std::string materials_ = "newmtl DefaultMaterial\n";
  std::set<std::string> materialNames_;
  std::size_t triangles_ = 0;
};

std::optional<glm::vec3> colourAt(const Lines& line, std::size_t first) {
  if (line.size() < first + 3) return {};
  return line.vector(first);
}

// A corner is "vertex/texture/normal". The model makes its own normals.
void addObjFace(const Lines& line, PlainObj& obj) {
  std::string corners;
  for (std::size_t i = 1; i < line.size(); ++i) {
    std::string_view corner = line.word(i);
    if (corner.find_first_not_of("0123456789/-+") != kNowhere) line.refuseWord(i, "an index");
    corner = corner.substr(0, corner.find('/', corner.find('/') + 1));
    corners += ' ';
    corners += corner.substr(0, corner.find_last_not_of('/') + 1);
  }
  obj.addFace(line.size() - 1, corners);
}

// The line may name one file with spaces in its name, or several.
void addObjLibraries(const Lines& line, const fs::path& file, PlainObj& obj) {
  std::string name;
  for (std::size_t i = 1; i < line.size(); ++i) {
    name += line.word(i);
    if (i + 1 < line.size() && !contains(lowerCase(name), ".mtl")) {
      name += ' ';
      continue;
    }
    obj.addMaterials(toUtf8(readNeighbour(file, std::exchange(name, {}))));
  }
}

Prepared fromObj(const std::string& text, const fs::path& file) {
  std::size_t faces = 0;  // A rough count refuses a huge file before its vertices are read.
  for (std::size_t at = 0; (at = text.find("\nf ", at)) != kNowhere; ++at) ++faces;
  checkTriangleCount(faces);

  PlainObj obj;
  for (Lines line(text); line.nextJoined();) {
    const std::string keyword = lowerCase(line.word(0));
    if (keyword == "v") {
      const double weight = line.size() == 5 ? line.number(4) : 1;
      obj.addVertex(line.vector(1) / weight, colourAt(line, 4));
    }
    if (keyword == "vt") obj.addTexCoord(line.number(1), line.size() > 2 ? line.number(2) : 0);
    if (keyword == "f") addObjFace(line, obj);
    if (keyword == "mtllib") addObjLibraries(line, file, obj);
    if (keyword == "usemtl") obj.useMaterial(std::string(line.from(1)));
    if (keyword == "surf") line.refuseLine("free-form surfaces are not supported: export polygons");
  }
  return obj.finish();
}

Prepared fromOff(std::string text) {
  Lines line(text);
  line.nextOrRefuse();
  const std::string first = lowerCase(line.word(0));
  const std::size_t keywordEnd = contains(first, "off") ? first.find("off") + 3 : 0;
  const std::string keyword = first.substr(0, keywordEnd);  // such as "cnoff"
  if (contains(keyword, "4")) refuse("OFF files of four dimensions are not supported");
  // The keyword is optional, and the counts may follow it with no space between.
  std::fill_n(&text[line.word(0).data() - text.data()], keywordEnd, ' ');
  line = Lines(text);
  line.nextOrRefuse();
  const std::size_t vertexCount = line.count(0);
  const std::size_t faceCount = line.count(1);
  checkTriangleCount(faceCount);

  std::vector<std::pair<glm::dvec3, std::optional<glm::vec3>>> vertices;
  while (vertices.size() < vertexCount) {
    line.nextOrRefuse();
    vertices.emplace_back(line.vector(0), colourAt(line, contains(keyword, "n") ? 6 : 3));
  }
  PlainObj obj;
  for (std::size_t face = 0; face < faceCount; ++face) {
    line.nextOrRefuse();
    const std::size_t corners = line.count(0);
    const std::optional<glm::vec3> faceColour = colourAt(line, corners + 1);
    for (std::size_t i = 1; i <= corners; ++i) {
      if (line.count(i) >= vertexCount) line.refuseLine("a vertex index is out of range");
      const auto& [position, colour] = vertices[line.count(i)];
      obj.addVertex(position, faceColour ? faceColour : colour);
    }
    obj.addFaceOfLastVertices(corners);
  }
  return obj.finish();
}

Prepared fromTextStl(const std::string& text) {
  PlainObj obj;
  std::size_t corners = 0;
  bool isInSolid = false;
  for (Lines line(text); line.next();) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string word = lowerCase(line.word(i));
      if (word == "vertex" && isInSolid) {
        obj.addVertex(line.vector(i + 1));
        ++corners;
      } else if (word == "facet" || word.rfind("endsolid", 0) == 0) {
        obj.addFaceOfLastVertices(std::exchange(corners, 0));
        isInSolid = word == "facet";
      }
    }
  }
  if (isInSolid) refuse("the file is cut short");
  return obj.finish();
}

// A binary file may start with "solid" too. But the top byte of its count is 0, which text lacks.
Prepared fromStl(std::string bytes) {
  constexpr std::size_t kHeaderBytes = 84;
  constexpr std::size_t kFaceBytes = 50;
  const bool isUtf16 = bytes.rfind("\xFF\xFE", 0) == 0 || bytes.rfind("\xFE\xFF", 0) == 0;
  if (bytes.size() < kHeaderBytes || isUtf16 || bytes[kHeaderBytes - 1] != 0) {
    return fromTextStl(toUtf8(std::move(bytes)));
  }
  std::uint32_t faces = 0;
  std::memcpy(&faces, &bytes[kHeaderBytes - sizeof faces], sizeof faces);
  if (bytes.size() < kHeaderBytes + kFaceBytes * faces) refuse("the file is cut short");
  checkTriangleCount(faces);
  bytes.resize(kHeaderBytes + kFaceBytes * faces);  // Assimp knows the binary form by its size.
  return {".stl", std::move(bytes)};
}

// Assimp does not look at which extensions a file needs, and would show the wrong shape.
void checkGltfExtensions(std::string_view json) {
  const auto refuseExtension = [](std::string_view name) {
    refuse("the glTF extension " + std::string(name) + " is not supported: export without it");
  };
  if (contains(json, "\"EXT_mesh_gpu_instancing\"")) refuseExtension("EXT_mesh_gpu_instancing");
  const std::size_t key = json.find("\"extensionsRequired\"");
  if (key == kNowhere) return;
  std::string list(json.substr(key, json.find(']', key) - key));
  std::replace_if(
      list.begin(), list.end(),
      [](char c) {
        return contains("\":[,\r\n", {&c, 1});
      },
      ' ');
  Lines names(list);
  names.next();
  for (std::size_t i = 1; i < names.size(); ++i) {
    const std::string_view name = names.word(i);
    const bool keepsShape = contains(name, "_material") || contains(name, "_texture_") ||
                            contains(name, "_lights_") || contains(name, "_techniq") ||
                            name == "KHR_binary_glTF" || name == "KHR_draco_mesh_compression";
    if (!keepsShape) refuseExtension(name);
  }
}

}  // namespace

Prepared prepare(const fs::path& file) {
  std::string bytes = readBytes(file);
  const std::string extension = file.extension().u8string();
  const std::string format = lowerCase(extension);
  if (format == ".obj") return fromObj(toUtf8(std::move(bytes)), file);
  if (format == ".off") return fromOff(toUtf8(std::move(bytes)));
  if (format == ".stl") return fromStl(std::move(bytes));
  if (format == ".ply") return {extension, plainPly(std::move(bytes))};
  if (format == ".gltf") bytes = toUtf8(std::move(bytes));
  if (format == ".gltf" || format == ".glb") checkGltfExtensions(bytes);
  return {extension, std::move(bytes)};
}

#endif
