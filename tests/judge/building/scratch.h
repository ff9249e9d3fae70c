// A temporary folder, which is removed with all that it holds.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

class Scratch {
 public:
  Scratch() : path(std::filesystem::temp_directory_path() / "judge-XXXXXX") {
    if (!mkdtemp(path.data())) throw std::system_error(errno, std::generic_category(), path);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path;
};
