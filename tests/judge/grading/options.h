// What a teacher can ask of the judge, and how it says no.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// One press of a key, or one choice from a menu.
struct Switch {
  enum Kind { Key, SpecialKey, MenuEntry } kind = Key;
  int code = 's';
  std::string name = "s";  // as the teacher gave it

  std::string inWords() const {
    return kind == MenuEntry ? "the menu entry '" + name + "'" : "the '" + name + "' key";
  }
};

struct Options {
  bool planesOnly = false;
  bool solidCutOuts = false;  // A cut-out's shadow may lack its holes.
  double maxError = 0.01;
  int seconds = 10;
  int poses = 8;
  std::vector<Switch> switches = {Switch{}};  // one that toggles the shadows, or one for each way
  std::optional<int> light;
  std::string firstKeys;  // typed at the start, as Lesson::input takes them
  std::string starter;    // the program whose frames a submission's shadowless ones must be, if any
};

enum Status { Right, WrongShadows, BadUsage, DoesNotCompile, CannotBeJudged, Crashes, Hangs };

constexpr char kJudgeFailed[] = "the judge itself failed on this program";

// Thrown when there can be no verdict on the shadows.
struct Refusal : std::runtime_error {
  Refusal(Status how, const std::string& message, const std::string& output = {})
      : std::runtime_error(message), status(how), details(output) {}
  Status status;
  std::string details;  // what the compiler or the program printed
};

inline Refusal cannotJudge(const std::string& reason) {
  return {CannotBeJudged, "the program cannot be judged: " + reason};
}

// `deed` is what the switch does instead, as in "moves the light".
inline Refusal wrongSwitch(const Options& options, const std::string& deed,
                           const std::string& hint = {}) {
  std::string which = options.switches.front().inWords();
  if (options.switches.size() > 1) {
    which = "going from " + which + " to " + options.switches.back().inWords();
  }
  return cannotJudge(which + " " + deed +
                     ". It must switch the shadows off and on; --key or --menu can name another" +
                     hint);
}
