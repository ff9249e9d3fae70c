// A PLY file is a header that describes some tables, and then their rows, as text or binary.
#pragma once

#include "text.h"

namespace ply {

// What a property means. Files have several names for each.
enum Role { X, Y, Z, Red, Green, Blue, S, T, Indices, TexCoords, TexNumber, Unused };

// The numbers of each role, or none. Colours are from 0 to 1.
using Row = std::array<std::vector<double>, Unused>;

struct Type {
  std::string_view name;
  std::string_view otherName;
  std::size_t bytes;
  double (*decode)(const char*);
  double white;
};

struct Property {
  Role role;
  const Type* type;
  const Type* lengthType;  // for a list
};

struct Element {
  std::string name;
  std::size_t rows = 0;
  std::vector<Property> properties = {};
};

// A copy goes on from the same place.
class Reader {
 public:
  explicit Reader(std::string_view bytes);  // reads the header

  const std::vector<Element>& elements() const { return elements_; }
  const std::vector<std::string>& textures() const { return textures_; }
  void readRow(const Element& element, Row& row);

 private:
  double readValue(const Type& type, bool isWanted);

  std::vector<Element> elements_;
  std::vector<std::string> textures_;
  std::string format_;
  Lines line_;
  std::size_t word_ = 0;
  std::string_view binary_;
};

}  // namespace ply
