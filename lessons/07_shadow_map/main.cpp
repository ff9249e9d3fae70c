// Lesson 07: the shadow map, after Williams (1978).
//
// A temple shades the floor and itself. The trick: draw the scene's depth as the light sees it. A
// point is in shadow if that picture holds something nearer to the light. The limit: the picture
// has texels, and edges, and it looks one way only.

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
#include <optional>
#include <string>

#include "common/timing.h"
#include "faster.h"
#include "faults.h"
#include "inspect.h"
#include "probe.h"
#include "quality.h"
#include "scene.h"
#include "shadow_map.h"

namespace {

constexpr char kName[] = "07_shadow_map";
constexpr char kUsage[] =
    "Usage: 07_shadow_map [-geometry WxH]\n"
    "Each pixel's depth from the light is compared with a z-buffer drawn from the light.";

constexpr double kPeriodSeconds = 12;
constexpr float kEyeDistance = 12;
constexpr float kLampDistance = 8;
const glm::vec3 kCentre(1.2f, 0.8f, 0);
const glm::vec3 kCloseUp(0.9f, 0.4f, 0.8f);  // on the edge of the roof's shadow
const shadow_map::Sphere kCasterBounds{{0, 1, 0}, 3.1f};

// Input keeps the pose between these: above the floor.
const Pose kLowest{{-360, 4}, {-360, 0}, 2};
const Pose kHighest{{360, 85}, {360, 90}, 60};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  Quality quality;
  bool shadowsOn = true;
  bool showMap = false;
  bool pointLight = true;
  inspect::Steps steps;
  std::optional<glm::ivec2> askedPixel;
};
Settings settings;
shadow_map::ShadowMap map;
glm::ivec2 windowSize;

// ---- The camera and the light ----

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// As the lens narrows, the camera turns to where texels show.
glm::mat4 view() {
  const Pose& pose = settings.pose;
  const float wideness = glm::smoothstep(kLowest.lensDegrees, Pose{}.lensDegrees, pose.lensDegrees);
  const glm::vec3 centre = glm::mix(kCloseUp, kCentre, wideness);
  return glm::lookAt(centre + kEyeDistance * direction(pose.eye), centre, glm::vec3(0, 1, 0));
}

// A window narrower than 4:3 sees more above and below, instead of less at the sides.
glm::mat4 projection() {
  const float aspect = float(windowSize.x) / windowSize.y;
  const float halfLens = glm::radians(settings.pose.lensDegrees / 2);
  const float halfHeight = glm::tan(halfLens) * std::max(1.f, 4 / (3 * aspect));
  return glm::perspective(2 * glm::atan(halfHeight), aspect, 0.5f, 100.f);
}

// As for glLightfv: w is 1 for a point, and 0 for the direction of a light at infinity.
glm::vec4 lightPosition() {
  const glm::vec3 towards = direction(settings.pose.light);
  return settings.pointLight ? glm::vec4(kLampDistance * towards, 1) : glm::vec4(towards, 0);
}

// ---- The frame ----

// What the keys ask for, as far as the driver and the faults allow.
inspect::Steps steps() {
  inspect::Steps result = settings.steps;
  result.copyFromWindow |= map.framebuffer == 0;
  result.onePass &= faster::canDrawInOnePass() && !faults::needLitPass();
  return result;
}

bool isPlainFrame() {
  const inspect::Steps now = steps();
  return !now.copyFromWindow && !now.onePass && now.stop == inspect::Stop::Never &&
         !faults::anyIsOn();
}

timing::Readout readout() {
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"r-click", "explain a pixel"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "map and frustum", timing::onOff(settings.showMap)},
                   {"p", "light", settings.pointLight ? "point" : "at infinity"},
                   {"b", "textbook method", timing::onOff(settings.steps.copyFromWindow)},
                   {"1", "one pass", timing::onOff(settings.steps.onePass)}};
  for (const timing::Line& line : settings.quality.lines()) text.settings.push_back(line);
  text.faults = faults::lines();
  const std::string capture = steps().copyFromWindow ? "copy" : "framebuffer";
  text.figures = {{"", "path", capture + (steps().onePass ? ", one pass" : ", dim, lit")},
                  {"", "storage", inspect::storage(map)}};
  if (settings.shadowsOn) text.caption = inspect::caption(settings.steps.stop);
  return text;
}

void beginFrame(const glm::vec4& light) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection()));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(view()));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
}

void endFrame(const shadow_map::Draw& scene, const glm::vec4& light) {
  const bool onlyMap = settings.shadowsOn && settings.steps.stop == inspect::Stop::AfterMap;
  if (settings.pointLight) inspect::drawLamp(light);
  if (settings.showMap) inspect::drawFrustumAndMap(map);
  if (onlyMap) inspect::fillWindowWith(map);
  timing::Readout text = readout();
  if (settings.askedPixel && !onlyMap) {
    probe::explain(*settings.askedPixel, map, settings.shadowsOn, scene, text);
  }
  timing::drawReadout(text);
  glutSwapBuffers();
}

void display() {
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec4 light = lightPosition();
  const auto casters = [phase] { drawParts(castersAt(phase)); };
  const auto scene = [phase] { drawParts(sceneAt(phase)); };
  beginFrame(light);
  settings.quality.applyTo(map);
  if (!settings.shadowsOn) {
    if (settings.showMap) inspect::makeMap(map, kCasterBounds, steps(), phase);
    scene();
  } else if (isPlainFrame()) {
    shadow_map::draw(map, kCasterBounds, casters, scene);
  } else {
    inspect::drawInSteps(map, kCasterBounds, steps(), phase);
  }
  endFrame(scene, light);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  settings.quality.applyTo(map);
  shadow_map::prepareMap(map);  // early, to learn whether the driver has framebuffer objects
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
    case '\t': settings.steps.stop = inspect::next(settings.steps.stop); break;
    case 's': timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off"); break;
    case 'v':
      timing::toggle(settings.showMap, "The light's frustum, and its map: dark is near",
                     "Map hidden");
      break;
    case 'p':
      timing::toggle(settings.pointLight, "A lamp: the frustum is a pyramid",
                     "The sun: the frustum is a box");
      break;
    case 'b':
      timing::toggle(settings.steps.copyFromWindow,
                     "Textbook: the map is drawn in the window and copied",
                     "The map is drawn straight into its texture, if the driver can");
      break;
    case '1':
      timing::toggle(settings.steps.onePass, "One pass: a combiner chooses between lit and dim",
                     "Two passes: first dim, then lit");
      break;
    default: settings.quality.handleKey(key); faults::handleKey(key, settings.pose);
  }
  glutPostRedisplay();
}

void ask(glm::ivec2 pixel) {
  settings.askedPixel = probe::pick(settings.askedPixel, pixel);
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
  float& lens = settings.pose.lensDegrees;
  lens = std::clamp(factor * lens, kLowest.lensDegrees, kHighest.lensDegrees);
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
  if (button == GLUT_RIGHT_BUTTON && state == GLUT_DOWN) ask({x, y});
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

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  windowSize = {std::max(width, 1), std::max(height, 1)};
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
