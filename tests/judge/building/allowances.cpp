#include "tests/judge/building/allowances.h"

#include <glib.h>

namespace {

const std::string kStandIns = SOURCE_DIR "/tests/judge/building/include/";

bool says(const std::string& errors, const std::string& pattern) {
  return g_regex_match_simple(pattern.c_str(), errors.c_str(), G_REGEX_RAW, GRegexMatchFlags(0));
}

// Does the program declare something by a name that the C library has?
bool clashes(const std::string& errors, const std::string& name) {
  const std::string word = "\\b" + name + "\\b";
  return says(errors, "(ambiguating new declaration of|conflicting types for) '[^']*" + word) ||
         says(errors, word + "[^'\\n]*' redeclared as different kind");
}

}  // namespace

std::vector<std::string> allowancesFor(const std::string& errors) {
  std::vector<std::string> options;
  // Visual C++ starts in C++14, which has no std::size, std::data or std::byte to clash with.
  if (says(errors, "reference to '(size|data|byte|empty|clamp|sample|beta)' is ambiguous")) {
    options.emplace_back("-std=gnu++14");
  }
  // GLUT is included only under _WIN32 or __APPLE__.
  if (says(errors, "'(GLfloat|GLuint|glBegin|glClear|glEnable|glutInit)' (was not|does not)")) {
    options.insert(options.end(), {"-include", kStandIns + "apple.h"});
  }
  const size_t before = options.size();
  for (const std::string name : {"index", "random", "y0", "y1", "j0", "j1", "gamma"}) {
    if (clashes(errors, name)) options.push_back("-DOWN_" + name);
  }
  if (options.size() > before || says(errors, "was not declared in this scope")) {
    options.insert(options.end(), {"-include", kStandIns + "c_library.h"});
  }
  return options;
}
