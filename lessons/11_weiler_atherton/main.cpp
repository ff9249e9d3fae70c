// Lesson 11: shadows by polygon clipping, after Atherton, Weiler and Greenberg (1978).
//
// Blocks, beams and a star shade a room and each other, with no depth buffer and no stencil. The
// trick: an algorithm that finds the visible parts of polygons finds the lit parts too, if it looks
// from the light. The limit: the work grows with the square of the number of faces.

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>
#include <utility>

#include "clip.h"
#include "common/timing.h"
#include "draw.h"
#include "snap.h"
#include "solution.h"
#include "steps.h"

namespace {

constexpr char kName[] = "11_weiler_atherton";
constexpr char kUsage[] =
    "Usage: 11_weiler_atherton [-geometry WxH]\n"
    "Polygons are clipped to what the light sees, and then to what the eye sees.";

constexpr double kPeriodSeconds = 16;
constexpr double kEyeDistance = 11, kCloseEyeDistance = 3.5;
constexpr double kSceneRadius = 10;  // Each light sees this far to every side of kCentre.
constexpr std::int64_t kWeldReach = kGridLimit >> 17;  // about 1/300 of a pixel
const glm::dvec3 kCentre(0, 1, 0), kUp(0, 1, 0);
const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1);
const glm::vec4 kDiffuse[kMaxLights] = {{0.92f, 0.85f, 0.70f, 1}, {0.1f, 0.22f, 0.42f, 1}};

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{8, 28}, {-80, 4}, {80, 85}};
Orbit lightOrbit{{-36, 36}, {-90, 0}, {90, 90}};
const glm::vec2 kSecondLightDegrees(48, 36);

bool shadowsOn = true, secondLight = false, closeUp = false, subdividing = true, welding = true;
Step step = kPicture;
double aspect = 1;

glm::dvec3 direction(glm::dvec2 degrees) {
  const glm::dvec2 angle = glm::radians(degrees);
  const double level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// The directions towards the lights, which are at infinity.
std::vector<glm::dvec3> lightDirections() {
  std::vector<glm::dvec3> lights = {direction(lightOrbit.degrees)};
  if (secondLight) lights.push_back(direction(kSecondLightDegrees));
  return lights;
}

glm::dmat4 worldToEye() {
  const double distance = closeUp ? kCloseEyeDistance : kEyeDistance;
  return glm::lookAt(kCentre + distance * direction(eyeOrbit.degrees), kCentre, kUp);
}

glm::dmat4 eyeToClip() { return glm::perspective(glm::radians(40.0), aspect, 0.5, 100.0); }

// Parallel rays make an orthographic view. Its `up` leans, so that no light can lie along it.
glm::dmat4 worldToLightClip(const glm::dvec3& light) {
  const double r = kSceneRadius;
  return glm::ortho(-r, r, -r, r, -r, r) * glm::lookAt(kCentre, kCentre - light, {0, 1, -0.01});
}

// ---- The technique ----

WrongSort wrongSort() { return subdividing ? WrongSort::Subdivide : WrongSort::Ignore; }

std::vector<Shape> projectAll(const std::vector<Face>& faces, const View& view) {
  std::vector<Shape> shapes(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) shapes[i] = view.project(faces[i]);
  return shapes;
}

// Step 1: what the light can see is lit.
std::vector<Fragment> clipFromLight(const std::vector<Face>& faces, const View& view) {
  std::vector<Shape> shapes = projectAll(faces, view);
  snap(shapes);
  return findVisible(faces, shapes, view, wrongSort());
}

// Step 2: each lit fragment goes back into the world, onto the face that it was cut from.
void addDetails(const std::vector<Face>& faces, const std::vector<Fragment>& lit, const View& view,
                size_t light, Solution& solution) {
  for (const Fragment& fragment : lit) {
    Face face = faces[fragment.face];
    face.loops = view.unproject(fragment.shape, face.plane);
    solution.details.push_back({light, fragment.face, face});
  }
}

// Step 3: the same algorithm, from the eye. Details hide nothing, so it leaves them out. They are
// snapped together with the faces only so that step 4 can clip one against the other.
void clipFromEye(const std::vector<Face>& faces, const View& view, Solution& solution) {
  std::vector<Shape> shapes = projectAll(faces, view);
  for (const Detail& detail : solution.details) shapes.push_back(view.project(detail.face));
  if (welding) weld(shapes, kWeldReach);
  snap(shapes);
  solution.visible = findVisible(faces, shapes, view, wrongSort());
  solution.detailShapes.assign(shapes.begin() + faces.size(), shapes.end());
}

// Step 4: where a detail covers a visible part of its parent, that detail's light shines.
void splitByDetails(Solution& solution) {
  for (const Fragment& fragment : solution.visible) solution.patches.push_back({fragment, {}});
  for (size_t i = 0; i < solution.details.size(); ++i) {
    const Detail& detail = solution.details[i];
    std::vector<Patch> split;
    for (Patch& patch : solution.patches) {
      if (patch.fragment.face != detail.parent || patch.lights[detail.light]) {
        split.push_back(std::move(patch));
        continue;
      }
      const Pieces pieces = clip(patch.fragment.shape, solution.detailShapes[i]);
      for (const Shape& dark : pieces.outside) {
        split.push_back({{detail.parent, dark}, patch.lights});
      }
      patch.lights.set(detail.light);
      for (const Shape& lit : pieces.inside) split.push_back({{detail.parent, lit}, patch.lights});
    }
    solution.patches = std::move(split);
  }
}

Solution solve(const std::vector<Face>& faces, const std::vector<glm::dvec3>& lights) {
  Solution solution;
  for (size_t light = 0; light < lights.size(); ++light) {
    const View view(worldToLightClip(lights[light]));
    addDetails(faces, clipFromLight(faces, view), view, light, solution);
  }
  clipFromEye(faces, View(eyeToClip() * worldToEye()), solution);
  splitByDetails(solution);
  return solution;
}

void switchLights(std::bitset<kMaxLights> lights) {
  for (size_t i = 0; i < kMaxLights; ++i) (lights[i] ? glEnable : glDisable)(GLenum(GL_LIGHT0 + i));
}

// Patches never overlap, so any order will do, and there is nothing left for a depth test to do.
// They are flat already. Only their normals still need the camera, to meet the lights in eye space.
void drawPatches(const std::vector<Face>& faces, const std::vector<Patch>& patches) {
  const glm::dmat3 turnToEye(worldToEye());
  glPushAttrib(GL_LIGHTING_BIT | GL_CURRENT_BIT);  // The material follows the current colour.
  beginFlat();
  for (const Patch& patch : patches) {
    const Face& face = faces[patch.fragment.face];
    switchLights(patch.lights);
    glColor3fv(glm::value_ptr(face.colour));
    glNormal3dv(glm::value_ptr(turnToEye * glm::dvec3(face.plane)));
    fill(flatLoops(patch.fragment.shape));
  }
  endFlat();
  glPopAttrib();
}

// ---- The frame ----

// With shadows off: the same faces the usual way, as a reference.
void drawWithDepthBuffer(const std::vector<Face>& faces, size_t lightCount) {
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT | GL_CURRENT_BIT);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  switchLights((1U << lightCount) - 1);
  for (const Face& face : faces) {
    glColor3fv(glm::value_ptr(face.colour));
    glNormal3dv(glm::value_ptr(face.plane));
    fill(face.loops, face.plane);
  }
  glPopAttrib();
}

timing::Lines readout(size_t faceCount = 0, const Solution& solution = {}) {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "step shown", kStepNames[step]},
          {"l", "second light", onOff(secondLight)},
          {"c", "close-up", onOff(closeUp)},
          {"r", "recursive subdivision", onOff(subdividing)},
          {"w", "weld details", onOff(welding)},
          {"", "faces", std::to_string(faceCount)},
          {"", "details", std::to_string(solution.details.size())},
          {"", "visible fragments", std::to_string(solution.visible.size())},
          {"", "patches", std::to_string(solution.patches.size())}};
}

void beginFrame(const std::vector<glm::dvec3>& lights) {
  timing::startFrame();
  glClear(GL_COLOR_BUFFER_BIT);
  glLoadMatrixd(glm::value_ptr(worldToEye()));
  for (size_t i = 0; i < lights.size(); ++i) {
    glLightfv(GLenum(GL_LIGHT0 + i), GL_POSITION, glm::value_ptr(glm::vec4(lights[i], 0)));
    glLightfv(GLenum(GL_LIGHT0 + i), GL_DIFFUSE, glm::value_ptr(kDiffuse[i]));
  }
}

void display() {
  const std::vector<glm::dvec3> lights = lightDirections();
  const std::vector<Face> faces = facesAt(timing::phase(kPeriodSeconds));
  beginFrame(lights);
  Solution solution;
  if (shadowsOn) {
    solution = solve(faces, lights);
    if (step == kPicture || step == kPatches) drawPatches(faces, solution.patches);
    showStep(step, solution, eyeToClip() * worldToEye(), worldToLightClip(lights[0]), aspect);
  } else {
    drawWithDepthBuffer(faces, lights.size());
  }
  timing::drawReadout({{}, readout(faces.size(), solution)});
  glutSwapBuffers();
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_LIGHTING);
  glEnable(GL_COLOR_MATERIAL);
  glShadeModel(GL_FLAT);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': step = Step((step + 1) % kStepCount); break;
    case 'l': secondLight = !secondLight; break;
    case 'c': closeUp = !closeUp; break;
    case 'r': subdividing = !subdividing; break;
    case 'w': welding = !welding; break;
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
  aspect = double(std::max(width, 1)) / std::max(height, 1);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixd(glm::value_ptr(eyeToClip()));
  glMatrixMode(GL_MODELVIEW);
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
