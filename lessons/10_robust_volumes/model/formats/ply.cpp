// Makes a shape from a PLY file's tables of vertices and faces.
#include <algorithm>

#include "../messages.h"
#include "ply_rows.h"
#include "readers.h"
#include "shape_maker.h"

namespace {

using namespace ply;

double valueOr(const Row& row, Role role, double otherwise) {
  return row[role].empty() ? otherwise : row[role].front();
}

glm::vec3 colourOr(const Row& row, const glm::vec3& otherwise) {
  return {valueOr(row, Red, otherwise.r), valueOr(row, Green, otherwise.g),
          valueOr(row, Blue, otherwise.b)};
}

// Reads on to the end of the element of that name, and hands over each of its rows.
template <class Use>
void forEachRow(Reader reader, std::string_view name, const Use& use) {
  Row row;
  for (const Element& element : reader.elements()) {
    for (std::size_t i = 0; i < element.rows && !element.properties.empty(); ++i) {
      reader.readRow(element, row);
      if (element.name == name) use(row);
    }
    if (element.name == name) return;
  }
}

struct Vertices {
  std::vector<Corner> corners;
  bool haveTexCoords = false;
};

Vertices readVertices(const Reader& reader) {
  Vertices vertices;
  forEachRow(reader, "vertex", [&](const Row& row) {
    vertices.corners.push_back({{valueOr(row, X, 0), valueOr(row, Y, 0), valueOr(row, Z, 0)},
                                colourOr(row, kPlainColour),
                                {valueOr(row, S, 0), valueOr(row, T, 0)}});
    vertices.haveTexCoords = !row[S].empty();
  });
  scaleColours(vertices.corners);
  return vertices;
}

// A face may have its own colour, texture and texture coordinates, as MeshLab writes them.
void addFace(const Row& row, const Vertices& vertices, const std::vector<std::size_t>& parts,
             ShapeMaker& maker) {
  const std::vector<double>& texCoords = row[TexCoords];
  const bool hasOwnTexCoords = texCoords.size() == 2 * row[Indices].size();
  const double texture = valueOr(row, TexNumber, 0);
  std::size_t part = ShapeMaker::kUntextured;
  if ((hasOwnTexCoords || vertices.haveTexCoords) && texture >= 0 && texture < parts.size()) {
    part = parts[std::size_t(texture)];
  }

  std::vector<Corner> polygon(row[Indices].size());
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const double index = row[Indices][i];
    if (!(index >= 0 && index < vertices.corners.size())) refuse("a vertex index is out of range");
    Corner& corner = polygon[i];
    corner = vertices.corners[std::size_t(index)];
    if (hasOwnTexCoords) corner.texCoord = {texCoords[2 * i], texCoords[2 * i + 1]};
    if (corner.colour == kPlainColour) corner.colour = colourOr(row, kPlainColour);
    if (part != ShapeMaker::kUntextured) corner.colour = glm::vec3(1);
  }
  maker.addFace(polygon, part);
}

// Judged from the header, so that a huge cloud of points is refused at once.
void checkFaceCount(const Reader& reader) {
  std::size_t faces = 0;
  for (const Element& element : reader.elements()) {
    if (element.name == "face") faces = element.rows;
    if (element.name == "tristrips") refuse("triangle strips are not supported: export faces");
  }
  if (faces == 0) refuse("the model has no faces");
  checkTriangleCount(faces);
}

}  // namespace

Shape readPly(std::string bytes, const std::filesystem::path& file) {
  if (bytes.rfind("\xEF\xBB\xBF", 0) == 0) bytes.erase(0, 3);  // toUtf8() would spoil binary data.
  const std::size_t binary = std::min(bytes.find("_little_endian"), bytes.find("_big_endian"));
  if (binary >= bytes.find("end_header")) bytes = toUtf8(std::move(bytes));
  const Reader reader(bytes);
  checkFaceCount(reader);
  const Vertices vertices = readVertices(reader);
  ShapeMaker maker(file);
  std::vector<std::size_t> parts;
  for (const std::string& name : reader.textures()) parts.push_back(maker.partFor({name, {}}));
  forEachRow(reader, "face", [&](const Row& row) { addFace(row, vertices, parts, maker); });
  return maker.finish();
}
