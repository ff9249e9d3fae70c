// How the user is told of a file that is wrong.
#pragma once

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>

[[noreturn]] inline void refuse(const std::string& cause) { throw std::runtime_error(cause); }

inline std::string oneLine(const std::filesystem::path& file, const std::string& message) {
  std::string line = file.u8string() + ": " + message;
  const auto isControl = [](unsigned char letter) { return letter < ' '; };
  std::replace_if(line.begin(), line.end(), isControl, ' ');
  return line + '\n';
}

inline void complain(const std::filesystem::path& file, const std::string& message) {
  std::fputs(oneLine(file, message).c_str(), stderr);
}

inline void warnOfPlainColour(const std::filesystem::path& file, const std::string& cause) {
  complain(file, cause + "; using a plain colour");
}
