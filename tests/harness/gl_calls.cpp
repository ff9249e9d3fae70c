// Stands in front of every GL function that draws, or that changes or reads the state that the
// recorder asks for. Defined in the program itself, these catch the calls of GLU and GLUT as well,
// which --wrap cannot reach, and glXGetProcAddress hands them to GLEW and its like.
#ifndef _WIN32
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <dlfcn.h>

#include <map>
#include <string>
#include <tuple>

#include "tests/harness/batches.h"
#include "tests/harness/harness.h"

namespace {

using namespace harness;
using Address = void (*)();

Address inLibrary(const char* name) {
  static const auto find =
      reinterpret_cast<Address (*)(const char*)>(dlsym(RTLD_NEXT, "glXGetProcAddressARB"));
  return find(name);
}

std::map<std::string, Address>& replacements() {
  static std::map<std::string, Address> byName;
  return byName;
}

template <class Function>
struct Signature;

template <class Result, class... Parameters>
struct Signature<Result(Parameters...)> {
  using Returns = Result;
  template <int N>
  using Takes = std::tuple_element_t<N, std::tuple<Parameters...>>;
};

// The name at index `i` of glCallLists's array.
GLuint listName(GLenum type, const void* names, int i) {
  const auto* bytes = static_cast<const GLubyte*>(names);
  switch (type) {
    case GL_BYTE: return static_cast<const GLbyte*>(names)[i];
    case GL_UNSIGNED_BYTE: return bytes[i];
    case GL_SHORT: return static_cast<const GLshort*>(names)[i];
    case GL_UNSIGNED_SHORT: return static_cast<const GLushort*>(names)[i];
    case GL_FLOAT: return GLuint(static_cast<const GLfloat*>(names)[i]);
    case GL_INT:
    case GL_UNSIGNED_INT: return static_cast<const GLuint*>(names)[i];
    default: break;
  }
  const int length = int(type - GL_2_BYTES) + 2;
  GLuint name = 0;
  for (int byte = 0; byte < length; ++byte) name = name << 8 | bytes[i * length + byte];
  return name;
}

GLuint listBase() {
  const OwnCalls own;
  GLint base = 0;
  glGetIntegerv(GL_LIST_BASE, &base);
  return base;
}

void callLists(GLsizei count, GLenum type, const void* names) {
  for (int i = 0; i < count; ++i) {
    const GLuint name = listName(type, names, i);
    whenExecuted([name] { replayList(listBase() + name); });
  }
}

// Colours are read for screenshots, and a single depth for picking. Neither makes shadows.
void noteReading(GLenum format) {
  if (format == GL_DEPTH_COMPONENT || format == GL_DEPTH_STENCIL) noteMethod("pixels read back");
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and statements.
#define TAKES(name, n) Signature<decltype(name)>::Takes<n>
#define PARAMETERS_0(name)
#define PARAMETERS_1(name) TAKES(name, 0) a
#define PARAMETERS_2(name) PARAMETERS_1(name), TAKES(name, 1) b
#define PARAMETERS_3(name) PARAMETERS_2(name), TAKES(name, 2) c
#define PARAMETERS_4(name) PARAMETERS_3(name), TAKES(name, 3) d
#define PARAMETERS_5(name) PARAMETERS_4(name), TAKES(name, 4) e
#define PARAMETERS_6(name) PARAMETERS_5(name), TAKES(name, 5) f
#define PARAMETERS_7(name) PARAMETERS_6(name), TAKES(name, 6) g
#define PARAMETERS_8(name) PARAMETERS_7(name), TAKES(name, 7) h
#define PARAMETERS_9(name) PARAMETERS_8(name), TAKES(name, 8) i
#define ARGUMENTS_0
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c
#define ARGUMENTS_4 a, b, c, d
#define ARGUMENTS_5 a, b, c, d, e
#define ARGUMENTS_6 a, b, c, d, e, f
#define ARGUMENTS_7 a, b, c, d, e, f, g
#define ARGUMENTS_8 a, b, c, d, e, f, g, h
#define ARGUMENTS_9 a, b, c, d, e, f, g, h, i

// Defines a GL function of `count` parameters, named a, b, c and so on, that runs `first` and then
// calls the library. It is weak, because old programs have pointers of their own by such names.
#define BEFORE(name, count, first)                                                             \
  static Signature<decltype(name)>::Returns name##Replacement(PARAMETERS_##count(name)) {      \
    static const auto real = reinterpret_cast<decltype(&name)>(inLibrary(#name));              \
    if (!OwnCalls::active()) {                                                                 \
      first;                                                                                   \
    }                                                                                          \
    return real(ARGUMENTS_##count);                                                            \
  }                                                                                            \
  extern "C" [[gnu::weak]] Signature<decltype(name)>::Returns name(PARAMETERS_##count(name)) { \
    return name##Replacement(ARGUMENTS_##count);                                               \
  }                                                                                            \
  static const bool name##IsListed =                                                           \
      replacements().emplace(#name, reinterpret_cast<Address>(name##Replacement)).second;

#define INSTEAD(name, count, call) BEFORE(name, count, return call)
#define DRAWS(name, count) BEFORE(name, count, beforeDrawCall(a))
#define DRAWS_FACES(name, count) BEFORE(name, count, beforeDrawCall(GL_POLYGON))
#define STATE(name, count) BEFORE(name, count, beforeStateCall())
#define NOTED(name, count, note) BEFORE(name, count, beforeStateCall(); whenExecuted([=] { note; }))
// NOLINTEND(bugprone-macro-parentheses)

#include "tests/harness/gl_calls.inc"

extern "C" Address glXGetProcAddressARB(const char* name) {
  const auto found = replacements().find(name);
  return found == replacements().end() ? inLibrary(name) : found->second;
}

extern "C" Address glXGetProcAddress(const char* name) { return glXGetProcAddressARB(name); }
#endif
