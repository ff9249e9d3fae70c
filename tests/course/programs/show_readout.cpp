// Shows the readout over a blue ground, on a model of a 60 Hz display with a clock of its own.
#include <GL/glew.h>
#include <GL/glut.h>

#include <chrono>

#include "common/timing.h"

namespace {

std::chrono::microseconds modelTime{0};
bool swapPending = false;
timing::Readout readout;

void display() {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT);
  modelTime += std::chrono::microseconds(900);  // the frame's own work
  timing::drawReadout(readout);
  swapPending = true;
}

void keyboard(unsigned char key, int, int) {
  timing::handleKey(key);
  if (key == 'x') readout.settings[0].value = "on";
}

void mouse(int, int, int x, int y) {
  readout.answer = timing::Lines(8, {"", "a rather long line of an answer", "1"});
  readout.askedX = x;
  readout.askedY = y;
}

}  // namespace

// These two take the place of the libraries' own. A swap returns at once, and the next glFinish
// waits for the display.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  return time_point(modelTime);
}

extern "C" void glFinish() {
  if (swapPending) modelTime += std::chrono::microseconds(15100);
  swapPending = false;
}

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE);
  glutCreateWindow("Readout");
  glClearColor(0, 0, 1, 1);
  readout.settings = {{"x", "a setting", "off"}};
  timing::startReadout(readout);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMouseFunc(mouse);
  glutMainLoop();
}
