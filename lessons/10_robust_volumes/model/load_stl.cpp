// Reads STL, a list of loose triangles, as text or binary.
#include <cstdint>
#include <cstring>

#include "load.h"
#include "load_text.h"

namespace {

constexpr std::size_t kHeaderBytes = 84;  // The last four are the count of faces.
constexpr std::size_t kFaceBytes = 50;    // a normal, three corners, and two bytes for a colour

template <class Value>
Value valueAt(const std::string& bytes, std::size_t offset) {
  Value value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

// Five bits to a channel. Magics, whose header says "COLOR=", reverses the channels and the flag.
glm::vec3 colourOf(std::uint16_t bits, bool isMagics) {
  const bool flag = (bits >> 15) != 0;
  if (bits == 0 || flag == isMagics) return kPlainColour;
  const glm::vec3 fields = glm::vec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.f;
  return isMagics ? fields : glm::vec3(fields.z, fields.y, fields.x);
}

void addBinaryFaces(const std::string& bytes, ShapeMaker& maker) {
  const std::size_t room = (bytes.size() - kHeaderBytes) / kFaceBytes;
  std::size_t faces = valueAt<std::uint32_t>(bytes, kHeaderBytes - 4);
  if (faces == 0) faces = room;  // A program that streams the file cannot go back to fill it in.
  if (faces > room) refuse("the file is cut short");
  checkTriangleCount(faces);
  const bool isMagics = contains(bytes.substr(0, kHeaderBytes), "COLOR=");
  std::vector<Corner> polygon(3);
  for (std::size_t face = 0; face < faces; ++face) {
    const std::size_t start = kHeaderBytes + face * kFaceBytes;
    const glm::vec3 colour = colourOf(valueAt<std::uint16_t>(bytes, start + 48), isMagics);
    for (std::size_t i = 0; i < 3; ++i) {
      polygon[i] = {valueAt<glm::vec3>(bytes, start + (i + 1) * sizeof(glm::vec3)), colour};
    }
    maker.addFace(polygon);
  }
}

void addTextFaces(const std::string& text, ShapeMaker& maker) {
  std::vector<Corner> polygon;
  bool isInSolid = false;
  for (Lines line(text); line.next();) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string word = lowerCase(line.word(i));
      if (word == "vertex" && isInSolid) {
        polygon.push_back({line.vector(i + 1)});
      } else if (word == "facet" || word.rfind("endsolid", 0) == 0) {
        maker.addFace(polygon);
        polygon.clear();
        isInSolid = word == "facet";
      }
    }
  }
  if (isInSolid) refuse("the file is cut short");
}

}  // namespace

// A binary file may start with "solid" too. But the top byte of its count is 0, which text lacks.
Shape readStl(std::string bytes, const std::filesystem::path& file) {
  ShapeMaker maker(file);
  if (bytes.size() >= kHeaderBytes && bytes[kHeaderBytes - 1] == 0 && !isUtf16(bytes)) {
    addBinaryFaces(bytes, maker);
  } else {
    addTextFaces(toUtf8(std::move(bytes)), maker);
  }
  return maker.finish();
}
