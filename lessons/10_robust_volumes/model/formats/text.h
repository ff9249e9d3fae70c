// Reads text however an editor or an exporter has spelt it.
#pragma once

#include <string_view>

#include "../shape.h"

constexpr std::size_t kNowhere = std::string_view::npos;

inline bool isSpace(unsigned char letter) { return letter <= ' '; }
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != kNowhere;
}
std::string lowerCase(std::string_view text);

bool isUtf16(std::string_view bytes);  // by its byte-order mark

// From that, or from UTF-8 with or without a mark.
std::string toUtf8(std::string bytes);

// The words of each line that has any, without comments.
class Lines {
 public:
  explicit Lines(std::string_view text) : unread_(text) {}

  bool next();
  bool nextJoined();  // with those that follow a closing backslash
  void nextOrRefuse();
  std::string_view unread() const { return unread_; }

  std::size_t size() const { return words_.size(); }
  std::string_view word(std::size_t i) const;
  std::string_view from(std::size_t i) const;  // to the line's end, as written
  bool isNumber(std::size_t i) const;
  double number(std::size_t i) const;
  std::size_t count(std::size_t i) const;
  glm::dvec3 vector(std::size_t i) const;
  glm::vec3 colourOr(std::size_t i, const glm::vec3& otherwise) const;

  [[noreturn]] void refuseLine(const std::string& cause) const;
  [[noreturn]] void refuseWord(std::size_t i, const char* expected) const;

 private:
  void addWordsOfOneLine();

  std::string_view unread_;
  std::vector<std::string_view> words_;
  std::size_t lineNumber_ = 0;
};

// Colours are written from 0 to 1, or to 255. The brightest of those that belong together tells.
float whiteFor(const glm::vec3& brightest);
void scaleColours(std::vector<Corner>& corners);
