// Writes a PLY file again, plainly. Left to itself, Assimp hangs on one that ends within its
// header, and invents the rest of a short body.
#ifdef HAVE_ASSIMP

#include <algorithm>
#include <cstring>
#include <utility>

#include "load.h"
#include "load_text.h"

namespace {

struct Element {
  std::string name;
  std::size_t rows = 0;
  std::string types = {};  // each followed by a space
  std::string names = {};
  std::size_t properties = 0;
  std::size_t leastRowBytes = 0;  // as if its lists were empty
};

struct Header {
  std::string text;
  std::string format;
  std::vector<Element> elements;
};

bool startsWith(const std::string& text, const char* start) { return text.rfind(start, 0) == 0; }

std::size_t bytesOf(std::string_view type) {
  if (type == "double" || type == "float64") return 8;
  if (type == "short" || type == "ushort" || type == "int16" || type == "uint16") return 2;
  if (type == "char" || type == "uchar" || type == "int8" || type == "uint8") return 1;
  return 4;
}

void addProperty(const Lines& line, Element& element) {
  element.types += std::string(line.word(1)) + ' ';
  element.names += std::string(line.word(line.size() - 1)) + ' ';
  ++element.properties;
  element.leastRowBytes += bytesOf(line.word(line.size() > 3 ? 2 : 1));
}

Header readHeader(Lines& line) {
  if (!line.next() || lowerCase(line.word(0)) != "ply") refuse("the file is not PLY");
  Header header;
  PlainText text;
  text.add("ply\n");
  while (line.next() && line.word(0) != "end_header") {
    const std::string_view keyword = line.word(0);
    if (keyword == "format") {
      header.format = line.word(1);
    } else if (keyword == "element") {
      header.elements.push_back({std::string(line.word(1)), line.count(2)});
      if (line.word(1) == "face") checkTriangleCount(line.count(2));
    } else if (keyword == "property" && !header.elements.empty()) {
      addProperty(line, header.elements.back());
    } else if (line.size() < 3 || line.word(1) != "TextureFile") {
      continue;
    }
    text.addWords(line, 0);
  }
  if (line.size() == 0) refuse("the PLY header has no end");
  header.text = text.finish();
  if (header.text.find(" vertex_ind") == std::string::npos) refuse("the model has no faces");
  return header;
}

std::string plainTextBody(const Header& header, Lines& line) {
  PlainText text;
  for (const Element& element : header.elements) {
    const bool startsWithPoint =
        startsWith(element.names, "x y z ") &&
        (startsWith(element.types, "float") || startsWith(element.types, "double"));
    const bool startsWithList = startsWith(element.types, "list ");
    for (std::size_t row = 0; row < element.rows; ++row) {
      line.nextOrRefuse();
      const std::size_t words = element.properties + (startsWithList ? line.count(0) : 0);
      if (line.size() < words) line.refuseLine("it is cut short");
      if (startsWithPoint) text.addPoint(line.vector(0));
      text.addWords(line, startsWithPoint ? 3 : 0);
    }
  }
  return text.finish();
}

// As PlainText does for text.
void bringDoublesToOrigin(const Element& vertices, std::string& body) {
  if (!startsWith(vertices.names, "x y z ") || vertices.types.find("list") != std::string::npos ||
      bytesOf(vertices.types.substr(0, vertices.types.find(' '))) != sizeof(double)) {
    return;
  }
  std::vector<glm::dvec3> points(vertices.rows);
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::memcpy(&points[i], &body[i * vertices.leastRowBytes], sizeof points[i]);
  }
  const glm::dvec3 origin = originFor(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] -= origin;
    std::memcpy(&body[i * vertices.leastRowBytes], &points[i], sizeof points[i]);
  }
}

std::string plainBinaryBody(const Header& header, std::string body) {
  double leastBytes = 0;
  for (const Element& element : header.elements) {
    leastBytes += double(element.rows) * double(element.leastRowBytes);
  }
  if (double(body.size()) < leastBytes) refuse("the file is cut short");
  if (header.format == "binary_little_endian" && !header.elements.empty()) {
    bringDoublesToOrigin(header.elements.front(), body);
  }
  return body;
}

}  // namespace

std::string plainPly(std::string bytes) {
  if (bytes.rfind("\xEF\xBB\xBF", 0) == 0) bytes.erase(0, 3);  // toUtf8() would spoil binary data.
  const std::size_t binary = std::min(bytes.find("_little_endian"), bytes.find("_big_endian"));
  if (binary >= bytes.find("end_header")) bytes = toUtf8(std::move(bytes));
  Lines line(bytes);
  const Header header = readHeader(line);
  if (header.format == "ascii") return header.text + "end_header\n" + plainTextBody(header, line);
  // Assimp drops a line feed after the header's end, even if it is the first byte of the data.
  return header.text + "end_header\r\n" + plainBinaryBody(header, std::string(line.unread()));
}

#endif
