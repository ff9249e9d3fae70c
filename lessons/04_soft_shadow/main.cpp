// Lesson 04: soft shadows from an area light.
//
// A square panel lights four casters, whose shadows are sharp at their feet and blur with distance.
// The trick: an area light is many point lights, so its shadow is the average of their hard ones.
// The limit: every sample costs another drawing of the casters, and only the floor receives.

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
#include "soft_shadow.h"
#include "textbook.h"

namespace {

using soft_shadow::Draw;
using soft_shadow::Samples;

constexpr char kName[] = "04_soft_shadow";
constexpr char kUsage[] =
    "Usage: 04_soft_shadow [-geometry WxH]\n"
    "An area light, as many point lights, gives a shadow an umbra and a penumbra.";

constexpr double kPeriodSeconds = 12;
constexpr float kLightDistance = 6;  // Even the largest panel stays clear of the casters.
constexpr float kPanelStep = 0.25f;
constexpr int kMostRows = 10;
constexpr int kSmallestMask = 64;
constexpr int kLargestMask = 1024;
const glm::vec3 kCentre(0.2f, 1, 0.7f);
const soft_shadow::Patch kWholeFloor{
    {-kFloorSide / 2, 0, kFloorSide / 2}, {kFloorSide, 0, 0}, {0, 0, -kFloorSide}};

// Input keeps the pose between these: above the floor, and outside the casters.
const Pose kLowest{{-360, 4}, {-360, 3}, 5, 0};
const Pose kHighest{{360, 85}, {360, 90}, 20, 3};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool showRegions = false;
  bool wholeFrames = false;
  int rows = 5;  // The light has rows * rows samples.
  int maskTexels = 256;
  inspect::Steps steps;
};
Settings settings;
glm::mat4 projection;
glm::ivec2 windowSize(1);
soft_shadow::Mask mask{kWholeFloor};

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

glm::vec4 panelCentre() { return {kLightDistance * direction(settings.pose.light), 1}; }

soft_shadow::Panel panel() { return {settings.pose.panelSide, settings.rows}; }

int sampleCount() { return settings.rows * settings.rows; }

// A point has no blur to hide the mask's texels, so it gets lesson 03's exact shadow.
bool isPointLight() { return settings.pose.panelSide == 0 || sampleCount() == 1; }

// Under 16 samples, each one's edge is a step tall enough to show the texels, so halve their size.
int maskSide() { return sampleCount() < 16 ? 2 * settings.maskTexels : settings.maskTexels; }

// ---- The frame ----

// Beyond this many pixels in all, a software renderer takes seconds over the whole frames.
bool usesWholeFrames() {
  constexpr double kMostPixels = 2.1e8;
  return settings.wholeFrames && double(windowSize.x) * windowSize.y * sampleCount() <= kMostPixels;
}

// Tab stops only the mask's passes.
inspect::Stop stop() {
  const bool usesMask = settings.shadowsOn && !usesWholeFrames() && !isPointLight();
  return usesMask ? settings.steps.stop : inspect::Stop::Never;
}

bool isPlainFrame() {
  return stop() == inspect::Stop::Never && !settings.steps.skipLitBlocks && !faults::anyIsOn();
}

std::string panelSideText() {
  char text[16];
  std::snprintf(text, sizeof text, "%.2f", settings.pose.panelSide);
  return text;
}

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "umbra and penumbra", timing::onOff(settings.showRegions)},
                   {"b", "method", settings.wholeFrames ? "whole frames" : "mask"},
                   {"[ ]", "samples", std::to_string(sampleCount())},
                   {"- =", "size of the light", panelSideText()},
                   {"m", "size of the mask", std::to_string(maskSide())},
                   {"1", "skip lit blocks", timing::onOff(settings.steps.skipLitBlocks)}};
  text.faults = faults::lines();
  text.caption = inspect::caption(stop());
  if (text.caption.empty() && settings.wholeFrames && !usesWholeFrames()) {
    text.caption = "So many whole frames of this size would be too slow: this is the mask";
  }
  return text;
}

// Everything but the floor, under one point light.
void beginPicture(const glm::vec4& light, const Draw& casters) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  casters();
}

// Of a closed surface, the polygons that face the light throw the whole shadow, and they land face
// up. So culling halves the work of flattening these casters.
Draw litSidesOf(const Draw& casters) {
  return [casters] {
    glEnable(GL_CULL_FACE);
    casters();
  };
}

void endFrame(const Samples& samples, const Draw& blockers) {
  if (settings.showRegions) {
    inspect::tintRegions(projection * view(), kWholeFloor, samples, drawFloor, blockers);
  }
  inspect::drawPanel(panelCentre(), settings.pose.panelSide, samples);
  if (stop() == inspect::Stop::AfterMask) inspect::drawMask(mask);
  timing::drawReadout(readout());
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  glLoadMatrixf(glm::value_ptr(view()));
  const float phase = timing::phase(kPeriodSeconds);
  const Samples samples = faults::samplePanel(panelCentre(), panel());
  const Draw casters = [phase] { drawCasters(phase); };
  const Draw blockers = litSidesOf(faults::spoil(casters));
  const auto drawHardFrame = [&](const glm::vec4& light) {
    beginPicture(light, casters);
    textbook::drawWithHardShadow(projection * view(), kWholeFloor, light, drawFloor, blockers);
  };

  mask.side = maskSide();
  if (!settings.shadowsOn) {
    beginPicture(panelCentre(), casters);
    drawFloor();
  } else if (usesWholeFrames()) {
    textbook::averageFrames(samples, drawHardFrame);
  } else if (isPointLight()) {
    drawHardFrame(panelCentre());
  } else if (isPlainFrame()) {
    beginPicture(panelCentre(), casters);
    soft_shadow::draw(mask, panel(), drawFloor, blockers);
  } else {
    beginPicture(panelCentre(), casters);
    inspect::drawInSteps(settings.steps, mask, panel(), drawFloor, blockers);
  }
  endFrame(samples, blockers);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  initScene();
}

void addRows(int count) {
  settings.rows = std::clamp(settings.rows + count, 1, kMostRows);
  timing::say("Samples: " + std::to_string(sampleCount()) + ". Each adds one shade to the shadow");
}

void growPanel(float by) {
  float& side = settings.pose.panelSide;
  side = std::clamp(side + by, kLowest.panelSide, kHighest.panelSide);
  timing::say("The light is " + panelSideText() + " wide, and the penumbra grows with it");
}

void changeMaskSide() {
  int& texels = settings.maskTexels;
  texels = texels < kLargestMask ? 2 * texels : kSmallestMask;
  timing::say("The mask is " + std::to_string(maskSide()) + " texels wide: fewer are blockier");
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
    case '\t': settings.steps.stop = inspect::next(settings.steps.stop); break;
    case 's': timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off"); break;
    case 'v':
      timing::toggle(settings.showRegions,
                     "The umbra (blue) sees none of the light, and the penumbra (orange) some",
                     "Tints hidden");
      break;
    case 'b':
      timing::toggle(settings.wholeFrames, "The textbook method: a whole frame for each sample",
                     "The mask: only the shadows are drawn for each sample");
      break;
    case '1':
      timing::toggle(settings.steps.skipLitBlocks,
                     "Pass 3 skips the floor that is far from any shadow",
                     "Pass 3 covers the whole floor: the same picture, more slowly");
      break;
    case '[': addRows(-1); break;
    case ']': addRows(1); break;
    case '-': growPanel(-kPanelStep); break;
    case '+':
    case '=': growPanel(kPanelStep); break;
    case 'm': changeMaskSide(); break;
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
  projection = glm::perspective(2 * glm::atan(halfHeight), aspect, 0.5f, 100.f);
  windowSize = {width, height};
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
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 8, "an 8-bit stencil buffer");
  glewInit();
  require(GLEW_ARB_window_pos, "GL_ARB_window_pos");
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
