#include "mtl.h"

#include "../messages.h"
#include "files.h"
#include "text.h"

namespace fs = std::filesystem;

namespace {

// Options come before the name, as in "map_Kd -s 2 2 -clamp on old wall.png". Each has a word, and
// then perhaps more numbers.
void readTexture(const Lines& line, const std::string& folder, Material& material) {
  std::size_t i = 1;
  while (i + 2 < line.size() && line.word(i).front() == '-') {
    const std::string_view option = line.word(i);
    const std::size_t first = i + 1;
    i += 2;
    while (i + 1 < line.size() && line.isNumber(i)) ++i;
    for (std::size_t axis = 0; axis < 2 && first + axis < i; ++axis) {
      if (option == "-s") material.texScale[int(axis)] = line.number(first + axis);
      if (option == "-o") material.texOffset[int(axis)] = line.number(first + axis);
    }
  }
  const std::string name(line.from(i));
  if (!name.empty()) material.texture = name.front() == '/' ? name : folder + name;
}

// One number stands for a grey.
glm::vec3 readColour(const Lines& line) {
  const glm::vec3 colour = line.colourOr(1, glm::vec3(line.number(1)));
  return colour / whiteFor(colour);
}

}  // namespace

void addMaterials(const fs::path& model, std::string library, Materials& materials) try {
  // People rename the two files together, and leave the old name in the model.
  const std::string namesake = model.stem().u8string() + ".mtl";
  const auto isThere = [&](const std::string& name) {
    std::error_code ignored;
    return fs::exists(findNeighbour(model, name), ignored);
  };
  if (!isThere(library) && isThere(namesake)) library = namesake;

  const std::string text = toUtf8(readNeighbour(model, library));
  const std::string folder = library.substr(0, library.find_last_of("/\\") + 1);
  Material* material = nullptr;
  for (Lines line(text); line.next();) {
    const std::string keyword = lowerCase(line.word(0));
    if (keyword == "newmtl") material = &materials[std::string(line.from(1))];
    if (material == nullptr) continue;
    if (keyword == "kd" && line.isNumber(1)) material->colour = readColour(line);
    if (keyword == "map_kd") readTexture(line, folder, *material);
  }
} catch (const std::runtime_error& error) {
  warnOfPlainColour(fs::u8path(library), error.what());
}
