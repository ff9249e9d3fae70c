// Lesson 05: shadow rays.
//
// Three coloured lamps light five balls on a floor, and every pixel is worked out on the CPU. The
// trick: a point is in shadow if it cannot see the light, so send a ray and find out. The limit:
// that is a search of the scene for each pixel and each light, and GL does none of it for us.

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
#include <optional>
#include <string>

#include "common/timing.h"
#include "faster.h"
#include "faults.h"
#include "inspect.h"
#include "picture.h"
#include "scene.h"
#include "shadow_rays.h"

using namespace shadow_rays;

namespace {

constexpr char kName[] = "05_shadow_rays";
constexpr char kUsage[] =
    "Usage: 05_shadow_rays [-geometry WxH]\n"
    "Each pixel sends a ray to each light: I = ambient + the sum of S (diffuse + specular).";

constexpr double kPeriodSeconds = 12;
const glm::vec3 kCentre(0, 1, 0);

// Input keeps the pose between these: above the floor, and outside the balls.
const Pose kLowest{{-360, 4}, {-360, 3}, 4};
const Pose kHighest{{360, 85}, {360, 90}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool useTiles = true;
  int lightCount = kMostLights;
  int shownLight = 0;  // the light whose S is shown, from 1 up; or 0 for the real picture
  std::optional<glm::ivec2> askedPixel;
};
Settings settings;
glm::mat4 projection;
glm::ivec2 windowSize(1);
Picture picture;

glm::mat4 view() {
  const glm::vec3 eye = kCentre + settings.pose.eyeDistance * direction(settings.pose.eye);
  return glm::lookAt(eye, kCentre, glm::vec3(0, 1, 0));
}

// ---- The frame ----

timing::Readout readout() {
  const std::string shown = "light " + std::to_string(settings.shownLight);
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the lights"},
                   {"r-click", "explain a pixel"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "show one light's S", settings.shownLight ? shown : "off"},
                   {"l", "lights", std::to_string(settings.lightCount)},
                   {"e", "epsilon", faults::epsilon().name},
                   {"t", "skip spheres by tile", timing::onOff(settings.useTiles)}};
  text.faults = faults::lines();
  return text;
}

void traceTile(const Scene& whole, const Camera& camera, const Tile& tile) {
  const float epsilon = faults::epsilon().value;
  const bool skipsSpheres = settings.useTiles && !faults::anyIsOn();
  const std::optional<Scene> scene =
      skipsSpheres ? faster::sceneFor(tile, whole, camera, epsilon) : whole;
  if (!scene) {
    picture.fill(tile, whole.background);
  } else if (settings.shadowsOn && !settings.shownLight && !faults::anyIsOn()) {
    picture.paint(camera, tile, [&](const Ray& ray) { return trace(ray, *scene, epsilon); });
  } else {
    const Visibility s = inspect::chooseS(*scene, settings.shadowsOn);
    picture.paint(camera, tile, [&](const Ray& ray) {
      return inspect::traceInSteps(ray, *scene, s, settings.shownLight);
    });
  }
}

void endFrame(const Scene& scene, const Camera& camera) {
  timing::Readout text = readout();
  glLoadMatrixf(glm::value_ptr(view()));
  if (const std::optional<glm::ivec2> asked = settings.askedPixel) {
    const Visibility s = inspect::chooseS(scene, settings.shadowsOn);
    text.answer = inspect::explain(*asked, picture, camera, scene, s);
    text.askedX = asked->x;
    text.askedY = asked->y;
  }
  inspect::drawLamps(camera, scene);
  timing::drawReadout(text);
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  const float phase = timing::phase(kPeriodSeconds);
  const Scene scene = sceneAt(phase, settings.pose.light, settings.lightCount);
  const Camera camera(view(), projection, windowSize);
  picture.resize(windowSize);
  forEachTile(windowSize, [&](const Tile& tile) { traceTile(scene, camera, tile); });
  picture.show();
  endFrame(scene, camera);
}

// A second click in the same place puts the answer away.
void askAbout(const glm::ivec2& pixel) {
  constexpr float kSamePlacePixels = 4;
  std::optional<glm::ivec2>& asked = settings.askedPixel;
  const bool again = asked && glm::length(glm::vec2(pixel - *asked)) < kSamePlacePixels;
  asked = again ? std::nullopt : std::optional(pixel);
  glutPostRedisplay();
}

void showNextLight() {
  settings.shownLight = (settings.shownLight + 1) % (settings.lightCount + 1);
  const std::string number = std::to_string(settings.shownLight);
  timing::say(settings.shownLight ? "S for light " + number + ": pale where it is 1, dark where 0"
                                  : "The whole sum");
}

void changeLightCount() {
  const std::array sentences = {"One light: its shadows have the ambient term alone",
                                "Two lights: each shines into the other's shadows",
                                "Three lights, each with its own S"};
  settings.lightCount = settings.lightCount % kMostLights + 1;
  settings.shownLight = std::min(settings.shownLight, settings.lightCount);
  timing::say(sentences[settings.lightCount - 1]);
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
      timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off: no shadow rays");
      break;
    case 'v': showNextLight(); break;
    case 'l': changeLightCount(); break;
    case 't':
      timing::toggle(settings.useTiles, "Each tile skips the spheres that its rays cannot meet",
                     "Every ray tries every sphere: the same picture, more slowly");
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
  if (button == GLUT_RIGHT_BUTTON && state == GLUT_DOWN) askAbout({x, y});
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
  projection = glm::perspective(2 * glm::atan(halfHeight), aspect, 0.5f, 100.f);
  windowSize = glm::max(glm::ivec2(width, height), 1);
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

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a double-buffered window");
  glutCreateWindow(kName);
  timing::start();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutSpecialFunc(special);
  glutMouseFunc(mouse);
  glutMotionFunc(motion);
  timing::startReadout(readout());
  glutMainLoop();
}
