// Child processes, by GLib, with their output captured and a limit on every wait.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;

struct Hang : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Outcome {
  int status;  // 128 + n after signal n
  std::string output;
  std::string errors;
};

// It is killed, with any children of its own, when it goes out of scope.
class Process {
 public:
  // `environment` holds NAME=value entries, which are added to this process's own. The command runs
  // in `folder`, if one is given.
  explicit Process(const Strings& command, const Strings& environment = {},
                   int patienceSeconds = 120, const std::string& folder = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const;
  void write(const std::string& bytes) const;
  // Returns fewer bytes only if the process has ended. Throws Hang if it stays silent.
  std::string read(size_t count) const;
  // Closes the process's input, and waits for it to end.
  Outcome finish();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

inline Outcome run(const Strings& command, const Strings& environment = {}) {
  return Process(command, environment).finish();
}
