#include "tests/judge/driving/display.h"

#include <csignal>

// The server takes the first free number, and prints it when it is ready.
Display::Display()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-noreset", "-nolisten",
               "tcp"}) {
  for (std::string digit; (digit = server_.read(1)) != "\n"; setting_ += digit) {
    if (digit.empty()) throw std::runtime_error("Xvfb does not start: " + server_.finish().errors);
  }
}

// Asked to end, it removes its socket.
Display::~Display() {
  kill(server_.id(), SIGTERM);
  try {
    server_.finish();
  } catch (const Hang&) {
    return;  // Then it is killed.
  }
}
