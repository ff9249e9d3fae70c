// Variations on the programs in tests/homework, made by replacing pieces of their text.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tests/course/files.h"

inline const std::string kHomework = SOURCE_DIR "/tests/homework/";

// Each replaces the first occurrence of its first string. In the second, @ stands for the first.
using Edits = std::vector<std::pair<std::string, std::string>>;

inline std::string withEdits(std::string code, const Edits& edits) {
  for (auto [before, after] : edits) {
    const size_t at = code.find(before);
    if (at == std::string::npos) throw std::invalid_argument("there is no " + before);
    if (const size_t mark = after.find('@'); mark != std::string::npos) {
      after.replace(mark, 1, before);
    }
    code.replace(at, before.size(), after);
  }
  return code;
}

inline std::string edited(const std::string& program, const Edits& edits) {
  return withEdits(readFile(kHomework + program), edits);
}
