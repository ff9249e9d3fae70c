// The one step in front of Assimp for the formats that people edit: text is read however it is
// spelt, and written again in the one spelling that Assimp reads without loss.
#pragma once

#include <cstddef>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// From UTF-8 or UTF-16, with or without a byte-order mark.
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
  double number(std::size_t i) const;
  std::size_t count(std::size_t i) const;
  glm::dvec3 vector(std::size_t i) const;

  [[noreturn]] void refuseLine(const std::string& cause) const;
  [[noreturn]] void refuseWord(std::size_t i, const char* expected) const;

 private:
  void addWordsOfOneLine();

  std::string_view unread_;
  std::vector<std::string_view> words_;
  std::size_t lineNumber_ = 0;
};

// Assimp rounds to floats, which crumples a model that lies far from the origin. So the points are
// held back until all are known, and written as offsets from one amid them.
class PlainText {
 public:
  void add(std::string_view text) { text_ += text; }
  void addNumber(double number);
  void addWords(const Lines& line, std::size_t first);  // and ends the line
  void addPoint(const glm::dvec3& position, const std::optional<glm::vec3>& colour = {});
  std::string finish() const;

 private:
  struct Place {
    std::size_t offset;  // in the text
    std::optional<glm::vec3> colour;
  };

  std::string text_;
  std::vector<glm::dvec3> points_;
  std::vector<Place> places_;
};

glm::dvec3 originFor(std::vector<glm::dvec3> points);
