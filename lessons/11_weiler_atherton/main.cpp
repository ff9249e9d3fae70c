// Lesson 11: shadows by polygon clipping, after Atherton, Weiler and Greenberg (1978).
//
// Blocks, beams and a star shade a room and each other, with no depth buffer and no stencil. The
// trick: an algorithm that finds the visible parts of polygons finds the lit parts too, if it looks
// from the light. The limit: the work grows with the square of the number of faces.

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "common/timing.h"
#include "faults.h"
#include "inspect.h"
#include "scene.h"
#include "weiler_atherton.h"

using namespace weiler_atherton;

namespace {

constexpr char kName[] = "11_weiler_atherton";
constexpr char kUsage[] =
    "Usage: 11_weiler_atherton [-geometry WxH]\n"
    "Polygons are clipped to what the light sees, and then to what the eye sees.";

constexpr double kPeriodSeconds = 16;
const glm::dvec3 kCentre(0, 1, 0);
const glm::vec2 kSecondLightDegrees(48, 36);

// Input keeps the pose between these: in front of the wall, and above the floor.
const Pose kLowest{{-80, 4}, {-90, 0}, 3.5f};
const Pose kHighest{{80, 85}, {90, 90}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool secondLight = false;
  inspect::Step step = inspect::Step::None;
};
Settings settings;
glm::dmat4 projection;

// ---- The camera and the lights ----

glm::dvec3 direction(glm::dvec2 degrees) {
  const glm::dvec2 angle = glm::radians(degrees);
  const double level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::dmat4 view() {
  const double distance = settings.pose.eyeDistance;
  const glm::dvec3 eye = kCentre + distance * direction(settings.pose.eye);
  return glm::lookAt(eye, kCentre, glm::dvec3(0, 1, 0));
}

bool isCloseUp() { return settings.pose.eyeDistance == kLowest.eyeDistance; }

Lights lightDirections() {
  Lights lights = {direction(settings.pose.light)};
  if (settings.secondLight) lights.push_back(direction(kSecondLightDegrees));
  return lights;
}

// ---- The frame ----

timing::Readout readout(const Faces& faces = {}, const Solution& solution = {}) {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "step shown", inspect::name(settings.step)},
                   {"l", "second light", timing::onOff(settings.secondLight)},
                   {"c", "close-up", timing::onOff(isCloseUp())}};
  text.faults = faults::lines();
  text.figures = {{"", "faces", std::to_string(faces.size())},
                  {"", "details", std::to_string(solution.details.size())},
                  {"", "visible fragments", std::to_string(solution.image.visible.size())},
                  {"", "patches", std::to_string(solution.patches.size())}};
  return text;
}

void beginFrame(const Lights& lights) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT);
  glLoadMatrixd(glm::value_ptr(view()));
  glDisable(GL_LIGHT1);
  for (GLenum i = 0; i < lights.size(); ++i) {
    glEnable(GL_LIGHT0 + i);
    glLightfv(GL_LIGHT0 + i, GL_POSITION, glm::value_ptr(glm::vec4(lights[i], 0)));
  }
}

void drawSolution(const Faces& faces, const Lights& lights, const Solution& solution) {
  if (inspect::showsPicture(settings.step)) {
    drawPatches(faces, solution.patches);
    faults::traceSlivers(faces, solution.patches);
  }
  inspect::drawStep(settings.step, solution, lightMatrix(faces, lights[0]));
}

void display() {
  const Lights lights = lightDirections();
  const glm::dmat4 camera = projection * view();
  beginFrame(lights);
  const Faces faces = facesAt(timing::phase(kPeriodSeconds));
  Solution solution;
  if (settings.shadowsOn) {
    solution = faults::anyIsOn() ? faults::solveBadly(faces, lights, camera)
                                 : solve(faces, lights, camera);
    drawSolution(faces, lights, solution);
  } else {
    drawWithDepthBuffer(faces);
  }
  timing::drawReadout(readout(faces, solution));
  glutSwapBuffers();
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  initScene();
}

void keyboard(unsigned char pressed, int, int) {
  const unsigned char key = std::tolower(pressed);
  timing::handleKey(key);
  switch (key) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case '0':
      settings = {};
      faults::reset();
      break;
    case 's':
      timing::toggle(settings.shadowsOn, "Shadows on: clipped polygons, and no depth buffer",
                     "Shadows off: the same faces, drawn through the depth buffer");
      break;
    case 'v':
      settings.step = inspect::next(settings.step);
      timing::say(inspect::sentence(settings.step));
      break;
    case 'l':
      timing::toggle(settings.secondLight, "A second, blue light: steps 1 and 2 run twice",
                     "One light");
      break;
    case 'c':
      settings.pose.eyeDistance = isCloseUp() ? Pose().eyeDistance : kLowest.eyeDistance;
      timing::say(isCloseUp() ? "Close-up: the shadows' edges stay exact" : "The whole scene");
      break;
    default: faults::handleKey(key, settings.pose);
  }
  glutPostRedisplay();
}

// ---- GLUT set-up and input: alike in every lesson from here on ----

constexpr float kZoomStep = 1.1f;

glm::ivec2 pointer;
bool dragging = false;

void turn(glm::vec2& degrees, glm::vec2 by, glm::vec2 lowest, glm::vec2 highest) {
  degrees = glm::clamp(degrees + by, lowest, highest);
  degrees.x = std::remainder(degrees.x, 360.f);
  glutPostRedisplay();
}

void zoom(float factor) {
  float& distance = settings.pose.eyeDistance;
  distance = std::clamp(factor * distance, kLowest.eyeDistance, kHighest.eyeDistance);
  glutPostRedisplay();
}

void special(int key, int, int) {
  constexpr float kStepDegrees = 3;
  const glm::vec2 steps((key == GLUT_KEY_RIGHT) - (key == GLUT_KEY_LEFT),
                        (key == GLUT_KEY_UP) - (key == GLUT_KEY_DOWN));
  turn(settings.pose.light, kStepDegrees * steps, kLowest.light, kHighest.light);
  if (key == GLUT_KEY_PAGE_UP) zoom(1 / kZoomStep);
  if (key == GLUT_KEY_PAGE_DOWN) zoom(kZoomStep);
}

void mouse(int button, int state, int x, int y) {
  constexpr int kWheelUp = 3;
  constexpr int kWheelDown = 4;
  if (button == GLUT_LEFT_BUTTON) dragging = state == GLUT_DOWN;
  if (button == kWheelUp && state == GLUT_DOWN) zoom(1 / kZoomStep);
  if (button == kWheelDown && state == GLUT_DOWN) zoom(kZoomStep);
  pointer = {x, y};
}

void motion(int x, int y) {
  constexpr float kDegreesPerPixel = 0.4f;
  const glm::vec2 pixels(pointer.x - x, y - pointer.y);
  if (dragging) turn(settings.pose.eye, kDegreesPerPixel * pixels, kLowest.eye, kHighest.eye);
  pointer = {x, y};
}

// A window narrower than 4:3 sees more above and below, instead of less at the sides.
void reshape(int width, int height) {
  const double aspect = double(std::max(width, 1)) / std::max(height, 1);
  const double halfHeight = glm::tan(glm::radians(20.0)) * std::max(1.0, 4 / (3 * aspect));
  projection = glm::perspective(2 * glm::atan(halfHeight), aspect, 0.5, 100.0);
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixd(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
}

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "%s needs %s, which this OpenGL driver does not offer\n", kName, what);
  std::exit(EXIT_FAILURE);
}

int printHelp(std::FILE* stream, int status) {
  std::fputs(timing::help(kUsage, readout()).c_str(), stream);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  if (std::count(argv + 1, argv + argc, std::string("--help"))) return printHelp(stdout, 0);
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);  // takes GLUT's own options out of argv
  if (argc > 1) return printHelp(stderr, 2);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth buffer");
  glutCreateWindow(kName);
  timing::start();
  init();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutSpecialFunc(special);
  glutMouseFunc(mouse);
  glutMotionFunc(motion);
  timing::startReadout(readout());
  glutMainLoop();
}
