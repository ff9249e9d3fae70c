#include "files.h"

#include <algorithm>
#include <cctype>
#include <fstream>

#include "../messages.h"
#include "text.h"

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t kMegabyte = 1'000'000;
constexpr std::uintmax_t kLargeFile = 10 * kMegabyte;
constexpr std::uintmax_t kLargestFile = 500 * kMegabyte;

// glTF and Collada write a name as a URI, with "%20" for a space.
std::string unescaped(std::string name) {
  const auto isHex = [&](std::size_t i) { return std::isxdigit(std::uint8_t(name[i])) != 0; };
  for (std::size_t i = 0; i + 2 < name.size(); ++i) {
    if (name[i] != '%' || !isHex(i + 1) || !isHex(i + 2)) continue;
    name.replace(i, 3, 1, char(std::stoi(name.substr(i + 1, 2), nullptr, 16)));
  }
  return name;
}

// Follows the steps down from a folder, in upper or lower case. It returns nothing if it cannot.
fs::path follow(fs::path place, fs::path::iterator step, const fs::path::iterator& end) {
  for (; step != end; ++step) {
    const std::string wanted = lowerCase(step->u8string());
    const auto isWanted = [&](const fs::path& entry) {
      return lowerCase(entry.filename().u8string()) == wanted;
    };
    std::error_code ignored;
    const auto found = std::find_if(fs::directory_iterator(place, ignored), {}, isWanted);
    if (found == fs::directory_iterator()) return {};
    place = *found;
  }
  return place;
}

}  // namespace

// The name may have been written on another machine: in quotes, with backslashes, in another case,
// or starting with folders that are not here. So ever shorter ends of it are tried.
fs::path findNeighbour(const fs::path& model, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  name.erase(std::remove(name.begin(), name.end(), '"'), name.end());
  const fs::path folder = fs::absolute(model).parent_path();
  const fs::path path = fs::u8path(unescaped(name));
  std::error_code ignored;
  for (const fs::path& exact : {folder / fs::u8path(name), folder / path}) {
    if (fs::exists(exact, ignored)) return exact;
  }
  const fs::path places[] = {folder, folder / "textures", folder / path.parent_path(),
                             folder / ".." / "textures"};
  for (auto first = path.begin(); first != path.end(); ++first) {
    for (const fs::path& place : places) {
      fs::path found = follow(place, first, path.end());
      if (!found.empty()) return found;
    }
  }
  return folder / path;
}

void announceIfLarge(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error || size < kLargeFile) return;
  std::fputs(oneLine(file, "reading " + std::to_string(size / kMegabyte) + " MB...").c_str(),
             stdout);
  std::fflush(stdout);
}

std::string readBytes(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) refuse(error.message());
  if (size == 0) refuse("the file is empty");
  if (size > kLargestFile) {
    refuse("the file is over the limit of " + std::to_string(kLargestFile / kMegabyte) + " MB");
  }
  announceIfLarge(file);
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    refuse("the file cannot be read");
  }
  return bytes;
}

std::string readNeighbour(const fs::path& model, const std::string& name) try {
  return readBytes(findNeighbour(model, name));
} catch (const std::runtime_error& error) {
  warnOfPlainColour(fs::u8path(name), error.what());
  return {};
}
