// Reads a model's file, and finds the files that it names.
#include <algorithm>
#include <cctype>
#include <fstream>
#include <system_error>

#include "load.h"

namespace fs = std::filesystem;

namespace {

// glTF and Collada write a name as a URI, with "%20" for a space.
std::string unescaped(std::string name) {
  const auto isHex = [&](std::size_t i) { return std::isxdigit(std::uint8_t(name[i])) != 0; };
  for (std::size_t i = 0; i + 2 < name.size(); ++i) {
    if (name[i] != '%' || !isHex(i + 1) || !isHex(i + 2)) continue;
    name.replace(i, 3, 1, char(std::stoi(name.substr(i + 1, 2), nullptr, 16)));
  }
  return name;
}

// The name may have been written on another machine: with backslashes, in another case, or with
// folders that are not here.
fs::path findNeighbour(const fs::path& folder, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  std::error_code ignored;
  fs::path asWritten = folder / fs::u8path(name);
  if (fs::exists(asWritten, ignored)) return asWritten;
  const fs::path named = folder / fs::u8path(unescaped(name));
  const std::string wanted = lowerCase(named.filename().u8string());
  for (const fs::path& place : {named.parent_path(), folder, folder / "textures"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      if (lowerCase(entry.path().filename().u8string()) == wanted) return entry.path();
    }
  }
  return asWritten;
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string readBytes(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) refuse(error.message());
  if (size == 0) refuse("the file is empty");
  if (size > kMaxFileMegabytes * 1'000'000) {
    refuse("the file is over the limit of " + std::to_string(kMaxFileMegabytes) + " MB");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    refuse("the file cannot be read");
  }
  return bytes;
}

std::string readNeighbour(const fs::path& model, const std::string& name) try {
  return readBytes(findNeighbour(fs::absolute(model).parent_path(), name));
} catch (const std::runtime_error& error) {
  complain(fs::u8path(name), error.what() + std::string("; using a plain colour"));
  return {};
}
