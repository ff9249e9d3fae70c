#include "tests/judge/driving/display.h"

// The server takes the first free number, and prints it when it is ready. It listens on an abstract
// socket alone, which leaves no file behind when the server is killed.
Display::Display()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-noreset", "-nolisten",
               "tcp", "-nolisten", "unix"}) {
  for (std::string digit; (digit = server_.read(1)) != "\n"; setting_ += digit) {
    if (digit.empty()) throw std::runtime_error("Xvfb does not start: " + server_.finish().errors);
  }
}
