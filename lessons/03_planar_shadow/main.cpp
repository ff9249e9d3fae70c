// Lesson 03: planar shadows, after Blinn (1988).
//
// Four casters throw shadows on a floor and a wall. The trick: sliding a vertex along the light's
// ray until it meets a plane is a projection, so one matrix flattens a whole caster into its
// shadow. The limit: only planes receive, so the casters shade neither each other nor themselves.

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
#include "planar_shadow.h"
#include "scene.h"

namespace {

constexpr char kName[] = "03_planar_shadow";
constexpr char kUsage[] =
    "Usage: 03_planar_shadow [-geometry WxH]\n"
    "Blinn's matrix flattens each caster onto the floor and the wall.";

constexpr double kPeriodSeconds = 12;
constexpr float kLampDistance = 5.5f;
const glm::vec3 kCentre(0, 1, 0);

// Input keeps the pose between these: in front of the wall, and above the floor.
const Pose kLowest{{-80, 4}, {-90, 0}, 4};
const Pose kHighest{{80, 85}, {90, 90}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool showRays = false;
  bool pointLight = false;
  inspect::Stop stop = inspect::Stop::Never;
};
Settings settings;

// ---- The camera and the light ----

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::mat4 view() {
  const glm::vec3 eye = kCentre + settings.pose.eyeDistance * direction(settings.pose.eye);
  return glm::lookAt(eye, kCentre, glm::vec3(0, 1, 0));
}

// As for glLightfv: w is 1 for a point, and 0 for the direction of a light at infinity.
glm::vec4 lightPosition() {
  const glm::vec3 towards = direction(settings.pose.light);
  return settings.pointLight ? glm::vec4(kLampDistance * towards, 1) : glm::vec4(towards, 0);
}

// ---- The frame ----

bool isPlainFrame() { return settings.stop == inspect::Stop::Never && !faults::anyIsOn(); }

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "rays to the shadows", timing::onOff(settings.showRays)},
                   {"p", "light", settings.pointLight ? "point" : "at infinity"}};
  text.faults = faults::lines();
  if (settings.shadowsOn) text.caption = inspect::caption(settings.stop);
  return text;
}

void beginFrame(const glm::vec4& light) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadMatrixf(glm::value_ptr(view()));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  faults::misplaceLight(light);
}

void endFrame(float phase, const glm::vec4& light) {
  if (settings.shadowsOn && settings.stop != inspect::Stop::Never) inspect::drawStencil();
  if (settings.pointLight) inspect::drawLamp(light);
  if (settings.showRays) inspect::drawRays(phase, light);
  timing::drawReadout(readout());
  glutSwapBuffers();
}

void display() {
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec4 light = lightPosition();
  const auto casters = [&] { drawCasters(phase); };
  beginFrame(light);
  casters();
  for (const Receiver& each : kReceivers) {
    const auto receiver = [&] { drawReceiver(each, light); };
    if (!settings.shadowsOn) {
      receiver();
    } else if (isPlainFrame()) {
      planar_shadow::draw(planeOf(each), receiver, casters);
    } else {
      inspect::drawInSteps(settings.stop, planeOf(each), light, receiver, casters);
    }
  }
  endFrame(phase, light);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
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
    case '\t': settings.stop = inspect::next(settings.stop); break;
    case 's': timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off"); break;
    case 'v':
      timing::toggle(settings.showRays, "Each corner slides along a ray to its shadow",
                     "Rays hidden");
      break;
    case 'p':
      timing::toggle(settings.pointLight, "A lamp: the rays spread, and the shadows grow",
                     "The sun: the rays are parallel");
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
  const float aspect = float(std::max(width, 1)) / std::max(height, 1);
  const float halfHeight = glm::tan(glm::radians(20.f)) * std::max(1.f, 4 / (3 * aspect));
  const glm::mat4 projection = glm::perspective(2 * glm::atan(halfHeight), aspect, 0.5f, 100.f);
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection));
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

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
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
