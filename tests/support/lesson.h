// A lesson, or any GLUT program, running under the harness with its clock stopped at zero.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>

#include "tests/support/image.h"
#include "tests/support/process.h"
#include "tests/support/recording.h"

struct Launch {
  Strings arguments = {};
  Strings environment = {};
  Strings hiddenExtensions = {};  // such as "GL_ARB_shadow"
  // A lesson has its readout hidden, and a frame with a GL error, NaN or unbalanced stack throws.
  bool isLesson = true;
  int patienceSeconds = 120;
  Strings launcher = {};    // such as "wine"
  std::string folder = {};  // where it runs, if not here
};

// Thrown when the program ends instead of answering.
struct Ended : std::runtime_error {
  explicit Ended(const Outcome& how);
  Outcome outcome;
};

struct ReadoutLine {
  Strings keys;
  std::string label;
  std::string value;
  std::string group;  // Keys, Settings, Faults, Figures or This pixel
};

Strings allLessons();  // in order

// "03" or "03_planar_shadow" gives "03_planar_shadow". Anything else throws.
std::string lessonNamed(const std::string& numberOrName);

// The settings that select the renderer in SHADOW_RENDERER, which is llvmpipe by default.
Strings rendererEnvironment();

class Lesson {
 public:
  // `program` is a name in the build's harness folder, or an absolute path.
  explicit Lesson(const std::string& program, const Launch& launch = {});
  ~Lesson();

  // Types each character. Also: <left> <right> <up> <down> <space> <esc> <tab>, and the wheel's
  // <in> and <out>, with a count as in <up 5>; <drag DX DY>; and <click X Y>, a right click. Pixels
  // count from the top left.
  void input(const std::string& script);
  void press(unsigned char key);
  void drag(int dx, int dy);
  void click(int button, int x, int y);
  void resize(int width, int height);
  void hideReadout();
  void setVisible(bool visible);
  void setClock(long long milliseconds);
  // Advances the clock through the program's timers. Returns how many frames it asked for.
  int runFor(int milliseconds);

  // Each of these draws a frame. A `pass` above 0 reads the buffer after that many passes, where a
  // pass ends with the glPopAttrib that empties the attribute stack.
  Image frame(int pass = 0);
  Grid<float> stencil(int pass = 0);
  Grid<float> depth(int pass = 0);
  Image frameWithoutLight();  // as if GL_LIGHT0 gave no diffuse or specular light
  Recording record();  // the triangles drawn under GL_LIGHTING, with their camera and GL_LIGHT0
  std::vector<ReadoutLine> readout();  // the list that '?' opens, and a right click's answer
  std::string sentence();              // the strip's caption and sentence, without its last row
  std::string status();                // that last row, with the frame time
  std::string value(const std::string& keyOrLabel);  // from the readout; throws if there is none
  double timeFrame();                                // milliseconds, to the end of the swap

  glm::ivec2 size();
  int liveObjects();                               // textures and display lists
  long kilobytes(const std::string& field) const;  // from /proc/PID/status, such as "VmHWM"
  std::string driver();

  // Sends one of the requests that harness/requests.cpp answers.
  std::string ask(const std::string& verb, const std::vector<double>& numbers = {});

 private:
  std::string draw(const std::string& verb, double number = 0);
  Strings readoutRows();
  template <class Result>
  Result readGrid(const std::string& verb, int pass);

  Process process_;
  bool isLesson_;
  bool readoutShown_ = true;
  bool listOpen_ = false;
};
