// Draws frames with something left out, and reads buffers back.
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "tests/harness/batch_state.h"
#include "tests/harness/batches.h"
#include "tests/harness/harness.h"
#include "tests/harness/wrap.h"

namespace {

int passesLeft = 0;
std::function<void()> whenPassEnds;

}  // namespace

// A pass ends with the glPopAttrib that empties the attribute stack.
WRAP(glPopAttrib, void, ()) {
  __real_glPopAttrib();
  if (passesLeft == 0 || harness::isCompilingList()) return;
  if (harness::integer(GL_ATTRIB_STACK_DEPTH) == 0 && --passesLeft == 0) whenPassEnds();
}

namespace harness {
namespace {

bool hidingMarkings = false;
std::set<std::string> features;
std::set<std::string> methods;

std::string oneToALine(const std::set<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) lines += name + "\n";
  return lines;
}

// Four bytes a pixel, bottom row first.
std::string readPixels(GLenum format, GLenum type) {
  const int width = glutGet(GLUT_WINDOW_WIDTH);
  const int height = glutGet(GLUT_WINDOW_HEIGHT);
  std::string bytes(size_t(4) * width * height, '\0');
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glReadPixels(0, 0, width, height, format, type, bytes.data());
  glPopClientAttrib();
  return bytes;
}

std::string readBuffer(const std::string& buffer) {
  if (buffer == "stencil") return readPixels(GL_STENCIL_INDEX, GL_FLOAT);
  if (buffer == "depth") return readPixels(GL_DEPTH_COMPONENT, GL_FLOAT);
  const GLint source = integer(GL_READ_BUFFER);
  if (integer(GL_READ_FRAMEBUFFER_BINDING) == 0) glReadBuffer(GL_BACK);
  std::string bytes = readPixels(GL_RGBA, GL_UNSIGNED_BYTE);
  glReadBuffer(source);
  return bytes;
}

BatchFilter::Undo dim(GLenum light, float share) {
  const GLfloat black[] = {0, 0, 0, 1};
  glm::vec4 diffuse;
  glm::vec4 specular;
  glGetLightfv(light, GL_DIFFUSE, glm::value_ptr(diffuse));
  glGetLightfv(light, GL_SPECULAR, glm::value_ptr(specular));
  glLightfv(light, GL_DIFFUSE, glm::value_ptr(share * diffuse));
  glLightfv(light, GL_SPECULAR, black);
  return [=] {
    glLightfv(light, GL_DIFFUSE, glm::value_ptr(diffuse));
    glLightfv(light, GL_SPECULAR, glm::value_ptr(specular));
  };
}

BatchFilter::Undo discard() {
  if (glIsEnabled(GL_RASTERIZER_DISCARD) || integer(GL_RENDER_MODE) != GL_RENDER) return {};
  glEnable(GL_RASTERIZER_DISCARD);
  return [] { glDisable(GL_RASTERIZER_DISCARD); };
}

}  // namespace

std::string capture(const std::string& buffer, int pass) {
  std::string bytes;
  const auto read = [&] { bytes = readBuffer(buffer); };
  passesLeft = pass;
  whenPassEnds = read;
  display(pass == 0 ? std::function<void()>(read) : nullptr);
  passesLeft = 0;
  return bytes;
}

std::string captureDimmed(int light, float shareOfDiffuse) {
  const BatchFilter filter([=](Piece) { return dim(GL_LIGHT0 + light, shareOfDiffuse); });
  return capture("colour", 0);
}

void displayUnseen() {
  const BatchFilter filter([](Piece) { return discard(); });
  display();
}

void hideMarkings() {
  hidingMarkings = true;
  static const BatchFilter untilExit([](Piece piece) {
    return piece == Piece::Lines || integer(GL_POLYGON_MODE) != GL_FILL ? discard() : nullptr;
  });
}

bool markingsAreHidden() { return hidingMarkings; }

void noteFeature(const char* name) { features.insert(name); }
void noteMethod(const char* name) { methods.insert(name); }
std::string featuresUsed() { return oneToALine(features); }
std::string methodsUsed() { return oneToALine(methods); }

}  // namespace harness
