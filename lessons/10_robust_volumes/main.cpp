// Lesson 10: robust shadow volumes, after Everitt and Kilgard (2002).
//
// A knot, or a model of your own, shades itself and the floor. The trick: extrude only the
// silhouette, close the volume at both ends, and count the faces behind each pixel instead of those
// in front, so that the eye may be anywhere. The limit: hard edges, and many pixels to fill.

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
#include "faster.h"
#include "faults.h"
#include "inspect.h"
#include "methods.h"
#include "robust_volumes.h"
#include "scene.h"
#include "textbook.h"

namespace {

constexpr char kName[] = "10_robust_volumes";
constexpr char kUsage[] =
    "Usage: 10_robust_volumes [-geometry WxH] [MODEL]\n"
    "Shadow volumes from silhouettes, right for any mesh and from any eye.\n"
    "MODEL is an OBJ, STL, PLY, glTF or other file of at most 500 MB and 5 million triangles.";

constexpr double kPeriodSeconds = 24;
constexpr float kFramingDistance = 4.2f;  // shows any subject of radius 1, with its first shadow
constexpr float kLampDistance = 3;
constexpr float kNearDistance = 0.05f;
constexpr float kFarDistance = 50;

// Input keeps the pose between these: above the floor, and as near as the inside of a room.
const Pose kLowest{{-360, 4}, {-360, 0}, 0.25f, {}, {}, {}, {-60, -60}};
const Pose kHighest{{360, 85}, {360, 90}, 10, {}, {}, {}, {60, 60}};

struct MethodText {
  const char* name;
  const char* sentence;
};
constexpr MethodText kMethods[] = {
    {"silhouette", "One volume, from the silhouette"},
    {"each polygon", "A volume for each polygon, as in lesson 09"},
    {"tutorial", "The tutorials' method: capped z-fail, from half of a closed mesh"}};

// All that input can change, as it is at the start.
struct Settings {
  Pose pose;
  methods::Options options;
  bool shadowsOn = true;
  bool showVolume = false;
  int knotLevel = 1;
  Up up = Up::PlusY;
  inspect::Stop stop = inspect::Stop::Never;
};
Settings settings;
float aspect = 1;
bool hasOwnModel = false;
Caster caster;

// ---- The camera and the light ----

glm::vec3 direction(glm::vec2 degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// As for glLightfv: w is 1 for a point, and 0 for the direction of a light at infinity. The
// subject's radius is 1. If the eye goes in there, the lamp goes too, or a room would be dark.
glm::vec4 lightPosition() {
  const Pose& pose = settings.pose;
  const glm::vec3 towards = direction(pose.light);
  if (!pose.pointLight) return {towards, 0};
  const float distance = pose.eyeDistance < 1 ? 0.8f * pose.eyeDistance : kLampDistance;
  return {caster.model.subject.centre() + distance * towards, 1};
}

glm::mat4 viewMatrix(const glm::mat4& placement, const glm::vec4& light) {
  const Pose& pose = settings.pose;
  const glm::vec3 up(0, 1, 0);
  if (pose.eyeInShadow) {
    const glm::vec3 eye = pointInShadow(caster, placement, light);
    return glm::lookAt(eye, eye + direction({pose.light.x + pose.gaze.x, -pose.gaze.y}), up);
  }
  const glm::vec3 centre = caster.model.subject.centre();
  return glm::lookAt(centre + pose.eyeDistance * direction(pose.eye), centre, up);
}

// A window narrower than 4:3 sees more above and below, instead of less at the sides.
glm::mat4 projectionMatrix() {
  const float halfAngle = glm::radians(settings.pose.eyeInShadow ? 40.f : 20.f);
  const float halfHeight = glm::tan(halfAngle) * std::max(1.f, 4 / (3 * aspect));
  const glm::mat4 projection =
      glm::perspective(2 * glm::atan(halfHeight), aspect, kNearDistance, kFarDistance);
  if (methods::usesExtensions(settings.options)) return projection;
  return textbook::withFarPlaneAtInfinity(projection, kNearDistance);
}

// ---- The frame ----

Frame frameAt(float phase) {
  Frame frame;
  frame.placement = placementAt(phase);
  frame.light = lightPosition();
  frame.view = viewMatrix(frame.placement, frame.light);
  frame.projection = projectionMatrix();
  frame.localLight = glm::inverse(frame.placement) * frame.light;
  const glm::vec3 toCorner(1 / frame.projection[0][0], 1 / frame.projection[1][1], 1);
  frame.localViewer = {glm::inverse(frame.view * frame.placement)[3],
                       kNearDistance * glm::length(toCorner)};
  return frame;
}

std::string caption() {
  if (!settings.shadowsOn) return {};
  if (settings.stop != inspect::Stop::Never) return inspect::caption(settings.stop);
  if (methods::isTooSlow(settings.options, caster)) {
    return "A volume for each polygon is too slow for this mesh: the silhouette stays";
  }
  if (hasOwnModel && settings.pose.eyeDistance < 1 && !settings.pose.pointLight) {
    return "No sun reaches into a closed room: p brings a lamp in";
  }
  return {};
}

timing::Readout readout(const inspect::Tally& tally = {}) {
  const methods::Options& options = settings.options;
  timing::Readout text;
  text.controls = {{"drag", "orbit the camera"},
                   {"wheel", "zoom (or PgUp, PgDn)"},
                   {"arrows", "move the light"},
                   {"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadows", timing::onOff(settings.shadowsOn)},
                   {"v", "show the volume", timing::onOff(settings.showVolume)},
                   {"p", "light", settings.pose.pointLight ? "point" : "at infinity"},
                   {"e", "eye in shadow", timing::onOff(settings.pose.eyeInShadow)},
                   {"b", "method", kMethods[int(options.method)].name},
                   {"o", "shortcuts", timing::onOff(options.shortcuts)},
                   {"x", "use extensions", timing::onOff(options.extensions)},
                   {"u", "up axis", nameOf(settings.up)}};
  if (!hasOwnModel) {
    text.settings.push_back({"d", "damage the knot", timing::onOff(settings.pose.knotDamaged)});
    text.settings.push_back(
        {"[ ]", "knot size", std::to_string(kKnotTriangles[settings.knotLevel])});
  }
  text.faults = faults::lines();
  text.figures = inspect::figures(caster.mesh, tally);
  text.caption = caption();
  return text;
}

// Here and not at each key, so that a run of keys builds only the last knot that it asks for.
void updateCaster() {
  if (!hasOwnModel) {
    shapeKnot(caster, kKnotTriangles[settings.knotLevel], settings.pose.knotDamaged);
  }
  standCaster(caster, settings.up);
}

void beginFrame(const Frame& frame) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(frame.projection));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(frame.view));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(frame.light));
}

bool isPlainFrame() {
  const methods::Options& options = settings.options;
  return options.method == methods::Method::Silhouette && !options.shortcuts &&
         methods::usesExtensions(options) && settings.stop == inspect::Stop::Never &&
         !settings.showVolume && !faults::anyIsOn();
}

inspect::Tally drawInspectedFrame(const Frame& frame) {
  const methods::Plan plan = methods::makePlan(settings.options, caster, frame);
  const methods::Faces faces = methods::buildFaces(plan, caster, frame.localLight);
  inspect::drawInSteps(caster, frame, plan, faces, settings.stop);
  if (settings.showVolume) inspect::drawOutline(faces, frame.placement);
  return inspect::tally(faces);
}

void display() {
  updateCaster();
  const Frame frame = frameAt(timing::phase(kPeriodSeconds));
  const auto scene = [&] { drawScene(caster, frame); };
  inspect::Tally tally;

  beginFrame(frame);
  if (!settings.shadowsOn) {
    scene();
  } else if (isPlainFrame()) {
    robust_volumes::draw({{caster.mesh, frame.placement}}, scene);
    tally = inspect::tally(caster.mesh, frame.localLight);
  } else {
    tally = drawInspectedFrame(frame);
  }
  if (settings.pose.pointLight) inspect::drawLamp(frame.light);
  timing::drawReadout(readout(tally));
  glutSwapBuffers();
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  initScene();
  uploadTextures(caster.model);
}

void resetSettings() {
  settings = {};
  settings.up = caster.model.firstUp;
  if (hasOwnModel) settings.pose.eyeDistance = kFramingDistance;
  faults::reset();
}

void changeKnot(unsigned char key) {
  if (hasOwnModel) {
    timing::say("That key changes the knot, and leaves your model alone");
  } else if (key == 'd') {
    timing::toggle(settings.pose.knotDamaged,
                   "The knot has gaps and reversed faces, and still casts truly",
                   "The knot is whole");
  } else {
    const int step = key == ']' ? 1 : -1;
    settings.knotLevel = std::clamp(settings.knotLevel + step, 0, int(kKnotTriangles.size()) - 1);
    timing::say("The knot has " + std::to_string(kKnotTriangles[settings.knotLevel]) +
                " triangles");
  }
}

void keyboard(unsigned char pressed, int, int) {
  const unsigned char key = std::tolower(pressed);
  methods::Options& options = settings.options;
  timing::handleKey(key);
  switch (key) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case '0': resetSettings(); break;
    case '\t': settings.stop = inspect::next(settings.stop); break;
    case 's': timing::toggle(settings.shadowsOn, "Shadows on", "Shadows off"); break;
    case 'v':
      timing::toggle(settings.showVolume, "Each yellow edge is extruded away from the light",
                     "Volume hidden");
      break;
    case 'p':
      timing::toggle(settings.pose.pointLight, "A lamp: the volume widens, and needs a back cap",
                     "The sun: the volume's sides meet at infinity");
      break;
    case 'e':
      timing::toggle(settings.pose.eyeInShadow, "The eye stands in the shadow: drag to look about",
                     "The eye orbits the caster");
      break;
    case 'b':
      options.method = methods::Method((int(options.method) + 1) % 3);
      timing::say(kMethods[int(options.method)].sentence);
      break;
    case 'o':
      timing::toggle(options.shortcuts, "Shortcuts on: the same picture in less time",
                     "Shortcuts off: plain capped z-fail");
      break;
    case 'x':
      timing::toggle(options.extensions, "Depth clamp and a two-sided stencil",
                     "Classic GL: a far plane at infinity, and the volume drawn twice");
      break;
    case 'u':
      settings.up = nextUp(settings.up);
      timing::say(std::string("The model's ") + nameOf(settings.up) + " axis points up");
      break;
    case 'd':
    case '[':
    case ']': changeKnot(key); break;
    default:
      if (faults::handleKey(key, settings.pose)) options = {};  // Another method might hide it.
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
  glm::vec2 Pose::*angles = settings.pose.eyeInShadow ? &Pose::gaze : &Pose::eye;
  if (dragging) {
    turn(settings.pose.*angles, kDegreesPerPixel * pixels, kLowest.*angles, kHighest.*angles);
  }
  pointer = {x, y};
}

void reshape(int width, int height) {
  aspect = float(std::max(width, 1)) / std::max(height, 1);
  glViewport(0, 0, width, height);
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
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) return printHelp(stderr, 2);
  hasOwnModel = argc == 2;
  if (hasOwnModel) caster = makeCaster(loadModel(argv[1]));
  resetSettings();

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
  glutCreateWindow(kName);
  timing::start();
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 8, "an 8-bit stencil buffer");
  glewInit();  // Its result is no guide: on Wayland it fails although GL works.
  require(GLEW_EXT_stencil_wrap, "GL_EXT_stencil_wrap");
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
