// Lesson 12: shadows in a scan-line renderer, after Appel (1968) and Bouknight and Kelley (1970).
//
// Solids shade a floor, a wall and each other, and GL only shows the finished pixels. The trick: a
// pre-process lists the few polygons that can shade each polygon; the renderer projects just those
// onto its plane, and splits its spans where their shadows start and end. The limit: the work grows
// with the number of such pairs, and all of it falls to the CPU.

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
#include "overlay.h"
#include "pairs.h"
#include "scan_line.h"
#include "scene.h"
#include "shadows.h"

namespace {

constexpr char kName[] = "12_span_line";
constexpr char kUsage[] =
    "Usage: 12_span_line [-geometry WxH]\n"
    "A scan-line renderer splits each visible span by the shadows of its polygon's shadow pairs.";

constexpr double kPeriodSeconds = 24;
constexpr double kEyeDistance = 11, kLampDistance = 8.5;
constexpr std::array<int, 4> kSceneSizes = {kFewestPolygons, 400, 1000, 2500};
constexpr int kLineStops = 40;  // The marked scan line stops at this many heights.
const glm::dvec3 kCentre(0, 1, 0);
const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1), kDiffuse(0.92f, 0.85f, 0.70f, 1);
const glm::vec3 kBackground(0.13f, 0.15f, 0.2f);

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{8, 28}, {-80, 4}, {80, 85}};
Orbit lightOrbit{{-42, 42}, {-90, 0}, {90, 90}};

enum class Marked { Nothing, OneLine, ManyLines } marked = Marked::Nothing;
bool shadowsOn = true, tryAllPairs = false;
Clipping clipping;
int sceneSize = 0, lineStop = 20;
glm::ivec2 windowSize;

glm::dvec3 direction(const Orbit& orbit) {
  const glm::dvec2 angle = glm::radians(glm::dvec2(orbit.degrees));
  const double level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::dvec3 eyePosition() { return kCentre + kEyeDistance * direction(eyeOrbit); }
glm::dmat4 worldToEye() { return glm::lookAt(eyePosition(), kCentre, glm::dvec3(0, 1, 0)); }
glm::dmat4 eyeToClip() {
  return glm::perspective(glm::radians(40.0), double(windowSize.x) / windowSize.y, 0.5, 100.0);
}

void loadMatrices(const glm::dmat4& projection, const glm::dmat4& modelview) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixd(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixd(glm::value_ptr(modelview));
}

// ---- The technique ----

Findings findSpans(const Polygons& scene, const glm::dvec3& light, const View& view) {
  Findings found;
  found.pairs = tryAllPairs ? allPairs(scene, light) : findShadowPairs(scene, light);
  found.visible = findVisibleSpans(scene, view);
  found.shadowed.resize(scene.size());
  for (size_t i = 0; i < scene.size(); ++i) {
    if (found.pairs[i].empty() || found.visible[i].empty()) continue;
    const std::vector<Shadow> shadows =
        projectCasters(scene, found.pairs[i], scene[i].plane, light, view, clipping);
    found.shadowed[i] = findShadowedSpans(found.visible[i], shadows, view);
  }
  return found;
}

// Four bytes, as glDrawPixels takes them: red, green, blue and alpha.
using Pixel = glm::uint;
Pixel toPixel(const glm::vec3& colour) { return glm::packUnorm4x8({colour, 1}); }

// GL's lighting equation, worked out once for the whole polygon.
Pixel shade(const Polygon3& polygon, const glm::dvec3& light, bool lit) {
  const double cosine = glm::dot(glm::dvec3(polygon.plane), glm::normalize(light - polygon.hub));
  const float share = lit && cosine > 0 ? float(cosine) : 0;
  return toPixel(polygon.colour * glm::vec3(kAmbient + share * kDiffuse));
}

void paintSpans(const Polygons& scene, const Findings& found, const glm::dvec3& light) {
  static std::vector<Pixel> picture;
  picture.assign(size_t(windowSize.x) * windowSize.y, toPixel(kBackground));
  const auto fill = [](const Spans& spans, Pixel pixel) {
    for (const Span& span : spans) {
      Pixel* row = &picture[size_t(span.y) * windowSize.x];
      std::fill(row + span.left, row + span.right, pixel);
    }
  };
  for (size_t i = 0; i < scene.size(); ++i) {
    fill(found.visible[i], shade(scene[i], light, true));
    fill(found.shadowed[i], shade(scene[i], light, false));
  }
  loadMatrices(glm::dmat4(1), glm::dmat4(1));
  glRasterPos2f(-1, -1);
  glDrawPixels(windowSize.x, windowSize.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
}

// The reference, with no shadows. GL fills only convex polygons, so each goes as a fan round its
// hub. A flat triangle takes the colour of its last vertex: the hub, where `shade` lights it too.
void drawWithDepthBuffer(const Polygons& scene, const glm::dvec3& light) {
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glShadeModel(GL_FLAT);
  loadMatrices(eyeToClip(), worldToEye());
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(light, 1)));
  glBegin(GL_TRIANGLES);
  for (const Polygon3& polygon : scene) {
    glColor3fv(glm::value_ptr(polygon.colour));
    glNormal3dv(glm::value_ptr(polygon.plane));
    const Outline& corners = polygon.corners;
    for (size_t i = 0; i < corners.size(); ++i) {
      glVertex3dv(glm::value_ptr(corners[i]));
      glVertex3dv(glm::value_ptr(corners[(i + 1) % corners.size()]));
      glVertex3dv(glm::value_ptr(polygon.hub));
    }
  }
  glEnd();
  glPopAttrib();
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  const char* const markedNames[] = {"off", "one line", "many lines"};
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "spans by case", markedNames[int(marked)]},
          {"[ ]", "scan line", std::to_string(lineStop) + "/" + std::to_string(kLineStops)},
          {"b", "pairs to try", tryAllPairs ? "all" : "shadow pairs"},
          {"n", "polygons", std::to_string(kSceneSizes[sceneSize])},
          {"c", "clip behind the receiver", onOff(clipping.behindReceiver)},
          {"l", "clip beyond the light", onOff(clipping.beyondLight)}};
}

timing::Line pairCount(const Polygons& scene, const glm::dvec3& light, const ShadowPairs& pairs) {
  size_t kept = 0, receivers = 0;
  for (size_t i = 0; i < scene.size(); ++i) {
    kept += pairs[i].size();
    receivers += faces(scene[i], light);
  }
  const size_t all = receivers * (scene.size() - receivers);
  return {"", "pairs kept", std::to_string(kept) + " of " + std::to_string(all)};
}

// Draws what `v` asks for, and adds its legend to the readout.
void markSpans(const Polygons& scene, const Findings& found, const View& view,
               timing::Lines& lines) {
  const auto rowAt = [&](int stop) { return stop * view.size.y / kLineStops; };
  CaseCounts counts{};
  if (marked == Marked::OneLine) {
    drawPairs(scene, found, rowAt(lineStop), view);
    drawCases(found, rowAt(lineStop), 7, view, counts);
  } else {
    for (int stop = 1; stop < kLineStops; ++stop) drawCases(found, rowAt(stop), 3, view, counts);
  }
  lines.push_back({"", "white, no pairs", std::to_string(counts.noPairs)});
  lines.push_back({"", "green, not covered", std::to_string(counts.byCover[0])});
  lines.push_back({"", "purple, wholly covered", std::to_string(counts.byCover[1])});
  lines.push_back({"", "orange, partly covered", std::to_string(counts.byCover[2])});
}

void display() {
  timing::startFrame();
  const Polygons scene = sceneAt(timing::phase(kPeriodSeconds), kSceneSizes[sceneSize]);
  const glm::dvec3 light = kLampDistance * direction(lightOrbit);
  const View view(eyeToClip() * worldToEye(), eyePosition(), windowSize);
  timing::Lines lines = readout();
  if (shadowsOn) {
    const Findings found = findSpans(scene, light, view);
    paintSpans(scene, found, light);
    lines.push_back(pairCount(scene, light, found.pairs));
    if (marked != Marked::Nothing) markSpans(scene, found, view, lines);
  } else {
    drawWithDepthBuffer(scene, light);
  }
  drawLamp(light, view);
  timing::drawReadout({{}, lines});
  glutSwapBuffers();
}

void init() {
  glClearColor(kBackground.r, kBackground.g, kBackground.b, 1);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': marked = Marked((int(marked) + 1) % 3); break;
    case '[': lineStop = std::max(lineStop - 1, 0); break;
    case ']': lineStop = std::min(lineStop + 1, kLineStops - 1); break;
    case 'b': tryAllPairs = !tryAllPairs; break;
    case 'n': sceneSize = (sceneSize + 1) % int(kSceneSizes.size()); break;
    case 'c': clipping.behindReceiver = !clipping.behindReceiver; break;
    case 'l': clipping.beyondLight = !clipping.beyondLight; break;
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
  if (dragging) turn(eyeOrbit, kDegreesPerPixel * glm::vec2(pointer.x - x, y - pointer.y));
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
  std::fputs(timing::help(kUsage, {{}, readout()}).c_str(), stream);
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
