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
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "caster.h"
#include "common/texture.h"
#include "common/timing.h"
#include "draw.h"

namespace {

constexpr char kName[] = "10_robust_volumes";
constexpr char kUsage[] =
    "Usage: 10_robust_volumes [-geometry WxH] [MODEL]\n"
    "Shadow volumes from silhouettes, right for any mesh and from any eye.\n"
    "MODEL is an OBJ, STL, PLY, glTF or other file of at most 500 MB and 5 million triangles.";

constexpr double kPeriodSeconds = 24;
constexpr float kEyeDistance = 4.6f, kLampDistance = 3, kNear = 0.1f, kFar = 50;
constexpr std::array<int, 6> kKnotTriangles = {1'000, 7'000, 20'000, 70'000, 250'000, 1'000'000};
const glm::vec3 kCentre(0, 0.7f, 0);
const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1), kDiffuse(0.92f, 0.85f, 0.70f, 1);

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{12, 32}, {-360, 4}, {360, 85}};
Orbit lightOrbit{{-48, 39}, {-360, 0}, {360, 90}};
Orbit headOrbit{{0, 0}, {-60, -60}, {60, 60}};  // where the eye in shadow looks

enum class Method { Silhouette, EachPolygon, Tutorial } method = Method::Silhouette;
enum class Caps { On, Off, DepthTested } caps = Caps::On;
bool shadowsOn = true, showVolume = false, pointLight = false, eyeInShadow = false;
bool zFail = true, keepFarEnd = true, assumeClosed = false, shortcuts = true, extensions = true;
float aspect = 1;
bool knotDamaged = false, modelIsKnot = true;
int knotLevel = 1;
Caster caster;
GLuint plainFloor, floorInCells;  // GL lights vertices only, so a lamp's pool of light needs cells.

bool hasDepthClamp() { return extensions && GLEW_ARB_depth_clamp; }

struct Frame {
  glm::mat4 placement, view, projection;
  glm::vec4 light, lightInModelSpace;
  Recipe recipe;
  bool eyeIsOutside, zFail, shortcuts;
};

glm::vec3 direction(const glm::vec2& degrees) {
  const glm::vec2 angle = glm::radians(degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// As for glLightfv: w is 1 for a point, and 0 for the direction of a light at infinity.
glm::vec4 lightPosition() {
  const glm::vec3 towards = direction(lightOrbit.degrees);
  return pointLight ? glm::vec4(kCentre + kLampDistance * towards, 1) : glm::vec4(towards, 0);
}

glm::mat4 viewMatrix(const glm::mat4& placement, const glm::vec4& light) {
  const glm::vec3 up(0, 1, 0), orbiting = kCentre + kEyeDistance * direction(eyeOrbit.degrees);
  if (!eyeInShadow) return glm::lookAt(orbiting, kCentre, up);
  const glm::vec3 eye = pointInShadow(caster, placement, light);
  const glm::vec2 gaze(lightOrbit.degrees.x + headOrbit.degrees.x, -headOrbit.degrees.y);
  return glm::lookAt(eye, eye + direction(gaze), up);
}

// ---- The technique ----

// The volume ends at infinity. Without depth clamp, the far plane has to go there too.
glm::mat4 projectionMatrix() {
  constexpr float kMargin = 1e-5f;  // Rounding must not push infinity past the far plane.
  glm::mat4 matrix = glm::perspective(glm::radians(eyeInShadow ? 80.f : 36.f), aspect, kNear, kFar);
  if (keepFarEnd && !hasDepthClamp()) {
    matrix[2][2] = kMargin - 1;
    matrix[3][2] = (kMargin - 2) * kNear;
  }
  return matrix;
}

Frame planFrame() {
  Frame frame;
  frame.light = lightPosition();
  frame.placement = placeOverFloor(timing::phase(kPeriodSeconds));
  frame.view = viewMatrix(frame.placement, frame.light);
  frame.projection = projectionMatrix();
  frame.lightInModelSpace = glm::affineInverse(frame.placement) * frame.light;
  // The near plane lies within `reach` of the eye. The light never enters the model's sphere.
  const Box& bounds = caster.model.bounds;
  const glm::mat4 toSphere =
      glm::translate(glm::scale(glm::mat4(1), glm::vec3(1 / bounds.radius())), -bounds.centre());
  const glm::vec3 eye = (toSphere * glm::inverse(frame.view * frame.placement))[3];
  const float reach =
      kNear / bounds.radius() *
      glm::length(glm::vec3(1 / frame.projection[0][0], 1 / frame.projection[1][1], 1));
  frame.eyeIsOutside = glm::length(eye) > 1 + reach;

  // Z-pass is cheaper, but it would hide the artefacts of z-fail that the keys are meant to show.
  const bool maySwitch = shortcuts && method != Method::Tutorial && caps == Caps::On && keepFarEnd;
  frame.zFail =
      zFail && (!maySwitch || shadowMayReach(eye, reach, toSphere * frame.lightInModelSpace));
  frame.shortcuts = shortcuts && method == Method::Silhouette;
  frame.recipe.capped = frame.zFail && caps != Caps::Off;
  frame.recipe.frontHalfOnly = assumeClosed || (caster.mesh.closed && frame.eyeIsOutside);
  frame.recipe.eachPolygon = method == Method::EachPolygon;
  return frame;
}

void drawFloor(const Frame& frame) {
  glLoadMatrixf(glm::value_ptr(frame.view));
  glCallList(pointLight ? floorInCells : plainFloor);
}

// Pass 1: the lit scene, and with it the depth of every pixel.
void drawScene(const Frame& frame) {
  glPushAttrib(GL_CURRENT_BIT);
  glLoadMatrixf(glm::value_ptr(frame.view * frame.placement));
  if (caster.hidesBackFaces && frame.eyeIsOutside) glEnable(GL_CULL_FACE);
  drawModel(caster.model);
  glDisable(GL_CULL_FACE);
  drawFloor(frame);
  glPopAttrib();
}

void drawVolume(const Volume& volume, Submit submit) {
  const bool clamp = keepFarEnd && hasDepthClamp();
  if (clamp) glEnable(GL_DEPTH_CLAMP);
  glDepthFunc(GL_LESS);
  submit(volume.points, volume.sides);
  submit(volume.points, volume.backCap);
  if (clamp) glDisable(GL_DEPTH_CLAMP);
  // The front cap is the model itself, so it is never in front of what the pixel shows.
  if (caps != Caps::DepthTested) glDepthFunc(GL_NEVER);
  submit(volume.points, volume.frontCap);
}

// Z-fail counts behind the pixel, where a ray leaves the volume by a back face. Z-pass counts in
// front of it, where the ray enters by a front face.
void setCounting(GLenum face, bool behind) {
  const GLenum step = (face == GL_BACK) == behind ? GL_INCR_WRAP_EXT : GL_DECR_WRAP_EXT;
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOp(GL_KEEP, behind ? step : GL_KEEP, behind ? GL_KEEP : step);
}

void countInTwoPasses(Volume& volume, const Frame& frame) {
  glEnable(GL_CULL_FACE);
  for (const GLenum face : {GL_BACK, GL_FRONT}) {
    if (method == Method::Tutorial && face == GL_FRONT) {  // It keeps nothing between passes.
      volume = buildVolume(caster.mesh, frame.lightInModelSpace, frame.recipe);
    }
    glCullFace(face == GL_BACK ? GL_FRONT : GL_BACK);
    setCounting(face, frame.zFail);
    drawVolume(volume, method == Method::Silhouette ? drawAsArrays : drawImmediately);
  }
}

void countInOnePass(const Volume& volume, const Frame& frame) {
  glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
  for (const GLenum face : {GL_BACK, GL_FRONT}) {
    glActiveStencilFaceEXT(face);
    setCounting(face, frame.zFail);
  }
  drawVolume(volume, drawAsArrays);
  glDisable(GL_STENCIL_TEST_TWO_SIDE_EXT);
}

// Pass 2: only the stencil is written. The volume is tested against the scene's depth, never seen.
Volume countCrossings(const Frame& frame) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
               GL_POLYGON_BIT);
  glDisable(GL_LIGHTING);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  if (frame.shortcuts && !frame.zFail) {  // Nothing under the floor is in front of a receiver.
    const GLdouble justUnderFloor[] = {0, 1, 0, 0.01};
    glClipPlane(GL_CLIP_PLANE0, justUnderFloor);
    glEnable(GL_CLIP_PLANE0);
  }
  glLoadMatrixf(glm::value_ptr(frame.view * frame.placement));
  Volume volume = buildVolume(caster.mesh, frame.lightInModelSpace, frame.recipe);
  if (method == Method::Silhouette && extensions && GLEW_EXT_stencil_two_side) {
    countInOnePass(volume, frame);
  } else {
    countInTwoPasses(volume, frame);
  }
  glPopAttrib();
  return volume;
}

// Pass 3: where the count is not zero, the scene again, with ambient light alone.
void shadeCountedPixels(const Frame& frame) {
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_LIGHT0);  // Mesa restores this with GL_LIGHTING_BIT only.
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_NOTEQUAL, 0, ~0U);
  drawScene(frame);
  glPopAttrib();
}

// ---- The frame ----

timing::Lines readout(const Volume& volume = {}) {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  const size_t polygons = volume.edges.size() + volume.frontCap.size() + volume.backCap.size();
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "show the volume", onOff(showVolume)},
          {"b", "method", std::array{"silhouette", "each polygon", "tutorial"}[int(method)]},
          {"p", "light", pointLight ? "point" : "at infinity"},
          {"e", "eye in shadow", onOff(eyeInShadow)},
          {"z", "uncapped z-pass", onOff(!zFail)},
          {"c", "caps", std::array{"on", "off", "depth-tested"}[int(caps)]},
          {"f", "keep the far end", onOff(keepFarEnd)},
          {"a", "assume it closed", onOff(assumeClosed)},
          {"o", "shortcuts", onOff(shortcuts)},
          {"x", "use extensions", onOff(extensions)},
          {"u", "up axis", nameOf(caster.model.up)},
          {"d", "damage the knot", onOff(knotDamaged)},
          {"[ ]", "knot size", std::to_string(kKnotTriangles[knotLevel])},
          {"", "triangles", std::to_string(caster.mesh.triangles.size())},
          {"", "silhouette edges", std::to_string(volume.edges.size())},
          {"", "volume polygons", std::to_string(polygons)}};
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

void endFrame(const Frame& frame, const Volume& volume) {
  if (pointLight) drawLamp(frame.light);
  glMultMatrixf(glm::value_ptr(frame.placement));
  if (showVolume) drawOutline(volume);
  timing::drawReadout({{}, readout(volume)});
  glutSwapBuffers();
}

void display() {
  const Frame frame = planFrame();
  beginFrame(frame);
  drawScene(frame);
  const Volume volume = shadowsOn ? countCrossings(frame) : Volume{};
  if (shadowsOn) shadeCountedPixels(frame);
  endFrame(frame, volume);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  const GLuint tiles = texture::load("tiles.png");
  uploadTextures(caster.model);
  plainFloor = compileFloor(tiles, 1);
  floorInCells = compileFloor(tiles, 10);
}

void changeKnot(int level, bool damaged) {
  if (!modelIsKnot || level < 0 || level >= int(kKnotTriangles.size())) return;
  knotLevel = level;
  knotDamaged = damaged;
  caster = makeKnot(kKnotTriangles[level], damaged);
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showVolume = !showVolume; break;
    case 'b': method = Method((int(method) + 1) % 3); break;
    case 'p': pointLight = !pointLight; break;
    case 'e': eyeInShadow = !eyeInShadow; break;
    case 'z': zFail = !zFail; break;
    case 'c': caps = Caps((int(caps) + 1) % 3); break;
    case 'f': keepFarEnd = !keepFarEnd; break;
    case 'a': assumeClosed = !assumeClosed; break;
    case 'o': shortcuts = !shortcuts; break;
    case 'x': extensions = !extensions; break;
    case 'u':
      setUpAxis(caster.model, nextUp(caster.model.up));
      caster = makeCaster(std::move(caster.model));
      break;
    case 'd': changeKnot(knotLevel, !knotDamaged); break;
    case '[': changeKnot(knotLevel - 1, knotDamaged); break;
    case ']': changeKnot(knotLevel + 1, knotDamaged); break;
    default: timing::handleKey(key);
  }
  glutPostRedisplay();
}

// ---- GLUT set-up and input: alike in every lesson from here on ----

glm::ivec2 pointer;
bool dragging = false;

void turn(Orbit& orbit, glm::vec2 degrees) {
  orbit.degrees = glm::clamp(orbit.degrees + degrees, orbit.lowest, orbit.highest);
  orbit.degrees.x = std::remainder(orbit.degrees.x, 360.f);
  glutPostRedisplay();
}

void special(int key, int, int) {
  constexpr float kStepDegrees = 3;
  turn(lightOrbit, kStepDegrees * glm::vec2((key == GLUT_KEY_RIGHT) - (key == GLUT_KEY_LEFT),
                                            (key == GLUT_KEY_UP) - (key == GLUT_KEY_DOWN)));
}

void mouse(int button, int state, int x, int y) {
  if (button == GLUT_LEFT_BUTTON) dragging = state == GLUT_DOWN;
  pointer = {x, y};
}

void motion(int x, int y) {
  constexpr float kDegreesPerPixel = 0.4f;
  Orbit& orbit = eyeInShadow ? headOrbit : eyeOrbit;
  if (dragging) turn(orbit, kDegreesPerPixel * glm::vec2(pointer.x - x, y - pointer.y));
  pointer = {x, y};
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  aspect = float(std::max(width, 1)) / std::max(height, 1);
}

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "%s needs %s, which this OpenGL driver does not offer\n", kName, what);
  std::exit(EXIT_FAILURE);
}

int printHelp(std::FILE* stream, int status) {
  std::fputs(timing::help(kUsage, {{}, readout()}).c_str(), stream);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  if (std::count(argv + 1, argv + argc, std::string("--help"))) return printHelp(stdout, 0);
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);  // takes GLUT's own options out of argv
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) return printHelp(stderr, 2);
  modelIsKnot = argc == 1;
  if (!modelIsKnot) caster = makeCaster(loadModel(argv[1]));
  changeKnot(knotLevel, knotDamaged);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
  glutCreateWindow(kName);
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
  timing::start();
  glutMainLoop();
}
