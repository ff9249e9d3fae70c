// Lesson 09: shadow volumes, after Crow (1977), counted in the stencil as Heidmann did (1991).
//
// Casters shade the floor, each other and themselves, with edges as sharp as their own. The trick:
// each polygon hides a volume from the lamp, and the faces crossed between the eye and a point say
// how many volumes hold that point. The limit: every lit polygon adds five more, for every lamp.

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
#include "markers.h"
#include "probe.h"
#include "scene.h"
#include "volume.h"

namespace {

constexpr char kName[] = "09_shadow_volumes";
constexpr char kUsage[] =
    "Usage: 09_shadow_volumes [-geometry WxH]\n"
    "The stencil counts the faces of shadow volumes between the eye and each point.";

constexpr double kPeriodSeconds = 16;
constexpr float kEyeDistance = 11.5f, kLampDistance = 5.5f;
constexpr int kFewestRingSides = 4, kMostRingSides = 32;
const glm::vec3 kCentre(0, 0.6f, 0);
const glm::vec4 kAmbient(0.32f, 0.35f, 0.44f, 1), kBlack(0, 0, 0, 1);
const glm::vec4 kDiffuse(0.72f, 0.67f, 0.55f, 1), kSecondDiffuse(0.2f, 0.3f, 0.42f, 0);

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{9, 30}, {-360, 4}, {360, 85}};
Orbit lightOrbit{{-42, 54}, {-360, 3}, {360, 90}};

bool shadowsOn = true, volumesShown = false, eyeInShadow = false, secondLamp = false;
bool parityOnly = false, startFromEye = true, clampDepth = true, capVolumes = true, nudgeEye = true;
Extrusion extrusion;
int ringSides = kFewestRingSides;
double aspect = 1;
GLuint floorList;

struct Lamp {
  int number;
  GLenum light;
  glm::vec3 position;
  glm::vec4 colour;
  Volumes volumes = {};
};

glm::vec3 direction(const Orbit& orbit) {
  const glm::vec2 angle = glm::radians(orbit.degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// Two lamps share the light of one, since GL cuts off any sum that is brighter than white.
std::vector<Lamp> lampsOver(const std::vector<Quad>& casters) {
  const glm::vec3 first = kLampDistance * direction(lightOrbit);
  std::vector<Lamp> lamps = {{1, GL_LIGHT0, first, kDiffuse}};
  if (secondLamp) {
    lamps[0].colour -= kSecondDiffuse;
    lamps.push_back({2, GL_LIGHT1, {first.z, first.y, -first.x}, kSecondDiffuse});
  }
  for (Lamp& lamp : lamps) lamp.volumes = shadowVolumes(casters, lamp.position, extrusion);
  return lamps;
}

// On its orbit, or hiding from the first lamp just behind the floating cube.
glm::vec3 eyePosition(const std::vector<Lamp>& lamps) {
  const glm::vec3 behindCube = glm::normalize(kCubeCentre - lamps[0].position);
  const glm::vec3 eye = eyeInShadow ? kCubeCentre + 1.1f * kCubeRadius * behindCube
                                    : kCentre + kEyeDistance * direction(eyeOrbit);
  Volumes all;
  for (const Lamp& lamp : lamps) all.insert(all.end(), lamp.volumes.begin(), lamp.volumes.end());
  return nudgeEye ? nudgedClear(all, eye) : eye;
}

// ---- The technique ----

// Pass 1, while no lamp is on: the depth of what the eye sees, and its colour in shadow.
void drawScene(const std::vector<Quad>& casters) {
  glPushAttrib(GL_ENABLE_BIT);
  drawCasters(casters);
  glEnable(GL_TEXTURE_2D);
  glCallList(floorList);
  glPopAttrib();
}

void drawFace(const Face& face) {
  for (const int i : kTwoTriangles) glVertex4fv(glm::value_ptr(face.corners[i]));
}

void drawVolumes(const Volumes& volumes) {
  glBegin(GL_TRIANGLES);
  for (const Volume& volume : volumes) {
    for (const Face& side : volume.sides) drawFace(side);
  }
  glEnd();
  if (!capVolumes) return;

  // A cap lies in its own polygon. Pushed back a little, it never counts where that polygon shows.
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 4);
  glBegin(GL_TRIANGLES);
  for (const Volume& volume : volumes) drawFace(volume.cap);
  glEnd();
  glDisable(GL_POLYGON_OFFSET_FILL);
}

// Applies `operation` to the stencil for each front face, or each back face, that is nearer than
// the scene. Nothing else is written: the volumes are tested against the depth, but never seen.
void countFaces(const Volumes& volumes, GLenum facing, GLenum operation) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
               GL_POLYGON_BIT);
  glDisable(GL_LIGHTING);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glCullFace(facing == GL_FRONT ? GL_BACK : GL_FRONT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, operation);
  if (clampDepth) glEnable(GL_DEPTH_CLAMP);  // Keep the faces between the eye and the near plane.
  drawVolumes(volumes);
  glPopAttrib();
}

// Passes 2 and 3: a ray from the eye enters a volume by a front face, and leaves by a back face.
void countShadowVolumes(const Volumes& volumes, int start) {
  glClearStencil(start);
  glClear(GL_STENCIL_BUFFER_BIT);
  countFaces(volumes, GL_FRONT, GL_INCR_WRAP_EXT);
  countFaces(volumes, GL_BACK, GL_DECR_WRAP_EXT);
}

// Pass 4: the same surfaces again, adding this lamp's light alone. Parity is the count's low bit.
void lightWhereCountIsZero(const std::vector<Quad>& casters, const Lamp& lamp) {
  glPushAttrib(GL_LIGHTING_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kBlack));
  glEnable(lamp.light);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glDepthFunc(GL_EQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, parityOnly ? 1 : ~0U);
  drawScene(casters);
  glPopAttrib();
}

void drawWithoutShadows(const std::vector<Quad>& casters, const std::vector<Lamp>& lamps) {
  glPushAttrib(GL_LIGHTING_BIT);
  for (const Lamp& lamp : lamps) glEnable(lamp.light);
  drawScene(casters);
  glPopAttrib();
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"r-click", "explain a pixel"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "volumes", onOff(volumesShown)},
          {"e", "eye behind the cube", onOff(eyeInShadow)},
          {"l", "lamps", secondLamp ? "2" : "1"},
          {"r", "ring polygons", std::to_string(3 * ringSides * ringSides)},
          {"p", "test", parityOnly ? "parity" : "count"},
          {"t", "turn sheets over", onOff(extrusion.turnSheets)},
          {"i", "extrude to infinity", onOff(extrusion.toInfinity)},
          {"c", "count from the eye", onOff(startFromEye)},
          {"d", "depth clamp", onOff(clampDepth)},
          {"k", "caps", onOff(capVolumes)},
          {"n", "nudge the eye", onOff(nudgeEye)}};
}

timing::Lines statistics(const std::vector<Quad>& casters, const std::vector<Lamp>& lamps) {
  size_t faces = 0;
  for (const Lamp& lamp : lamps) faces += (capVolumes ? 5 : 4) * lamp.volumes.size();
  return {{"", "caster polygons", std::to_string(casters.size())},
          {"", "volume polygons", std::to_string(shadowsOn ? faces : 0)}};
}

void beginFrame(const glm::vec3& eye, const std::vector<Lamp>& lamps) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  // From behind the cube, it takes a wide lens and a raised head to see the scene.
  const glm::vec3 ahead = glm::vec3(0, eyeInShadow ? 0.15f : 0, 0) - direction(eyeOrbit);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(eyeInShadow ? 80 : 40, aspect, 0.5, 100);
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(glm::lookAt(eye, eye + ahead, glm::vec3(0, 1, 0))));
  for (const Lamp& lamp : lamps) {
    glLightfv(lamp.light, GL_POSITION, glm::value_ptr(glm::vec4(lamp.position, 1)));
    glLightfv(lamp.light, GL_DIFFUSE, glm::value_ptr(lamp.colour));
  }
}

void endFrame(const std::vector<Lamp>& lamps, const timing::Lines& report) {
  for (const Lamp& lamp : lamps) {
    if (volumesShown) showVolumes(lamp.volumes);
    drawLamp(lamp.position);
  }
  probe::drawMark();
  timing::Lines lines = readout();
  lines.insert(lines.end(), report.begin(), report.end());
  timing::drawReadout({{}, lines});
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  const std::vector<Quad> casters = castersAt(timing::phase(kPeriodSeconds), ringSides);
  const std::vector<Lamp> lamps = lampsOver(casters);
  const glm::vec3 eye = eyePosition(lamps);
  timing::Lines report = statistics(casters, lamps);
  beginFrame(eye, lamps);
  if (shadowsOn) {
    drawScene(casters);
    for (const Lamp& lamp : lamps) {
      const int start = startFromEye ? countHolding(lamp.volumes, eye) : 0;
      countShadowVolumes(lamp.volumes, start);
      lightWhereCountIsZero(casters, lamp);
      probe::explain(lamp.number, lamp.volumes, eye, start, countFaces, report);
    }
  } else {
    drawWithoutShadows(casters, lamps);
  }
  endFrame(lamps, report);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  floorList = compileFloor();
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': volumesShown = !volumesShown; break;
    case 'e': eyeInShadow = !eyeInShadow; break;
    case 'l': secondLamp = !secondLamp; break;
    case 'r': ringSides = ringSides < kMostRingSides ? 2 * ringSides : kFewestRingSides; break;
    case 'p': parityOnly = !parityOnly; break;
    case 't': extrusion.turnSheets = !extrusion.turnSheets; break;
    case 'i': extrusion.toInfinity = !extrusion.toInfinity; break;
    case 'c': startFromEye = !startFromEye; break;
    case 'd': clampDepth = !clampDepth; break;
    case 'k': capVolumes = !capVolumes; break;
    case 'n': nudgeEye = !nudgeEye; break;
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
  if (button == GLUT_RIGHT_BUTTON && state == GLUT_DOWN) probe::pick(x, y);
  pointer = {x, y};
  glutPostRedisplay();
}

void motion(int x, int y) {
  constexpr float kDegreesPerPixel = 0.4f;
  if (dragging) turn(eyeOrbit, kDegreesPerPixel * glm::vec2(pointer.x - x, y - pointer.y));
  pointer = {x, y};
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  aspect = double(std::max(width, 1)) / std::max(height, 1);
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

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
  glutCreateWindow(kName);
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 8, "an 8-bit stencil buffer");
  glewInit();  // Its result is no guide: on Wayland it reports a failure although GL works.
  require(GLEW_ARB_depth_clamp, "GL_ARB_depth_clamp");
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
