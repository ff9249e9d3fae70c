// A submission, compiled and linked with the harness, for as long as it is judged.
#pragma once

#include "tests/judge/building/sources.h"

class Program {
 public:
  explicit Program(const Submission& submission);  // Throws a Refusal if it does not compile.
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() = default;

  std::filesystem::path file() const { return scratch_.path / "bin/program"; }

 private:
  struct Scratch {
    Scratch();
    ~Scratch();
    std::filesystem::path path;
  } scratch_;
};
