// Looks at a file before Assimp does: refuses what it would misread, and mends what it can.
#include <iomanip>
#include <sstream>

#include "../messages.h"
#include "assimp_steps.h"
#include "text.h"

namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuseExtension(const std::string& format, std::string_view name) {
  refuse("the " + format + " extension " + std::string(name) +
         " is not supported: export without it");
}

// Assimp does not look at which extensions a file needs, and would show the wrong shape.
void checkGltfExtensions(std::string_view json, const fs::path& file) {
  constexpr char kInstancing[] = "EXT_mesh_gpu_instancing";
  if (contains(json, '"' + std::string(kInstancing) + '"')) refuseExtension("glTF", kInstancing);
  const std::size_t key = json.find("\"extensionsRequired\"");
  if (key == kNowhere) return;
  std::istringstream list(std::string(json.substr(key, json.find(']', key) - key)));
  list.ignore(json.size(), '[');
  for (std::string name; list >> std::quoted(name); list.ignore(json.size(), ',')) {
    const bool keepsShape = contains(name, "_material") || contains(name, "_texture_") ||
                            contains(name, "_lights_") || contains(name, "_techniq") ||
                            name == "KHR_binary_glTF" || name == "KHR_draco_mesh_compression";
    if (!keepsShape) refuseExtension("glTF", name);
    if (contains(name, "_texture_") && name != "KHR_texture_transform") {
      warnOfPlainColour(file, "textures that need " + name + " are not supported");
    }
  }
}

// Only texture coordinates come in twos. The component type 5126 is a float.
bool hasIntegerTexCoords(std::string_view json) {
  for (std::size_t at = 0; (at = json.find("\"VEC2\"", at)) != kNowhere; ++at) {
    const std::size_t digit = json.find('5', json.find("\"componentType\"", json.rfind('{', at)));
    if (digit < json.find('}', at) && json.substr(digit, 4) != "5126") return true;
  }
  return false;
}

// Misspells the key, in place: a GLB file's lengths must not change.
void hideGltfKey(std::string_view key, std::string& bytes, std::size_t jsonEnd) {
  for (std::size_t at = 0; (at = bytes.find(key, at)) < jsonEnd;) bytes[at + 1] = '_';
}

void prepareGltf(std::string& bytes, const fs::path& file) {
  // In GLB, the JSON follows 20 bytes of header. Text has no zero, and the next header has one.
  const std::string_view json = std::string_view(bytes).substr(0, bytes.find('\0', 20));
  checkGltfExtensions(json, file);
  // Assimp finds a joint by its name, which two nodes may share. One with none gets its own.
  hideGltfKey("\"name\"", bytes, json.size());
  if (hasIntegerTexCoords(json)) {  // Assimp would take their bits for floats.
    warnOfPlainColour(file, "integer texture coordinates are not supported");
    hideGltfKey("\"TEXCOORD_", bytes, json.size());
  }
}

// Assimp misreads a value that has space around it, as an XML editor may leave.
std::string withoutSpaceAroundTags(std::string_view xml) {
  std::string tight;
  for (const char letter : xml) {
    if (isSpace(letter) && (tight.empty() || tight.back() == '>')) continue;
    while (letter == '<' && !tight.empty() && isSpace(tight.back())) tight.pop_back();
    tight += letter;
  }
  return tight;
}

}  // namespace

std::string prepare(std::string bytes, const fs::path& file) {
  const std::string format = lowerCase(file.extension().u8string());
  if (format == ".gltf" || format == ".dae") bytes = toUtf8(std::move(bytes));
  if (format == ".dae") return withoutSpaceAroundTags(bytes);
  if (format == ".gltf" || format == ".glb") prepareGltf(bytes, file);
  // Slicers keep each mesh in a file of its own within the archive, where Assimp does not look.
  if (format == ".3mf" && contains(bytes, "3D/Objects/")) refuseExtension("3MF", "\"production\"");
  return bytes;
}
