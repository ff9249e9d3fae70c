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
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "common/timing.h"
#include "flatten.h"
#include "markers.h"
#include "mask.h"
#include "scene.h"

namespace {

constexpr char kName[] = "04_soft_shadow";
constexpr char kUsage[] =
    "Usage: 04_soft_shadow [-geometry WxH]\n"
    "An area light, as many point lights, gives a shadow an umbra and a penumbra.";

constexpr double kPeriodSeconds = 12;
constexpr float kEyeDistance = 11;
constexpr float kLightDistance = 6;  // Even the largest panel stays clear of the casters.
constexpr float kPanelStep = 0.25f, kLargestPanel = 3;
constexpr int kMostRows = 10, kSmallestMask = 64, kLargestMask = 1024;
const glm::vec3 kCentre(0.2f, 1, 0.7f);
const glm::vec4 kAmbient(0.30f, 0.33f, 0.42f, 1), kDiffuse(0.86f, 0.80f, 0.66f, 1);

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{-28, 32}, {-180, 4}, {180, 85}};
Orbit lightOrbit{{78, 45}, {-180, 3}, {180, 90}};

float panelSide = 1;
int rows = 5, maskTexels = 256;  // The light has rows * rows samples.
bool shadowsOn = true, showRegions = false, wholeFrames = false;
bool staggered = true, clipCasters = true, countOnce = true;
glm::ivec2 windowSize;

glm::vec3 direction(const Orbit& orbit) {
  const glm::vec2 angle = glm::radians(orbit.degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// ---- The technique ----

// One sample in each cell of a grid over the level panel. Staggered, no two have the same x or z,
// so an edge that runs along the grid still uncovers them one at a time.
std::vector<glm::vec3> samplePanel(const glm::vec3& centre) {
  std::vector<glm::vec3> samples;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < rows; ++column) {
      const glm::vec2 stagger = (glm::vec2(row, rows - 1 - column) + 0.5f) / float(rows);
      const glm::vec2 inCell = staggered ? stagger : glm::vec2(0.5f);
      const glm::vec2 onPanel = (glm::vec2(column, row) + inCell) / float(rows) - 0.5f;
      samples.push_back(centre + panelSide * glm::vec3(onPanel.x, 0, onPanel.y));
    }
  }
  return samples;
}

// Under 16 samples, each one's edge is a step tall enough to show the texels, so halve their size.
// With so few samples to draw, there is time for it.
int maskSide() { return rows * rows < 16 ? 2 * maskTexels : maskTexels; }

enum class Floor { Lit, Masked };

// The scene under one point light. The stencil becomes 1 where the floor shows.
void drawScene(const std::vector<Caster>& casters, const glm::vec3& light, Floor floor) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(light, 1)));
  drawCasters(casters);
  glPushAttrib(GL_ENABLE_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  if (floor == Floor::Masked) {
    drawFloorThroughMask(kAmbient);
  } else {
    layTiles();
    drawFloor();
  }
  glPopAttrib();
}

// A whole frame of lesson 03. The flattened casters turn the stencil's 1 into 2, and there the
// floor is drawn again with ambient light alone.
void drawHardFrame(const std::vector<Caster>& casters, const glm::vec3& light) {
  drawScene(casters, light, Floor::Lit);
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT | GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_LIGHTING);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 1, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  drawFlattened(light);

  glEnable(GL_LIGHTING);
  glDisable(GL_LIGHT0);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glStencilFunc(GL_EQUAL, 2, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  layTiles();
  drawFloor();
  glPopAttrib();
}

void showPixels(const std::vector<GLubyte>& pixels, int width, int height) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_DEPTH_TEST);
  glWindowPos2iARB(0, 0);
  glDrawPixels(width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glPopAttrib();
}

// The textbook method: a whole frame for each sample, summed in 16 bits so that nothing is rounded
// until the end.
void averageFrames(const std::vector<Caster>& casters, const std::vector<glm::vec3>& samples) {
  const int width = windowSize.x, height = windowSize.y;
  std::vector<GLubyte> pixels(size_t(4) * width * height);
  std::vector<std::uint16_t> sums(pixels.size());
  for (const glm::vec3& sample : samples) {
    drawHardFrame(casters, sample);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += pixels[i];
  }
  const float share = 1.f / samples.size(), half = 0.5f * samples.size();  // rounds to nearest
  std::transform(sums.begin(), sums.end(), pixels.begin(),
                 [=](std::uint16_t sum) { return GLubyte((sum + half) * share); });
  showPixels(pixels, width, height);
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  char side[16];
  std::snprintf(side, sizeof side, "%.2f", panelSide);
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "umbra and penumbra", onOff(showRegions)},
          {"b", "method", wholeFrames ? "whole frames" : "mask"},
          {"[ ]", "samples", std::to_string(rows * rows)},
          {"- =", "size of the light", side},
          {"m", "size of the mask", std::to_string(maskSide())},
          {"g", "stagger the grid", onOff(staggered)},
          {"d", "count a sample once", onOff(countOnce)},
          {"c", "clip at the floor", onOff(clipCasters)}};
}

void beginFrame() {
  timing::startFrame();
  const glm::vec3 eye = kCentre + kEyeDistance * direction(eyeOrbit);
  glLoadMatrixf(glm::value_ptr(glm::lookAt(eye, kCentre, glm::vec3(0, 1, 0))));
}

void endFrame() {
  timing::drawReadout({{}, readout()});
  glutSwapBuffers();
}

void display() {
  beginFrame();
  const std::vector<Caster> casters = castersAt(timing::phase(kPeriodSeconds));
  const glm::vec3 centre = kLightDistance * direction(lightOrbit);
  const std::vector<glm::vec3> samples = samplePanel(centre);
  compileBlockers(casters, clipCasters);
  if (!shadowsOn) {
    drawScene(casters, centre, Floor::Lit);
  } else if (wholeFrames) {
    averageFrames(casters, samples);
  } else if (panelSide == 0 || rows == 1) {  // A point has no blur to hide the mask's texels.
    drawHardFrame(casters, centre);
  } else {
    gatherMask(samples, countOnce);
    drawScene(casters, centre, Floor::Masked);
  }
  if (showRegions) tintUmbraAndPenumbra(samples);
  drawPanel(centre, panelSide, samples);
  endFrame();
}

void require(bool present, const char* what) {
  if (present) return;
  std::fprintf(stderr, "%s needs %s, which this OpenGL driver does not offer\n", kName, what);
  std::exit(EXIT_FAILURE);
}

void fitMask() { require(resizeMask(maskSide()), "a framebuffer object with a stencil buffer"); }

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  initFloor();
  fitMask();
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showRegions = !showRegions; break;
    case 'b': wholeFrames = !wholeFrames; break;
    case '[': rows = std::max(rows - 1, 1); break;
    case ']': rows = std::min(rows + 1, kMostRows); break;
    case '-': panelSide = std::max(panelSide - kPanelStep, 0.f); break;
    case '+':
    case '=': panelSide = std::min(panelSide + kPanelStep, kLargestPanel); break;
    case 'm': maskTexels = maskTexels < kLargestMask ? 2 * maskTexels : kSmallestMask; break;
    case 'g': staggered = !staggered; break;
    case 'd': countOnce = !countOnce; break;
    case 'c': clipCasters = !clipCasters; break;
    default: timing::handleKey(key);
  }
  fitMask();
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
  if (dragging) turn(eyeOrbit, kDegreesPerPixel * glm::vec2(pointer.x - x, y - pointer.y));
  pointer = {x, y};
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  windowSize = {std::max(width, 1), std::max(height, 1)};
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(windowSize.x) / windowSize.y, 0.5, 100);
  glMatrixMode(GL_MODELVIEW);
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
  if (argc > 1) return printHelp(stderr, 2);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
  glutCreateWindow(kName);
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 8, "an 8-bit stencil buffer");
  glewInit();
  require(GLEW_ARB_framebuffer_object, "GL_ARB_framebuffer_object");
  require(GLEW_ARB_multitexture, "GL_ARB_multitexture");
  require(GLEW_ARB_window_pos, "GL_ARB_window_pos");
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
