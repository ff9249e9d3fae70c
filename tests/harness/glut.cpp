// Takes GLUT's place between the program and its window: callbacks, clock, timers and swap.
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "tests/harness/batches.h"
#include "tests/harness/harness.h"
#include "tests/harness/wrap.h"

namespace {

struct Callbacks {
  void (*display)();
  void (*idle)();
  void (*reshape)(int, int);
  void (*keyboard)(unsigned char, int, int);
  void (*keyboardUp)(unsigned char, int, int);
  void (*special)(int, int, int);
  void (*specialUp)(int, int, int);
  void (*mouse)(int, int, int, int);
  void (*motion)(int, int);
  void (*visibility)(int);
} callbacks;

long long now = 0;
int clockReadings = 0;  // since the last frame or tick
std::multimap<long long, std::pair<void (*)(int), int>> timers;
bool frameWanted = false;
std::string text;
bool menuIsOpen = false;

int swaps = 0;
long long facesAtStartOfFrame = 0;
std::function<void()> whenFrameIsComplete;

bool frameIsEmpty() { return harness::facesDrawn() == facesAtStartOfFrame; }

void completeFrame() {
  harness::beforeStateCall();
  if (whenFrameIsComplete) std::exchange(whenFrameIsComplete, nullptr)();
}

}  // namespace

WRAP(glutDisplayFunc, void, (void (*f)())) { callbacks.display = f; }
WRAP(glutIdleFunc, void, (void (*f)())) { callbacks.idle = f; }
WRAP(glutReshapeFunc, void, (void (*f)(int, int))) { callbacks.reshape = f; }
WRAP(glutKeyboardFunc, void, (void (*f)(unsigned char, int, int))) { callbacks.keyboard = f; }
WRAP(glutSpecialFunc, void, (void (*f)(int, int, int))) { callbacks.special = f; }
WRAP(glutKeyboardUpFunc, void, (void (*f)(unsigned char, int, int))) { callbacks.keyboardUp = f; }
WRAP(glutSpecialUpFunc, void, (void (*f)(int, int, int))) { callbacks.specialUp = f; }
WRAP(glutMouseFunc, void, (void (*f)(int, int, int, int))) { callbacks.mouse = f; }
WRAP(glutMotionFunc, void, (void (*f)(int, int))) { callbacks.motion = f; }
WRAP(glutVisibilityFunc, void, (void (*f)(int))) { callbacks.visibility = f; }
WRAP(glutWindowStatusFunc, void, (void (*f)(int))) { callbacks.visibility = f; }
WRAP(glutPostRedisplay, void, ()) { frameWanted = true; }

// The frame stays in the back buffer, to be read.
WRAP(glutSwapBuffers, void, ()) {
  ++swaps;
  if (!frameIsEmpty()) completeFrame();
}

// Windows may overlap, and only a back buffer is safe from that.
WRAP(glutInitDisplayMode, void, (unsigned mode)) { __real_glutInitDisplayMode(mode | GLUT_DOUBLE); }

WRAP(glutTimerFunc, void, (unsigned delay, void (*f)(int), int value)) {
  timers.insert({now + (delay > 0 ? delay : 1), {f, value}});
}

WRAP(glutGet, int, (GLenum what)) {
  return what == GLUT_ELAPSED_TIME ? static_cast<int>(harness::readClock()) : __real_glutGet(what);
}

// Another title, so that the test of the plain program never finds this window.
WRAP(glutCreateWindow, int, (const char*)) {
  static int windows = 0;
  if (++windows > 1) harness::refuse("it opens more than one window");
  return __real_glutCreateWindow("harness");
}

// Every visual of Xvfb that has a depth buffer has a stencil too, so its absence is acted.
WRAP(glGetIntegerv, void, (GLenum what, GLint* value)) {
  __real_glGetIntegerv(what, value);
  if (what == GL_STENCIL_BITS && std::getenv("HARNESS_NO_STENCIL")) *value = 0;
}

// A context with no GL behind it, as indirect GLX can give, has empty strings.
WRAP(glGetString, const GLubyte*, (GLenum what)) {
  static const GLubyte kEmpty[] = {0};
  return std::getenv("HARNESS_NO_GL") ? kEmpty : __real_glGetString(what);
}

// So is a depth buffer of 16 bits, as a program finds it when it reads back one depth.
WRAP(glReadPixels, void,
     (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels)) {
  __real_glReadPixels(x, y, width, height, format, type, pixels);
  if (format != GL_DEPTH_COMPONENT || type != GL_FLOAT || width * height != 1) return;
  float& depth = *static_cast<float*>(pixels);
  if (std::getenv("HARNESS_SHALLOW_DEPTH")) depth = std::round(depth * 65535) / 65535;
}

WRAP(glRasterPos2i, void, (GLint x, GLint y)) {
  text += '\n';
  __real_glRasterPos2i(x, y);
}

WRAP(glutBitmapCharacter, void, (void* font, int letter)) {
  text += static_cast<char>(letter);
  __real_glutBitmapCharacter(font, letter);
}

WRAP(glutMainLoopEvent, void, ()) { harness::refuse("it has its own loop, not glutMainLoop"); }

WRAP(glutMainLoop, void, ()) {
  __real_glutDisplayFunc([] {});
  __real_glutReshapeFunc([](int, int) {});
  __real_glutMainLoopEvent();
  harness::resize(glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT));
  harness::sendVisibility(true);  // Some programs start their animation here.
  harness::serve();
}

namespace harness {

void display(const std::function<void()>& whenComplete) {
  const int swapsBefore = swaps;
  clockReadings = 0;
  text.clear();
  facesAtStartOfFrame = facesDrawn();
  whenFrameIsComplete = whenComplete;
  if (callbacks.display) callbacks.display();
  // Some programs draw from the idle callback alone.
  if (callbacks.idle && frameIsEmpty() && swaps == swapsBefore) callbacks.idle();
  completeFrame();
}

void sendKey(unsigned char key, bool down) {
  if (const auto callback = down ? callbacks.keyboard : callbacks.keyboardUp) callback(key, 0, 0);
}

void sendSpecialKey(int key, bool down) {
  if (const auto callback = down ? callbacks.special : callbacks.specialUp) callback(key, 0, 0);
}

void sendButton(int button, int state, int x, int y) {
  menuIsOpen = opensMenu(button) && state == GLUT_DOWN;
  if (callbacks.mouse && !opensMenu(button)) callbacks.mouse(button, state, x, y);
}

void sendMotion(int x, int y) {
  if (callbacks.motion && !menuIsOpen) callbacks.motion(x, y);
}

void sendVisibility(bool visible) {
  if (callbacks.visibility) callbacks.visibility(visible ? GLUT_VISIBLE : GLUT_NOT_VISIBLE);
}

void resize(int width, int height) {
  while (glutGet(GLUT_WINDOW_WIDTH) != width || glutGet(GLUT_WINDOW_HEIGHT) != height) {
    glutReshapeWindow(width, height);
    __real_glutMainLoopEvent();
  }
  __real_glutSwapBuffers();  // Mesa takes note of the new size here.
  if (callbacks.reshape) {
    callbacks.reshape(width, height);
  } else {
    glViewport(0, 0, width, height);
  }
}

bool followsResizing() { return callbacks.reshape != nullptr; }

void setClock(long long milliseconds) {
  decltype(timers) moved;
  for (const auto& [due, timer] : timers) moved.insert({due + milliseconds - now, timer});
  timers = moved;
  now = milliseconds;
}

// A program that spins until the clock moves would never stop, so in the end it does move.
long long readClock() {
  constexpr int kSpinning = 20000;
  if (++clockReadings > kSpinning) ++now;
  return now;
}

// Callbacks that draw their own frames are left out after a few, which would only cost time.
int runFor(int milliseconds) {
  constexpr int kIdleMilliseconds = 16;
  constexpr int kMostFrames = 8;
  const int swapsBefore = swaps;
  int frames = 0;
  for (int i = 0; i < milliseconds; ++i) {
    ++now;
    clockReadings = 0;
    if (swaps - swapsBefore >= kMostFrames) continue;
    const long long tick = now;
    while (!timers.empty() && timers.begin()->first <= tick) {
      const auto [callback, value] = timers.extract(timers.begin()).mapped();
      callback(value);
    }
    if (callbacks.idle && i % kIdleMilliseconds == 0) callbacks.idle();
    frames += std::exchange(frameWanted, false);
  }
  return frames;
}

void showFrame() {
  glFinish();
  __real_glutSwapBuffers();
}

std::string takeText() { return std::exchange(text, {}); }

}  // namespace harness
