// Reads Geomview's OFF: two counts, then a line for each vertex and for each face.
#include <algorithm>

#include "../messages.h"
#include "readers.h"
#include "shape_maker.h"
#include "text.h"

namespace {

// The keyword, such as "CNOFF", is optional, and the counts may follow it with no space between.
std::string takeKeyword(std::string& text) {
  Lines line(text);
  line.nextOrRefuse();
  const std::string first = lowerCase(line.word(0));
  const std::size_t length = contains(first, "off") ? first.find("off") + 3 : 0;
  std::fill_n(&text[line.word(0).data() - text.data()], length, ' ');
  return first.substr(0, length);
}

}  // namespace

Shape readOff(std::string bytes, const std::filesystem::path& file) {
  std::string text = toUtf8(std::move(bytes));
  const std::string keyword = takeKeyword(text);
  if (contains(keyword, "4")) refuse("OFF files of four dimensions are not supported");
  Lines line(text);
  line.nextOrRefuse();
  const std::size_t vertexCount = line.count(0);
  const std::size_t faceCount = line.count(1);
  checkTriangleCount(faceCount);

  const std::size_t firstOfColour = contains(keyword, "n") ? 6 : 3;  // "N" is for a normal.
  std::vector<Corner> vertices;
  while (vertices.size() < vertexCount) {
    line.nextOrRefuse();
    vertices.push_back({line.vector(0), line.colourOr(firstOfColour, kPlainColour)});
  }
  scaleColours(vertices);

  ShapeMaker maker(file);
  for (std::size_t face = 0; face < faceCount; ++face) {
    line.nextOrRefuse();
    const std::size_t corners = line.count(0);
    std::vector<Corner> polygon;
    for (std::size_t i = 1; i <= corners; ++i) {
      if (line.count(i) >= vertexCount) line.refuseLine("a vertex index is out of range");
      Corner& corner = polygon.emplace_back(vertices[line.count(i)]);
      corner.colour = line.colourOr(corners + 1, corner.colour);
    }
    scaleColours(polygon);
    maker.addFace(polygon);
  }
  return maker.finish();
}
