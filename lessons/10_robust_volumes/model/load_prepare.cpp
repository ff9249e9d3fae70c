// Looks at a file before Assimp does: refuses what it would misread, and mends what it can.
#include <algorithm>

#include "load.h"
#include "load_text.h"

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
  std::string list(json.substr(key, json.find(']', key) - key));
  const auto isPunctuation = [](char letter) { return contains("\":[,\r\n", {&letter, 1}); };
  std::replace_if(list.begin(), list.end(), isPunctuation, ' ');
  Lines names(list);
  names.next();
  std::string imageFormat;
  for (std::size_t i = 1; i < names.size(); ++i) {
    const std::string_view name = names.word(i);
    const bool keepsShape = contains(name, "_material") || contains(name, "_texture_") ||
                            contains(name, "_lights_") || contains(name, "_techniq") ||
                            name == "KHR_binary_glTF" || name == "KHR_draco_mesh_compression";
    if (!keepsShape) refuseExtension("glTF", name);
    if (contains(name, "_texture_") && name != "KHR_texture_transform") imageFormat = name;
  }
  if (imageFormat.empty()) return;
  complain(file, "textures that need " + imageFormat + " are not supported; using a plain colour");
}

// Assimp finds a joint by its name, which glTF lets two nodes share. A node with no name gets a
// unique one, so the key is misspelt, in place: a GLB file's lengths must not change.
void hideGltfNames(std::string& bytes, std::size_t jsonEnd) {
  constexpr std::string_view kKey = "\"name\"";
  for (std::size_t at = bytes.find(kKey); at < jsonEnd; at = bytes.find(kKey, at)) {
    bytes.replace(at, kKey.size(), "\"NAME\"");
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
  if (format == ".gltf" || format == ".glb") {
    // In GLB, the JSON follows 20 bytes of header. Text has no zero, and the next header has one.
    const std::size_t jsonEnd = bytes.find('\0', 20);
    checkGltfExtensions(std::string_view(bytes).substr(0, jsonEnd), file);
    hideGltfNames(bytes, jsonEnd);
  }
  // Slicers keep each mesh in a file of its own within the archive, where Assimp does not look.
  if (format == ".3mf" && contains(bytes, "3D/Objects/")) refuseExtension("3MF", "\"production\"");
  return bytes;
}
