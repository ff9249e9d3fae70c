// Lesson 08: shadow maps for a light inside the view.
//
// A lamp circles among the furniture of a room. The trick: no frustum sees all round, but six do,
// one through each face of a cube. Each is lesson 07 again, kept to its own pyramid by clip planes.
// The limit: six maps to draw and store for every light, and their texels still show.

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
#include "point_shadow_map.h"
#include "scene.h"

namespace {

constexpr char kName[] = "08_point_shadow_map";
constexpr char kUsage[] =
    "Usage: 08_point_shadow_map [-geometry WxH]\n"
    "Six shadow maps, one for each face of a cube, surround a lamp inside a room.";

constexpr double kPeriodSeconds = 12;
constexpr int kMapSize = 1024;
const glm::vec3 kCentre(0, 0.9f, 0);
const point_shadow_map::Sphere kCasterBounds{{0, 2, 0}, 5};

// The lamp moves on a dome over the table. Everything keeps at least 0.4 clear of it.
const glm::vec3 kDomeCentre(0, 0.8f, 0);
constexpr float kDomeRadius = 2;

// Input keeps the pose between these: above the floor.
const Pose kLowest{{-360, 4}, {-360, 0}, 6};
const Pose kHighest{{360, 85}, {360, 90}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  inspect::Steps steps;
};
Settings settings;
point_shadow_map::PointShadowMap maps;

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

glm::vec3 lampPosition(float phase) {
  const glm::vec2 circling(glm::degrees(phase), 0);
  return kDomeCentre + kDomeRadius * direction(settings.pose.light + circling);
}

// ---- The frame ----

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "show the maps", timing::onOff(settings.steps.showMaps)},
                   {"1", "skip parts outside a face", timing::onOff(settings.steps.skipParts)}};
  text.faults = faults::lines();
  if (settings.shadowsOn) text.caption = inspect::caption(settings.steps.passes);
  return text;
}

void beginFrame(const glm::vec3& lamp) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadMatrixf(glm::value_ptr(view()));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(lamp, 1)));
}

void endFrame(const glm::vec3& lamp) {
  inspect::drawLamp(lamp);
  if (settings.steps.showMaps) inspect::drawMapsInRow(maps);
  if (settings.shadowsOn && settings.steps.passes == 1) inspect::fillWindowWith(maps);
  timing::drawReadout(readout());
  glutSwapBuffers();
}

bool isPlainFrame() {
  const inspect::Steps& steps = settings.steps;
  return !steps.showMaps && !steps.skipParts && steps.passes == inspect::kPasses &&
         !faults::anyIsOn();
}

void display() {
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec3 lamp = lampPosition(phase);
  const auto casters = [parts = castersAt(phase)] { drawParts(parts); };
  const auto scene = [parts = sceneAt(phase)] { drawParts(parts); };
  beginFrame(lamp);
  if (!settings.shadowsOn) {
    if (settings.steps.showMaps) inspect::makeMaps(maps, kCasterBounds, settings.steps, phase);
    scene();
  } else if (isPlainFrame()) {
    point_shadow_map::draw(maps, kCasterBounds, casters, scene);
  } else {
    inspect::drawInSteps(maps, kCasterBounds, settings.steps, phase);
  }
  endFrame(lamp);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  initScene();
  for (point_shadow_map::Face& face : maps.faces) face.map.size = kMapSize;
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
    case '\t': settings.steps.passes = settings.steps.passes % inspect::kPasses + 1; break;
    case 's': timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off"); break;
    case 'v':
      timing::toggle(settings.steps.showMaps, "Each map tints the part of the room that it serves",
                     "Maps hidden");
      break;
    case '1':
      timing::toggle(settings.steps.skipParts, "Each face draws only the parts near its pyramid",
                     "Each face draws every part");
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

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth buffer");
  glutCreateWindow(kName);
  timing::start();
  glewInit();  // Its result is no guide: on Wayland it fails although GL works.
  require(GLEW_ARB_texture_env_combine, "GL_ARB_texture_env_combine");  // to show the maps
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
