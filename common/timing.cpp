// The animation clock, and the one timer that asks for frames.
#include "common/timing.h"

#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace timing {
namespace {

constexpr int kFrameMilliseconds = 16;

std::int64_t clockMilliseconds = 0;
std::uint32_t lastReading = 0;
bool paused = false;
bool visible = true;
bool timerPending = false;

// GLUT's clock overflows after 25 days, but the difference of two readings stays right.
void updateClock() {
  const std::uint32_t reading = glutGet(GLUT_ELAPSED_TIME);
  if (!paused) clockMilliseconds += static_cast<std::int32_t>(reading - lastReading);
  lastReading = reading;
}

// A GLUT timer cannot be cancelled, so a second one is never set while the first is pending.
void setTimer() {
  if (timerPending || paused || !visible) return;
  timerPending = true;
  const auto expire = [](int) {
    timerPending = false;
    glutPostRedisplay();
    setTimer();
  };
  glutTimerFunc(kFrameMilliseconds, expire, 0);
}

// With indirect GLX, a server may give a context that has no GL behind it. That one has no version,
// draws nothing, and answers each glGet with rubbish.
void requireWorkingGl() {
  const GLubyte* version = glGetString(GL_VERSION);
  if (version != nullptr && version[0] != '\0') return;
  std::fputs("This display's OpenGL does not answer: indirect GLX may be the cause\n", stderr);
  std::exit(EXIT_FAILURE);
}

}  // namespace

void start() {
  requireWorkingGl();
  glutVisibilityFunc([](int state) {
    visible = state == GLUT_VISIBLE;
    setTimer();
  });
#ifdef __APPLE__
  glutWMCloseFunc([] { std::exit(EXIT_SUCCESS); });  // or the close button does nothing
#endif
  setTimer();
}

float phase(double periodSeconds) {
  constexpr double kTurn = 6.283185307179586;
  updateClock();
  return float(kTurn * std::fmod(clockMilliseconds / 1000.0, periodSeconds) / periodSeconds);
}

bool isPaused() { return paused; }

void handleKey(unsigned char key) {
  handleReadoutKey(key);
  updateClock();
  if (key == ' ') toggle(paused, "Paused: '.' steps one frame", "Running");
  if (key == '.') {
    paused = true;
    clockMilliseconds += kFrameMilliseconds;
    say("One frame on: space runs again");
  }
  if (key == '0') {
    paused = false;
    clockMilliseconds = 0;
    say("Everything is as it was at the start");
  }
  setTimer();
}

}  // namespace timing
