#ifdef HAVE_ASSIMP

#include "load_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <locale>
#include <utility>

#include "load.h"
#include "model_steps.h"

namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::uint8_t high = bytes[2 * i + !isBigEndian];
    const std::uint8_t low = bytes[2 * i + isBigEndian];
    units[i] = char16_t(high << 8 | low);
  }
  std::string text(3 * units.size(), '\0');
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char* written = nullptr;
  const auto& codec = std::use_facet<std::codecvt<char16_t, char, std::mbstate_t>>(std::locale());
  if (codec.out(state, units.data(), units.data() + units.size(), read, text.data(),
                text.data() + text.size(), written) != std::codecvt_base::ok) {
    refuse("the file is not valid UTF-16");
  }
  text.resize(written - text.data());
  return text;
}

bool isSpace(unsigned char letter) { return letter <= ' '; }

bool isLineEnd(char letter) { return letter == '\n' || letter == '\r'; }

// A name may hold a '#', as in "Material #25", and so may an old way to write NaN, "1.#QNAN".
std::size_t findComment(std::string_view line) {
  const std::size_t mark = line.find('#');
  if (mark == kNowhere || (mark > 0 && line[mark - 1] == '.')) return kNowhere;
  const bool hasName = line.find("mtl") < mark || line.find("map_") < mark;
  return hasName ? line.find(" # ") : mark;
}

void appendNumber(std::string& text, double number) {
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
    text += "nan ";
    return;
  }
  char digits[32];
  char* end =
      std::to_chars(digits, std::end(digits), float(number), std::chars_format::general).ptr;
  text.append(digits, end);
  text += ' ';
}

}  // namespace

std::string toUtf8(std::string bytes) {
  const std::string start = bytes.substr(0, 2);
  if (start == "\xFF\xFE" || start == "\xFE\xFF") bytes = fromUtf16(bytes, start == "\xFE\xFF");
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

double Lines::number(std::size_t i) const {
  std::string text(word(i));
  if (text.back() == ',') text.pop_back();
  std::replace(text.begin(), text.end(), ',', '.');
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0') refuseWord(i, "a number");
  return value;
}

std::size_t Lines::count(std::size_t i) const {
  const double value = number(i);
  if (!(value >= 0 && value < 1e15) || value != std::floor(value)) refuseWord(i, "a count");
  return std::size_t(value);
}

glm::dvec3 Lines::vector(std::size_t i) const { return {number(i), number(i + 1), number(i + 2)}; }

void Lines::refuseLine(const std::string& cause) const {
  refuse("line " + std::to_string(lineNumber_) + ": " + cause);
}

void Lines::refuseWord(std::size_t i, const char* expected) const {
  refuseLine('"' + std::string(word(i).substr(0, 40)) + "\" is not " + expected);
}

void PlainText::addNumber(double number) { appendNumber(text_, number); }

void PlainText::addWords(const Lines& line, std::size_t first) {
  for (std::size_t i = first; i < line.size(); ++i) {
    if (i > first) text_ += ' ';
    text_ += line.word(i);
  }
  text_ += '\n';
}

void PlainText::addPoint(const glm::dvec3& position, const std::optional<glm::vec3>& colour) {
  points_.push_back(position);
  places_.push_back({text_.size(), colour});
}

// Either every point gets a colour, from 0 to 1, or none does. A negative one stands for none.
std::string PlainText::finish() const {
  const glm::vec3 noColour(-1);
  float brightest = -1;
  for (const Place& place : places_) {
    const glm::vec3 colour = place.colour.value_or(noColour);
    brightest = std::max({brightest, colour.r, colour.g, colour.b});
  }
  const float white = brightest < 2 ? 1 : 255;
  const glm::dvec3 origin = originFor(points_);

  std::string result;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    result.append(text_, copied, places_[i].offset - copied);
    copied = places_[i].offset;
    for (int axis = 0; axis < 3; ++axis) appendNumber(result, points_[i][axis] - origin[axis]);
    if (brightest < 0) continue;
    const glm::vec3 colour = places_[i].colour.value_or(noColour) / white;
    for (int channel = 0; channel < 3; ++channel) appendNumber(result, colour[channel]);
  }
  result.append(text_, copied);
  return result;
}

glm::dvec3 originFor(std::vector<glm::dvec3> points) {
  const auto isBad = [](const glm::dvec3& p) { return !std::isfinite(p.x + p.y + p.z); };
  points.erase(std::remove_if(points.begin(), points.end(), isBad), points.end());
  return points.empty() ? glm::dvec3(0) : medianOf(std::move(points));
}

#endif
