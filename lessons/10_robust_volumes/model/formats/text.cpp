#include "text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "../messages.h"

namespace {

std::string fromUtf16(std::string_view bytes, bool isBigEndian) try {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::uint8_t high = bytes[2 * i + !isBigEndian];
    const std::uint8_t low = bytes[2 * i + isBigEndian];
    units[i] = char16_t(high << 8 | low);
  }
  return std::filesystem::path(units).u8string();  // the standard library's one simple converter
} catch (const std::runtime_error&) {
  refuse("the file is not valid UTF-16");
}

bool isLineEnd(char letter) { return letter == '\n' || letter == '\r'; }

// A name may hold a '#', as in "Material #25", and so may an old way to write NaN, "1.#QNAN".
std::size_t findComment(std::string_view line) {
  const std::size_t mark = line.find('#');
  if (mark == kNowhere || (mark > 0 && line[mark - 1] == '.')) return kNowhere;
  const bool hasName = line.find("mtl") < mark || line.find("map_") < mark;
  return hasName ? line.find(" # ") : mark;
}

std::optional<double> toNumber(std::string_view word) {
  std::string text(word);
  if (text.back() == ',') text.pop_back();
  std::replace(text.begin(), text.end(), ',', '.');
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0') return {};
  return value;
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

bool isUtf16(std::string_view bytes) {
  return bytes.substr(0, 2) == "\xFF\xFE" || bytes.substr(0, 2) == "\xFE\xFF";
}

std::string toUtf8(std::string bytes) {
  if (isUtf16(bytes)) bytes = fromUtf16(bytes, bytes[0] == '\xFE');
  for (const std::string_view blank : {"\xEF\xBB\xBF", "\xC2\xA0"}) {  // the mark; a no-break space
    for (std::size_t at = bytes.find(blank); at != kNowhere; at = bytes.find(blank, at)) {
      bytes.replace(at, blank.size(), blank.size(), ' ');
    }
  }
  return bytes;
}

void Lines::addWordsOfOneLine() {
  const std::size_t length =
      std::find_if(unread_.begin(), unread_.end(), isLineEnd) - unread_.begin();
  std::string_view line = unread_.substr(0, length);
  unread_.remove_prefix(length);
  if (unread_.substr(0, 2) == "\r\n") unread_.remove_prefix(1);
  if (!unread_.empty()) unread_.remove_prefix(1);
  ++lineNumber_;

  line = line.substr(0, findComment(line));
  const char* end = line.data() + line.size();
  const char* word = std::find_if_not(line.data(), end, isSpace);
  while (word != end) {
    const char* wordEnd = std::find_if(word, end, isSpace);
    words_.emplace_back(word, wordEnd - word);
    word = std::find_if_not(wordEnd, end, isSpace);
  }
}

bool Lines::next() {
  words_.clear();
  while (words_.empty() && !unread_.empty()) addWordsOfOneLine();
  return !words_.empty();
}

bool Lines::nextJoined() {
  next();
  while (!words_.empty() && words_.back().back() == '\\') {
    words_.back().remove_suffix(1);
    if (words_.back().empty()) words_.pop_back();
    addWordsOfOneLine();
    if (words_.empty()) next();
  }
  return !words_.empty();
}

void Lines::nextOrRefuse() {
  if (!next()) refuse("the file is cut short");
}

std::string_view Lines::word(std::size_t i) const {
  if (i >= size()) refuseLine("it is cut short");
  return words_[i];
}

std::string_view Lines::from(std::size_t i) const {
  if (i >= size()) return {};
  const char* end = words_.back().data() + words_.back().size();
  return {words_[i].data(), std::size_t(end - words_[i].data())};
}

bool Lines::isNumber(std::size_t i) const { return i < size() && toNumber(words_[i]).has_value(); }

double Lines::number(std::size_t i) const {
  const std::optional<double> value = toNumber(word(i));
  if (!value) refuseWord(i, "a number");
  return *value;
}

std::size_t Lines::count(std::size_t i) const {
  const double value = number(i);
  if (!(value >= 0 && value < 1e15) || value != std::floor(value)) refuseWord(i, "a count");
  return std::size_t(value);
}

glm::dvec3 Lines::vector(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }

glm::vec3 Lines::colourOr(std::size_t i, const glm::vec3& otherwise) const {
  return i + 3 <= size() ? glm::vec3(vector(i)) : otherwise;
}

void Lines::refuseLine(const std::string& cause) const {
  refuse("line " + std::to_string(lineNumber_) + ": " + cause);
}

void Lines::refuseWord(std::size_t i, const char* expected) const {
  refuseLine('"' + std::string(word(i).substr(0, 40)) + "\" is not " + expected);
}

float whiteFor(const glm::vec3& brightest) {
  return std::max({brightest.r, brightest.g, brightest.b}) < 2 ? 1 : 255;
}

void scaleColours(std::vector<Corner>& corners) {
  glm::vec3 brightest(0);
  for (const Corner& corner : corners) brightest = glm::max(brightest, corner.colour);
  const float white = whiteFor(brightest);
  for (Corner& corner : corners) {
    if (corner.colour != kPlainColour) corner.colour /= white;
  }
}
