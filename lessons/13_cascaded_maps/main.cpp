// Lesson 13: cascaded shadow maps.
//
// A low sun shades a whole valley, from the leaves at your feet to the hills in the haze. The
// trick: cut the view into slices by distance, and give each its own map, so that texels are small
// where pixels are. The limit: the casters are drawn once for each slice, and the light is the sun.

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
#include <iterator>
#include <string>

#include "cascaded_maps.h"
#include "common/timing.h"
#include "faster.h"
#include "faults.h"
#include "inspect.h"
#include "scene/scene.h"
#include "scene/sky.h"
#include "textbook.h"

namespace {

constexpr char kName[] = "13_cascaded_maps";
constexpr char kUsage[] =
    "Usage: 13_cascaded_maps [-geometry WxH]\n"
    "The sun over a landscape, with a shadow map for each slice of the view.";

constexpr double kPeriodSeconds = 300;
constexpr float kNear = 2;
constexpr float kFar = 220;
const cascaded_maps::Sphere kCasterBounds{glm::vec3(0), kSceneRadius};

constexpr int kMostSlices = 6;
constexpr int kSizes[] = {256, 512, 768, 1024, 1280, 1536, 2048, 2560, 3072, 3584, 4096};
constexpr int kLogPercents[] = {95, 100, 0, 50};

// Input keeps the pose between these: over the road, with the sun above the hills.
const Pose kLowest{{-360, -3}, {-360, 12}, 4};
const Pose kHighest{{360, 35}, {360, 30}, 20};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool showSlices = false;
  bool cropped = true;
  int slices = 4;
  int sizeChoice = 4;  // in kSizes
  int logChoice = 0;   // in kLogPercents
  inspect::Steps steps;
};
Settings settings;
cascaded_maps::Cascades cascades;
glm::mat4 projection;

// ---- How the view is cut ----

cascaded_maps::Split currentSplit() {
  const float logShare = kLogPercents[settings.logChoice] / 100.f;
  const float nearest = 0.75f * settings.pose.eyeHeight;  // Little is nearer than that.
  const int slices = settings.steps.oneMap ? 1 : settings.slices;
  return faults::spoilSplit({nearest, kFar, slices, logShare});
}

int mapSize() {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  int size = kSizes[settings.sizeChoice];
  if (settings.steps.oneMap) size = textbook::sizeForSameStorage(settings.slices, size);
  return std::min(size, largest);
}

// ---- The frame ----

bool isPlainFrame() {
  return !settings.steps.oneMap && settings.steps.stop == inspect::Stop::Never &&
         !faults::anyIsOn();
}

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "look around"},
                   {"wheel", "sink, rise (or PgUp, PgDn)"},
                   {"arrows", "move the sun"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {
      {"s", "shadows", timing::onOff(settings.shadowsOn)},
      {"v", "slices and their maps", timing::onOff(settings.showSlices)},
      {"b", "method", settings.steps.oneMap ? "one map" : "cascades"},
      {"o", "maps cropped to their slices", timing::onOff(settings.cropped)},
      {"n", "slices", std::to_string(settings.slices)},
      {"l", "split", std::to_string(kLogPercents[settings.logChoice]) + "% logarithmic"},
      {"[ ]", "size for each slice", std::to_string(kSizes[settings.sizeChoice])}};
  text.faults = faults::lines();
  if (settings.shadowsOn) {
    text.figures = inspect::figures(cascades);
    text.caption = inspect::caption(settings.steps.stop);
  }
  return text;
}

void beginFrame(const glm::mat4& view, const glm::vec3& towardsSun) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadMatrixf(glm::value_ptr(view));
  placeSun(towardsSun);
  faults::spoilSun();
}

void endFrame(const glm::vec3& towardsSun) {
  const inspect::Stop stop = settings.shadowsOn ? settings.steps.stop : inspect::Stop::Never;
  const bool showSlices = settings.shadowsOn && settings.showSlices && stop == inspect::Stop::Never;
  if (stop == inspect::Stop::AfterMaps) {
    inspect::drawMapsLarge(cascades.maps);
  } else {
    if (stop == inspect::Stop::AfterSlices) inspect::tintSlices(cascades.split.slices, 0.7f);
    if (showSlices) inspect::tintSlices(cascades.split.slices, 0.38f);
    drawSky(towardsSun);
    if (showSlices) inspect::drawMapsSmall(cascades.maps);
  }
  timing::drawReadout(readout());
  glutSwapBuffers();
}

glm::mat4 partThatCasts() {
  return settings.cropped ? faster::cropToSlice(cascades, projection) : faster::wholeView();
}

void display() {
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec3 towardsSun = direction(settings.pose.light);
  const auto casters = [phase] { drawLandscape(phase, partThatCasts()); };
  const auto scene = [phase] { drawLandscape(phase, faster::narrowToSlice(cascades.split)); };
  beginFrame(viewOnWalk(settings.pose, phase), towardsSun);
  cascades.split = currentSplit();
  cascades.size = mapSize();
  if (!settings.shadowsOn) {
    drawLandscape(phase, glm::scale(glm::mat4(1), glm::vec3(1 / kSceneRadius)));  // all of it
  } else if (isPlainFrame()) {
    cascaded_maps::draw(cascades, kCasterBounds, casters, scene);
  } else {
    inspect::drawInSteps(cascades, kCasterBounds, settings.steps, casters, scene);
  }
  endFrame(towardsSun);
}

void init() {
  glEnable(GL_DEPTH_TEST);
  initScene();
}

void nextSliceCount() {
  settings.slices = settings.slices % kMostSlices + 1;
  timing::say("Slices: " + std::to_string(settings.slices) + ", each with a map of its own");
}

void nextSplit() {
  settings.logChoice = (settings.logChoice + 1) % int(std::size(kLogPercents));
  const int percent = kLogPercents[settings.logChoice];
  timing::say("The cuts are " + std::to_string(percent) + "% logarithmic and " +
              std::to_string(100 - percent) + "% even");
}

void stepSize(int by) {
  settings.sizeChoice = std::clamp(settings.sizeChoice + by, 0, int(std::size(kSizes)) - 1);
  timing::say((settings.steps.oneMap ? "The one map is " : "Each map is ") +
              std::to_string(mapSize()) + " texels a side");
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
      timing::toggle(settings.showSlices, "Each slice has a tint, and so has its map",
                     "Slices hidden");
      break;
    case 'b':
      timing::toggle(settings.steps.oneMap, "One map of the same storage: near shadows are ragged",
                     "Cascades: a map for each slice of the view");
      break;
    case 'o':
      timing::toggle(settings.cropped, "Each map is drawn only where its slice looks it up",
                     "Each map is drawn whole: the same picture, but slower");
      break;
    case 'n': nextSliceCount(); break;
    case 'l': nextSplit(); break;
    case '[': stepSize(-1); break;
    case ']': stepSize(1); break;
    default: faults::handleKey(key, settings.pose, timing::phase(kPeriodSeconds));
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
  float& height = settings.pose.eyeHeight;
  height = std::clamp(factor * height, kLowest.eyeHeight, kHighest.eyeHeight);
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

// A window narrower than 4:3 sees more above and below, instead of less at the sides. But it sees
// twice as much at most, or the near plane would be so tall that it dug into the ground.
void reshape(int width, int height) {
  const float aspect = float(std::max(width, 1)) / std::max(height, 1);
  const float halfHeight = glm::tan(glm::radians(22.f)) * std::clamp(4 / (3 * aspect), 1.f, 2.f);
  projection = glm::perspective(2 * glm::atan(halfHeight), aspect, kNear, kFar);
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
