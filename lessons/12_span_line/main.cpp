// Lesson 12: shadows in a scan-line renderer, after Appel (1968) and Bouknight and Kelley (1970).
//
// Solids shade a floor, a wall and each other, and GL only shows the finished pixels. The trick: a
// pre-process lists the few polygons that can shade each polygon; the renderer projects just those
// onto its plane, and splits its spans where their shadows start and end. The limit: the work grows
// with the number of such pairs, and all of it falls to the CPU.

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <array>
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
#include "paint.h"
#include "scene.h"
#include "span_line.h"
#include "textbook.h"

using namespace span_line;

namespace {

constexpr char kName[] = "12_span_line";
constexpr char kUsage[] =
    "Usage: 12_span_line [-geometry WxH]\n"
    "A scan-line renderer splits each visible span by the shadows of its polygon's shadow pairs.";

constexpr double kPeriodSeconds = 24;
constexpr double kLampDistance = 8.5;
constexpr std::array<int, 4> kSceneSizes = {kFewestPolygons, 400, 1000, 2500};
const glm::dvec3 kCentre(0, 1, 0);

// Input keeps the pose between these: in front of the wall, above the floor, and outside the arch.
const Pose kLowest{{-80, 4}, {-90, 0}, 5.5f};
const Pose kHighest{{80, 85}, {90, 90}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool tryAllPairs = false;
  size_t sceneSize = 0;  // in kSceneSizes
  inspect::Marked marked = inspect::Marked::Nothing;
  int lineStop = inspect::kLineStops / 2;
};
Settings settings;
glm::dmat4 projection;
glm::ivec2 windowSize;

// ---- The camera and the light ----

glm::dvec3 direction(glm::dvec2 degrees) {
  const glm::dvec2 angle = glm::radians(degrees);
  const double level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::dvec3 eyePosition() {
  const double distance = settings.pose.eyeDistance;
  return kCentre + distance * direction(settings.pose.eye);
}

glm::dmat4 worldToEye() { return glm::lookAt(eyePosition(), kCentre, glm::dvec3(0, 1, 0)); }

glm::dvec3 lightPosition() { return kLampDistance * direction(settings.pose.light); }

// ---- The frame ----

int polygonCount() { return kSceneSizes[settings.sceneSize]; }

std::string lineHeight() {
  return std::to_string(settings.lineStop) + "/" + std::to_string(inspect::kLineStops);
}

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "spans by case", inspect::name(settings.marked)},
                   {"[ ]", "scan line", lineHeight()},
                   {"b", "pairs to try", settings.tryAllPairs ? "all" : "shadow pairs"},
                   {"n", "polygons", std::to_string(polygonCount())}};
  text.faults = faults::lines();
  if (settings.shadowsOn) text.caption = inspect::legend(settings.marked);
  return text;
}

void drawWithShadows(const Polygons& scene, const glm::dvec3& light, timing::Lines& figures) {
  const View view(projection * worldToEye(), eyePosition(), windowSize);
  const ShadowPairs pairs =
      settings.tryAllPairs ? textbook::allPairs(scene, light) : findShadowPairs(scene, light);
  Findings found = findSpans(scene, pairs, light, view);
  faults::spoil(scene, pairs, light, view, found);
  paintSpans(scene, found, light, kPalette, view);

  figures.push_back(inspect::countPairs(scene, pairs, light));
  inspect::drawMarks(settings.marked, settings.lineStop, scene, pairs, found, view, figures);
}

void display() {
  timing::startFrame();
  const Polygons scene = sceneAt(timing::phase(kPeriodSeconds), polygonCount());
  const glm::dvec3 light = lightPosition();
  timing::Readout text = readout();
  glLoadMatrixd(glm::value_ptr(worldToEye()));
  if (settings.shadowsOn) {
    drawWithShadows(scene, light, text.figures);
  } else {
    drawWithDepthBuffer(scene, light);
  }
  inspect::drawLamp(light);
  timing::drawReadout(text);
  glutSwapBuffers();
}

void moveLine(int stops) {
  settings.lineStop = std::clamp(settings.lineStop + stops, 0, inspect::kLineStops - 1);
  timing::say("The scan line that v marks is " + lineHeight() + " of the way up");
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
      timing::toggle(settings.shadowsOn, "Shadows on: spans, and no depth buffer",
                     "Shadows off: the same polygons, drawn through the depth buffer");
      break;
    case 'v':
      settings.marked = inspect::next(settings.marked);
      timing::say(inspect::sentence(settings.marked));
      break;
    case '[': moveLine(-1); break;
    case ']': moveLine(1); break;
    case 'b':
      timing::toggle(settings.tryAllPairs,
                     "No pre-process: every caster is projected onto every receiver",
                     "The pre-process keeps only the pairs that overlap as the light sees them");
      break;
    case 'n':
      settings.sceneSize = (settings.sceneSize + 1) % kSceneSizes.size();
      timing::say("The scene has " + std::to_string(polygonCount()) + " polygons");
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
  windowSize = {std::max(width, 1), std::max(height, 1)};
  const double aspect = double(windowSize.x) / windowSize.y;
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
  initScene();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutSpecialFunc(special);
  glutMouseFunc(mouse);
  glutMotionFunc(motion);
  timing::startReadout(readout());
  glutMainLoop();
}
