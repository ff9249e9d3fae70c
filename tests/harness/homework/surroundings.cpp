// What homework may ask of its surroundings that no lesson does: a terminal, and other windows.
#include <csignal>
#include <cstdio>
#include <iostream>
#include <streambuf>
#include <string>

#include "tests/harness/harness.h"
#include "tests/harness/wrap.h"

namespace {

[[noreturn]] void refuseToType() {
  harness::refuse("it waits for something to be typed in the terminal (standard input)");
}

struct NoInput : std::streambuf {
  int_type underflow() override { refuseToType(); }
};

[[gnu::constructor(102)]] void guardTerminal() {
  static const std::ios_base::Init streams;
  static NoInput noInput;
  std::cin.rdbuf(&noInput);
  cookie_io_functions_t functions{};
  functions.read = [](void*, char*, size_t) -> ssize_t { refuseToType(); };
  stdin = fopencookie(nullptr, "r", functions);
  std::signal(SIGXFSZ, SIG_IGN);  // A program that prints without end fills its file, and goes on.
}

}  // namespace

WRAP(glutFullScreen, void, ()) {}
WRAP(glutEnterGameMode, int, ()) { return glutCreateWindow(""); }
WRAP(glutCreateSubWindow, int, (int, int, int, int, int)) { harness::refuse("it has subwindows"); }

WRAP(glutInitDisplayString, void, (const char* mode)) {
  __real_glutInitDisplayString((std::string(mode) + " double").c_str());
}
