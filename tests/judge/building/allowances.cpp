#include "tests/judge/building/allowances.h"

#include <glib.h>

#include <fstream>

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

std::vector<std::string> allowancesFor(const std::string& errors, const std::string& header) {
  std::vector<std::string> options;
  // Visual C++ starts in C++14, which has no std::size, std::data or std::byte to clash with.
  if (says(errors, "reference to '(size|data|byte|empty|clamp|sample|beta)' is ambiguous")) {
    options.emplace_back("-std=gnu++14");
  }
  // GLUT is included only under _WIN32 or __APPLE__.
  if (says(errors, "'(GLfloat|GLuint|glBegin|glClear|glEnable|glutInit)' (was not|does not)")) {
    options.insert(options.end(), {"-include", kStandIns + "apple.h"});
  }
  // On Windows, glut.h includes windows.h.
  if (says(errors, "\\b(CALLBACK|WINAPI|UINT|BOOL|BYTE|D?WORD|LONG|TRUE|FALSE|MAX_PATH)\\b")) {
    options.insert(options.end(), {"-include", kStandIns + "windows.h"});
  }
  // Linux's library has taken these names. A program that uses one for itself gets another.
  std::string renamings;
  for (const std::string name : {"index", "random", "y0", "y1", "j0", "j1", "gamma"}) {
    if (clashes(errors, name)) renamings.append("#define " + name).append(" own_" + name + "\n");
  }
  if (!renamings.empty() || says(errors, "was not declared in this scope")) {
    std::ofstream(header) << renamings;
    options.insert(options.end(), {"-include", kStandIns + "c_library.h", "-include", header});
  }
  return options;
}
