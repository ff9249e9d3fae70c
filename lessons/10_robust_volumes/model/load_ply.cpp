// Writes a PLY file again, plainly. Left to itself, Assimp hangs on one that ends within its
// header, and invents the rest of a short body.
#ifdef HAVE_ASSIMP

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "load.h"
#include "load_text.h"

namespace {

struct Property {
  std::string name;
  std::string type;
  std::string lengthType = {};  // for a list
};

struct Element {
  std::size_t rows = 0;
  std::vector<Property> properties = {};
};

struct Header {
  std::string text;
  std::string format;
  std::vector<Element> elements;
};

std::size_t bytesOf(std::string_view type) {
  if (type == "double" || type == "float64") return 8;
  if (type == "short" || type == "ushort" || type == "int16" || type == "uint16") return 2;
  if (type == "char" || type == "uchar" || type == "int8" || type == "uint8") return 1;
  return 4;
}

Property readProperty(const Lines& line) {
  if (line.word(1) != "list") return {std::string(line.word(2)), std::string(line.word(1))};
  return {std::string(line.word(4)), std::string(line.word(3)), std::string(line.word(2))};
}

// Whole numbers are left as they are.
bool startsWithPoint(const Element& element) {
  const std::vector<Property>& all = element.properties;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (axis >= all.size() || all[axis].name != std::string(1, "xyz"[axis])) return false;
    if (all[axis].type != all[0].type || !all[axis].lengthType.empty()) return false;
  }
  return all[0].type == "double" || all[0].type.rfind("float", 0) == 0;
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
      header.elements.push_back({line.count(2)});
      if (line.word(1) == "face") checkTriangleCount(line.count(2));
    } else if (keyword == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(readProperty(line));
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
    const bool hasPoint = startsWithPoint(element);
    for (std::size_t row = 0; row < element.rows; ++row) {
      line.nextOrRefuse();
      std::size_t words = 0;
      for (const Property& property : element.properties) {
        words += property.lengthType.empty() ? 1 : 1 + line.count(words);
      }
      if (line.size() < words) line.refuseLine("it is cut short");
      if (hasPoint) text.addPoint(line.vector(0));
      text.addWords(line, hasPoint ? 3 : 0);
    }
  }
  return text.finish();
}

std::size_t endOfRow(const Element& element, const std::string& body, std::size_t at,
                     bool isBigEndian) {
  const auto skip = [&](std::size_t bytes) {
    if (bytes > body.size() - at) refuse("the file is cut short");
    at += bytes;
    return body.substr(at - bytes, std::min<std::size_t>(bytes, 4));
  };
  for (const Property& property : element.properties) {
    std::size_t length = 1;
    if (!property.lengthType.empty()) {
      std::string digits = skip(bytesOf(property.lengthType));
      if (!isBigEndian) std::reverse(digits.begin(), digits.end());
      length = 0;
      for (const std::uint8_t digit : digits) length = 256 * length + digit;
    }
    skip(length * bytesOf(property.type));
  }
  return at;
}

// Doubles are brought near the origin, as PlainText does for text.
std::string plainBinaryBody(const Header& header, std::string body) {
  const bool isBigEndian = header.format == "binary_big_endian";
  std::vector<std::size_t> offsets;
  std::size_t at = 0;
  for (const Element& element : header.elements) {
    if (element.properties.empty()) continue;
    const bool hasDoubles =
        !isBigEndian && startsWithPoint(element) && bytesOf(element.properties[0].type) == 8;
    for (std::size_t row = 0; row < element.rows; ++row) {
      if (hasDoubles) offsets.push_back(at);
      at = endOfRow(element, body, at, isBigEndian);
    }
  }
  std::vector<glm::dvec3> points(offsets.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::memcpy(&points[i], &body[offsets[i]], sizeof points[i]);
  }
  const glm::dvec3 origin = originFor(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] -= origin;
    std::memcpy(&body[offsets[i]], &points[i], sizeof points[i]);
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
