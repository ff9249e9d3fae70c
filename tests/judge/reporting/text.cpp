// Makes what a student wrote, or a student's program printed, fit to show.
#include <glib.h>

#include <fstream>

#include "tests/judge/reporting/report.h"

std::string printable(const std::string& text) {
  g_autofree char* valid = g_utf8_make_valid(text.data(), long(text.size()));
  std::string result = valid;
  for (char& letter : result) {
    if (g_ascii_iscntrl(letter) && letter != '\n') letter = ' ';
  }
  return result;
}

std::string shortened(const std::string& text) {
  constexpr size_t kEachEnd = 10000;
  if (text.size() <= 2 * kEachEnd) return text;
  return text.substr(0, kEachEnd) + "\n[...]\n" + text.substr(text.size() - kEachEnd);
}

void writeText(const std::filesystem::path& file, const std::string& text) {
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << text << std::flush))
    throw Refusal(BadUsage, file.string() + ": cannot be written");
}
