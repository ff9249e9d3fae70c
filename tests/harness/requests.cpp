// Reads the tests' requests and answers them, in place of GLUT's main loop.
#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "tests/harness/batches.h"
#include "tests/harness/harness.h"
#include "tests/harness/protocol.h"
#include "tests/harness/wrap.h"

namespace harness {
namespace {

std::FILE* requests = nullptr;
std::FILE* replies = nullptr;

// Requests and replies take over standard input and output before any of the program's code runs.
// The program's own text goes to stderr.
[[gnu::constructor(101)]] void takeStreams() {
  requests = fdopen(dup(STDIN_FILENO), "r");
  replies = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);
#ifdef _WIN32
  setmode(fileno(replies), O_BINARY);
#else
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
#endif
}

void reply(const std::string& bytes) {
  const std::uint64_t size = bytes.size();
  std::fwrite(&size, sizeof size, 1, replies);
  std::fwrite(bytes.data(), 1, bytes.size(), replies);
  std::fflush(replies);
}

std::string timeFrame() {
  const auto start = std::chrono::steady_clock::now();
  display();
  showFrame();
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  return std::to_string(spent.count());
}

std::string glText(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

// The requests that want no reply. Returns whether this is one of them.
bool obey(const std::string& verb, long long number, int b, int c, int d) {
  const int a = int(number);
  if (verb == "clock") {
    setClock(number);
  } else if (verb == "wait") {
    setClock(readClock() + number);
  } else if (verb == "menu") {
    chooseMenuEntry(a);
  } else if (verb == "unseen") {
    displayUnseen();
  } else if (verb == "hide") {
    hideMarkings();
  } else if (verb == "key" || verb == "keyup") {
    sendKey(static_cast<unsigned char>(a), verb == "key");
  } else if (verb == "special" || verb == "specialup") {
    sendSpecialKey(a, verb == "special");
  } else if (verb == "button") {
    sendButton(a, b, c, d);
  } else if (verb == "motion") {
    sendMotion(a, b);
  } else if (verb == "visible") {
    sendVisibility(a != 0);
  } else if (verb == "resize") {
    resize(a, b);
  } else {
    return false;
  }
  return true;
}

std::string answer(const std::string& request) {
  std::istringstream words(request);
  std::string verb;
  double number = 0;
  int b = 0;
  int c = 0;
  int d = 0;
  words >> verb >> number >> b >> c >> d;
  if (obey(verb, static_cast<long long>(number), b, c, d)) return {};

  const int a = int(number);
  if (verb == "colour" || verb == "stencil" || verb == "depth") return capture(verb, a);
  if (verb == "record") return record(float(number));
  if (verb == "time") return timeFrame();
  if (verb == "run") return std::to_string(runFor(a));
  if (verb == "text") return takeText();
  if (verb == "faults") return takeFaults();
  if (verb == "objects") return countObjects();
  if (verb == "renderer") return glText(GL_RENDERER) + ", OpenGL " + glText(GL_VERSION);
  if (verb == "size") {
    return std::to_string(glutGet(GLUT_WINDOW_WIDTH)) + " " +
           std::to_string(glutGet(GLUT_WINDOW_HEIGHT));
  }
  if (verb == "resizable") return followsResizing() ? "yes" : "no";
  if (verb == "dark") return captureDimmed(a, 0);
  if (verb == "matte") return captureDimmed(a, protocol::kMatteShare);
  if (verb == "faces") return std::to_string(facesDrawn());
  if (verb == "features") return featuresUsed();
  if (verb == "methods") return methodsUsed();
  if (verb == "menus") return menuEntries();
  refuse("there is no request '" + verb + "'");
}

}  // namespace

void serve() {
  char request[256];
  while (std::fgets(request, sizeof request, requests)) reply(answer(request));
  std::exit(EXIT_SUCCESS);
}

void refuse(const std::string& reason) {
  std::fprintf(stderr, "\n%s%s\n", protocol::kRefusal, reason.c_str());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace harness
