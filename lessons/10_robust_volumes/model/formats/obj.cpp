// Reads Wavefront OBJ. A face may come before what it names, so the text is read twice.
#include <charconv>
#include <utility>

#include "mtl.h"
#include "readers.h"
#include "shape_maker.h"
#include "text.h"

namespace fs = std::filesystem;

namespace {

// What faces refer to.
struct Tables {
  std::vector<Corner> vertices;
  std::vector<glm::vec2> texCoords;
  Materials materials;
};

// The line may name one file with spaces in its name, or several.
void addLibraries(const Lines& line, const fs::path& file, Materials& materials) {
  std::string name;
  for (std::size_t i = 1; i < line.size(); ++i) {
    name += line.word(i);
    if (i + 1 < line.size() && !contains(lowerCase(name), ".mtl")) {
      name += ' ';
      continue;
    }
    addMaterials(file, std::exchange(name, {}), materials);
  }
}

Tables readTables(const std::string& text, const fs::path& file) {
  Tables tables;
  for (Lines line(text); line.nextJoined();) {
    const std::string keyword = lowerCase(line.word(0));
    if (keyword == "v") {
      const double weight = line.size() == 5 ? line.number(4) : 1;
      tables.vertices.push_back({line.vector(1) / weight, line.colourOr(4, kPlainColour)});
    }
    if (keyword == "vt") {
      tables.texCoords.emplace_back(line.number(1), line.size() > 2 ? line.number(2) : 0);
    }
    if (keyword == "mtllib") addLibraries(line, file, tables.materials);
    if (keyword == "surf") line.refuseLine("free-form surfaces are not supported: export polygons");
  }
  scaleColours(tables.vertices);
  return tables;
}

// An index counts from 1, or back from the last that has been seen.
template <class Item>
const Item* lookUp(const std::vector<Item>& items, std::string_view digits, std::size_t seen) {
  if (digits.substr(0, 1) == "+") digits.remove_prefix(1);
  long long index = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), index);
  const std::size_t place = index < 0 ? seen + index : index - 1;
  return place < items.size() ? &items[place] : nullptr;
}

// What the lines above a face have set.
struct State {
  std::size_t vertices = 0;
  std::size_t texCoords = 0;
  Material material;
  std::size_t part = ShapeMaker::kUntextured;
};

// A corner is "vertex/texture/normal". The model makes its own normals.
void addFace(const Lines& line, const Tables& tables, const State& state, ShapeMaker& maker) {
  const Material& material = state.material;
  bool isTextured = state.part != ShapeMaker::kUntextured;
  std::vector<Corner> polygon(line.size() - 1);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const std::string_view word = line.word(i);
    if (word.find_first_not_of("0123456789/-+") != kNowhere) line.refuseWord(i, "an index");
    const Corner* vertex = lookUp(tables.vertices, word, state.vertices);
    if (vertex == nullptr) line.refuseLine("a vertex index is out of range");
    Corner& corner = polygon[i - 1];
    corner = *vertex;
    if (corner.colour == kPlainColour) corner.colour = material.colour;

    const std::string_view rest = contains(word, "/") ? word.substr(word.find('/') + 1) : "";
    const glm::vec2* texCoord = lookUp(tables.texCoords, rest, state.texCoords);
    isTextured = isTextured && texCoord != nullptr;
    if (isTextured) corner.texCoord = *texCoord * material.texScale + material.texOffset;
  }
  if (isTextured) {
    for (Corner& corner : polygon) corner.colour = glm::vec3(1);
  }
  maker.addFace(polygon, isTextured ? state.part : ShapeMaker::kUntextured);
}

}  // namespace

Shape readObj(std::string bytes, const fs::path& file) {
  const std::string text = toUtf8(std::move(bytes));
  std::size_t faces = 0;  // A rough count refuses a huge file before its vertices are read.
  for (std::size_t at = 0; (at = text.find("\nf ", at)) != kNowhere; ++at) ++faces;
  checkTriangleCount(faces);

  Tables tables = readTables(text, file);
  ShapeMaker maker(file);
  State state;
  for (Lines line(text); line.nextJoined();) {
    const std::string keyword = lowerCase(line.word(0));
    if (keyword == "v") ++state.vertices;
    if (keyword == "vt") ++state.texCoords;
    if (keyword == "f" && line.size() > 3) addFace(line, tables, state, maker);
    if (keyword == "usemtl") {
      state.material = tables.materials[std::string(line.from(1))];
      state.part = maker.partFor({state.material.texture, {}, state.material.colour});
    }
  }
  return maker.finish();
}
