// Reads STL, a list of loose triangles, as text or binary.
#include <cmath>
#include <cstdint>
#include <cstring>

#include "../messages.h"
#include "readers.h"
#include "shape_maker.h"
#include "text.h"

namespace {

constexpr std::size_t kHeaderBytes = 84;  // The last four are the count of faces.
constexpr std::size_t kFaceBytes = 50;    // a normal, three corners, and two bytes for a colour

template <class Value>
Value valueAt(const std::string& bytes, std::size_t offset) {
  Value value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

// Five bits to a channel, and a flag that says whether they count. Magics, whose header says
// "COLOR=", reverses the channels and the flag. MeshLab says so too, but keeps the usual flag.
glm::vec3 colourOf(std::uint16_t bits, bool isRedFirst, bool isFlagReversed) {
  const bool flag = (bits >> 15) != 0;
  if (bits == 0 || flag == isFlagReversed) return kPlainColour;
  const glm::vec3 fields = glm::vec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.f;
  return isRedFirst ? fields : glm::vec3(fields.z, fields.y, fields.x);
}

// The header's count may be too low, and what follows the counted faces may be more faces, or
// padding. A face starts with a normal, whose length is 1 or 0.
std::size_t countFaces(const std::string& bytes, const std::filesystem::path& file) {
  const std::size_t room = (bytes.size() - kHeaderBytes) / kFaceBytes;
  std::size_t faces = valueAt<std::uint32_t>(bytes, kHeaderBytes - 4);
  if (faces == 0) return room;  // A program that streams the file cannot go back to fill it in.
  if (faces > room) refuse("the file is cut short");
  for (; faces < room; ++faces) {
    const float length = glm::length(valueAt<glm::vec3>(bytes, kHeaderBytes + faces * kFaceBytes));
    const bool isNormal = length == 0 || std::abs(length - 1) < 0.01f;
    if (!isNormal) break;
  }
  if (faces < room) complain(file, "ignoring the bytes after face " + std::to_string(faces));
  return faces;
}

void addBinaryFaces(const std::string& bytes, std::size_t faces, ShapeMaker& maker) {
  checkTriangleCount(faces);
  const bool isRedFirst = contains(bytes.substr(0, kHeaderBytes), "COLOR=");
  const bool isMeshLab = bytes.rfind("COLOR=\x7F\x7F\x7F MATERIAL=", 0) == 0;
  std::vector<Corner> polygon(3);
  for (std::size_t face = 0; face < faces; ++face) {
    const std::size_t start = kHeaderBytes + face * kFaceBytes;
    const glm::vec3 colour =
        colourOf(valueAt<std::uint16_t>(bytes, start + 48), isRedFirst, isRedFirst && !isMeshLab);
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
      } else if (word == "facet" || contains(word, "solid")) {  // "endsolid", or "end solid"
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
    addBinaryFaces(bytes, countFaces(bytes, file), maker);
  } else {
    addTextFaces(toUtf8(std::move(bytes)), maker);
  }
  return maker.finish();
}
