#include "ply_rows.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>

#include "../messages.h"

namespace ply {
namespace {

template <class Value>
Type typeOf(std::string_view name, std::string_view otherName, double white) {
  const auto decode = [](const char* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return double(value);
  };
  return {name, otherName, sizeof(Value), decode, white};
}

const Type kTypes[] = {
    typeOf<std::int8_t>("char", "int8", 127),    typeOf<std::uint8_t>("uchar", "uint8", 255),
    typeOf<std::int16_t>("short", "int16", 255), typeOf<std::uint16_t>("ushort", "uint16", 65535),
    typeOf<std::int32_t>("int", "int32", 255),   typeOf<std::uint32_t>("uint", "uint32", 255),
    typeOf<float>("float", "float32", 1),        typeOf<double>("double", "float64", 1)};

// clang-format off
const std::map<std::string_view, Role> kRoles = {
    {"x", X}, {"y", Y}, {"z", Z},
    {"red", Red}, {"r", Red}, {"diffuse_red", Red},
    {"green", Green}, {"g", Green}, {"diffuse_green", Green},
    {"blue", Blue}, {"b", Blue}, {"diffuse_blue", Blue},
    {"s", S}, {"u", S}, {"tx", S}, {"texture_u", S},
    {"t", T}, {"v", T}, {"ty", T}, {"texture_v", T},
    {"vertex_indices", Indices}, {"vertex_index", Indices},
    {"texcoord", TexCoords}, {"texnumber", TexNumber}};
// clang-format on

const Type* typeAt(const Lines& line, std::size_t i) {
  for (const Type& type : kTypes) {
    if (line.word(i) == type.name || line.word(i) == type.otherName) return &type;
  }
  line.refuseWord(i, "a type of PLY's");
}

// "property float x", or "property list uchar int vertex_indices"
Property readProperty(const Lines& line) {
  const bool isList = line.word(1) == "list";
  const auto role = kRoles.find(lowerCase(line.word(isList ? 4 : 2)));
  return {role == kRoles.end() ? Unused : role->second, typeAt(line, isList ? 3 : 1),
          isList ? typeAt(line, 2) : nullptr};
}

}  // namespace

Reader::Reader(std::string_view bytes) : line_(bytes) {
  if (!line_.next() || lowerCase(line_.word(0)) != "ply") refuse("the file is not PLY");
  while (line_.next() && line_.word(0) != "end_header") {
    const std::string_view keyword = line_.word(0);
    if (keyword == "format") {
      format_ = lowerCase(line_.word(1));
    } else if (keyword == "element") {
      elements_.push_back({std::string(line_.word(1)), line_.count(2)});
    } else if (keyword == "property" && !elements_.empty()) {
      elements_.back().properties.push_back(readProperty(line_));
    } else if (line_.size() > 2 && line_.word(1) == "TextureFile") {
      textures_.emplace_back(line_.from(2));
    }
  }
  if (line_.size() == 0) refuse("the PLY header has no end");
  if (format_.empty()) refuse("the PLY header names no format");
  binary_ = line_.unread();
}

// Text that is not wanted need not be a number: programs spell a bad normal in many ways.
double Reader::readValue(const Type& type, bool isWanted) {
  if (format_ == "ascii") {
    if (word_ >= line_.size()) line_.refuseLine("it is cut short");
    ++word_;
    return isWanted ? line_.number(word_ - 1) : 0;
  }
  if (binary_.size() < type.bytes) refuse("the file is cut short");
  char bytes[sizeof(double)];
  binary_.copy(bytes, type.bytes);
  binary_.remove_prefix(type.bytes);
  if (format_ == "binary_big_endian") std::reverse(bytes, bytes + type.bytes);
  return type.decode(bytes);
}

void Reader::readRow(const Element& element, Row& row) {
  if (format_ == "ascii") line_.nextOrRefuse();
  word_ = 0;
  for (std::vector<double>& values : row) values.clear();
  for (const auto& [role, type, lengthType] : element.properties) {
    const double length = lengthType ? readValue(*lengthType, true) : 1;
    const double unit = role == Red || role == Green || role == Blue ? type->white : 1;
    for (std::size_t i = 0; double(i) < length; ++i) {
      const double value = readValue(*type, role != Unused);
      if (role != Unused) row[role].push_back(value / unit);
    }
  }
}

}  // namespace ply
