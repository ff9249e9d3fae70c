// Lesson 14: coloured shadows, after Segal and others (1992).
//
// The sun shines through stained glass into a chapel. The trick: draw the glass as the light sees
// it, and project that picture onto the scene, beside the shadow map. The limit: a texel holds one
// colour, which is right only for the first opaque surface on its ray.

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
#include <vector>

#include "coloured_shadows.h"
#include "common/timing.h"
#include "faults.h"
#include "inspect.h"
#include "scene/glass.h"
#include "scene/plan.h"
#include "scene/scene.h"

namespace {

constexpr char kName[] = "14_coloured_shadows";
constexpr char kUsage[] =
    "Usage: 14_coloured_shadows [-geometry WxH]\n"
    "The glass, as the light sees it, is projected onto the scene beside the shadow map.";

constexpr double kPeriodSeconds = 24;
constexpr int kMapSize = 1024;
constexpr float kBeamLength = 20;
constexpr float kProjectorDistance = 6;
constexpr float kLensDegrees = 62;
const glm::vec3 kCentre(1.3f, 2, -1.3f);
const glm::vec3 kCloseUp(-1.8f, 1.5f, -2);  // among the roundels
const glm::vec3 kDaylight(0.92f, 0.96f, 1);
const glm::vec3 kDusk(0.14f, 0.17f, 0.36f);
const coloured_shadows::Sphere kWindows{{0, 4.4f, kGlassZ}, 5.2f};

// Input keeps the pose between these: the sun is always outside the windows.
const Pose kLowest{{-360, -6}, {-40, 19}, 3};
const Pose kHighest{{360, 60}, {41, 55}, 11};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  bool shadowsOn = true;
  bool showMaps = false;
  bool projector = false;
  bool sunbeams = true;
  inspect::Stop stop = inspect::Stop::Never;
};
Settings settings;
coloured_shadows::Maps maps;

// ---- The camera and the light ----

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// As the eye comes closer, it turns to the roundels. It stays inside the room.
glm::mat4 view() {
  const Pose& pose = settings.pose;
  const float away = glm::smoothstep(kLowest.eyeDistance, Pose{}.eyeDistance, pose.eyeDistance);
  const glm::vec3 centre = glm::mix(kCloseUp, kCentre, away);
  const glm::vec3 eye = centre + pose.eyeDistance * direction(pose.eye);
  const glm::vec3 inside = glm::clamp(eye, kRoomLow + 0.5f, kRoomHigh - 0.5f);
  return glm::lookAt(inside, centre, glm::vec3(0, 1, 0));
}

// As for glLightfv: w is 1 for the projector, and 0 for the sun, which is behind the windows.
glm::vec4 lightPosition() {
  const glm::vec2 degrees = settings.pose.light;
  if (!settings.projector) return {direction(degrees + glm::vec2(180, 0)), 0};
  return {kProjectorTarget + kProjectorDistance * direction(degrees + glm::vec2(-20, 20)), 1};
}

// What all of the light comes through: the windows, or the projector's slide.
coloured_shadows::Sphere opening(const glm::vec3& light) {
  if (!settings.projector) return kWindows;
  const glm::vec3 centre = light + kSlideDistance * glm::normalize(kProjectorTarget - light);
  return {centre, kSlideDistance * glm::sin(glm::radians(kProjectorLensDegrees / 2))};
}

// ---- The frame ----

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "depth map and filter map", timing::onOff(settings.showMaps)},
                   {"p", "light", settings.projector ? "slide projector" : "sun"},
                   {"a", "sunbeams in the air", timing::onOff(settings.sunbeams)}};
  text.faults = faults::lines();
  if (settings.shadowsOn) text.caption = inspect::caption(settings.stop);
  return text;
}

void beginFrame(const glm::vec4& light) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadMatrixf(glm::value_ptr(view()));
  shine(light);
  drawSky(settings.projector ? kDusk : kDaylight);
}

void addGlows(float phase, const glm::vec4& light) {
  const bool sunComesThrough =
      !settings.projector && !faults::glassIsSolid() && settings.stop == inspect::Stop::Never;
  addSheen();
  addFlames(candleFlames(), phase);
  if (settings.sunbeams && sunComesThrough) addSunbeams(light);
}

void endFrame(const glm::vec4& light) {
  const inspect::Stop stop = settings.shadowsOn ? settings.stop : inspect::Stop::Never;
  if (settings.projector) inspect::drawProjector(light, slideBefore(light));
  if (settings.showMaps) inspect::drawMaps(maps);
  if (stop == inspect::Stop::AfterMap) inspect::fillWindowWith(maps, maps.depth.texture);
  if (stop == inspect::Stop::AfterFilter) inspect::fillWindowWith(maps, maps.filter);
  timing::drawReadout(readout());
  glutSwapBuffers();
}

void display() {
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec4 light = lightPosition();
  std::vector<Pane> panes = chapelPanes();
  if (settings.projector) panes.push_back(slideBefore(light));
  const auto opaque = [&] { drawOpaque(phase); };
  const auto glass = [&] { drawPanes(panes); };

  beginFrame(light);
  if (!settings.shadowsOn) {
    if (settings.showMaps) inspect::makeMaps(maps, opening(light), opaque, glass);
    opaque();
    coloured_shadows::multiplyByGlass(glass);
  } else if (settings.stop == inspect::Stop::Never && !faults::anyIsOn()) {
    coloured_shadows::draw(maps, opening(light), opaque, glass);
  } else {
    inspect::drawInSteps(maps, opening(light), opaque, glass, settings.stop);
  }
  addGlows(phase, light);
  endFrame(light);
}

void init() {
  glClearColor(0.08f, 0.08f, 0.1f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  initScene();
  initGlass();
  maps.beamLength = kBeamLength;
  maps.depth.size = kMapSize;
  maps.depth.isFiltered = true;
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
      timing::toggle(settings.showMaps, "What the light sees: the depth map, above the filter map",
                     "Maps hidden");
      break;
    case 'p':
      timing::toggle(settings.projector, "A projector: the same passes, with a slide for glass",
                     "The sun: the window is its slide");
      break;
    case 'a':
      timing::toggle(settings.sunbeams, "Sunbeams on: they are scenery, and use no map",
                     "Sunbeams off");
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
  const float halfHeight =
      glm::tan(glm::radians(kLensDegrees / 2)) * std::max(1.f, 4 / (3 * aspect));
  const glm::mat4 projection = glm::perspective(2 * glm::atan(halfHeight), aspect, 0.2f, 40.f);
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
