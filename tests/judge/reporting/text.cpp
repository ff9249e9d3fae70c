// Puts a grade into words, and makes what came from a student fit to show.
#include <glib.h>

#include <fstream>
#include <iomanip>
#include <sstream>

#include "tests/judge/reporting/report.h"

std::string statusInWords(Status status) {
  const char* const words[] = {
      "right", "wrong", "not tried", "does not compile", "cannot be judged", "crashes", "hangs"};
  return words[status];
}

std::string causesInWords(const Grade& grade) {
  Strings names;
  for (const Cause cause : grade.causes) names.push_back(explain(cause).name);
  return joined(names);
}

std::string inPercent(double share) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(3) << 100 * share;
  return text.str();
}

std::string joined(const Strings& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : "; ") + name;
  return text;
}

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
