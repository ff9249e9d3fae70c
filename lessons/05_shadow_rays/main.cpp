// Lesson 05: shadow rays.
//
// Three coloured lamps light five balls on a floor, and every pixel is worked out on the CPU. The
// trick: a point is in shadow if it cannot see the light, so send a ray and find out. The limit:
// that is a search of the scene for each pixel and each light, and GL does none of it for us.

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <string>
#include <thread>

#include "common/timing.h"
#include "explain.h"
#include "scene.h"
#include "tiles.h"

namespace {

constexpr char kName[] = "05_shadow_rays";
constexpr char kUsage[] =
    "Usage: 05_shadow_rays [-geometry WxH]\n"
    "Each pixel sends a ray to each light: I = ambient + the sum of S (diffuse + specular).";

constexpr double kPeriodSeconds = 12;
constexpr float kEyeDistance = 11, kLampDistance = 5.5f, kLampSpacingDegrees = 78;
constexpr float kShininess = 80;
constexpr std::array<float, 3> kEpsilons = {0.001f, 0, 0.3f};  // right, none, and far too much
constexpr int kTileSide = 16;
const glm::vec3 kCentre(0, 1, 0);
const glm::vec3 kAmbient(0.18f, 0.19f, 0.24f), kBackground(0.13f, 0.15f, 0.2f);
const std::array<glm::vec3, kMostLights> kLampColours = {
    {{0.75f, 0.30f, 0.14f}, {0.20f, 0.52f, 0.20f}, {0.14f, 0.24f, 0.70f}}};

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{0, 32}, {-360, 4}, {360, 85}};
Orbit lightOrbit{{-45, 48}, {-360, 3}, {360, 90}};

int lightCount = kMostLights;
int shownLight = 0;  // the light whose S is shown, from 1 up; or 0 for the real picture
size_t epsilonChoice = 0;
bool shadowsOn = true, shadowHighlights = true, stopAtLight = true, useTiles = true;
glm::ivec2 windowSize;
std::optional<glm::ivec2> askedPixel;
std::vector<glm::u8vec4> picture;  // bottom row first, as GL counts

glm::vec3 direction(const Orbit& orbit) {
  const glm::vec2 angle = glm::radians(orbit.degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::vec3 eyePosition() { return kCentre + kEyeDistance * direction(eyeOrbit); }

// The lamps hang on one ring, which the arrows turn and raise.
std::vector<Light> placeLights() {
  std::vector<Light> lights;
  Orbit orbit = lightOrbit;
  for (int i = 0; i < lightCount; ++i) {
    lights.push_back({kLampDistance * direction(orbit), kLampColours[i]});
    orbit.degrees.x += kLampSpacingDegrees;
  }
  return lights;
}

// ---- The technique ----

// What lies between the surface and the light? The ray starts a little way off the surface, which
// rounding would otherwise let it hit.
inline Hit findBlocker(const Surface& surface, const glm::vec3& towardsLight, float lightDistance,
                       const Spheres& casters) {
  const Ray ray{surface.point + kEpsilons[epsilonChoice] * surface.normal, towardsLight};
  const Hit hit = firstHit(ray, casters);
  return hit.distance < lightDistance || !stopAtLight ? hit : Hit{};
}

// One light's share of the sum: S (diffuse + specular), with both terms as GL defines them.
inline Term lightTerm(const Surface& surface, const Light& light, const Spheres& casters) {
  const glm::vec3 offset = light.position - surface.point;
  const float lightDistance = glm::length(offset);
  const glm::vec3 towardsLight = offset * (1 / lightDistance);
  const float cosine = glm::dot(surface.normal, towardsLight);
  Term term;
  if (cosine <= 0) return term;  // The surface is in its own shadow: no need of a ray.

  if (shadowsOn) term.blocker = findBlocker(surface, towardsLight, lightDistance, casters);
  term.s = term.blocker.distance == kMiss ? 1.f : 0.f;
  term.diffuse = term.s * cosine * light.colour * surface.colour;
  const float sForHighlight = shadowHighlights ? term.s : 1;
  if (surface.gloss > 0 && sForHighlight > 0) {
    const glm::vec3 halfway = glm::normalize(towardsLight + surface.towardsEye);
    const float alignment = std::max(glm::dot(surface.normal, halfway), 0.f);
    term.specular = sForHighlight * surface.gloss * std::pow(alignment, kShininess) * light.colour;
  }
  return term;
}

glm::vec3 ambientTerm(const Surface& surface) { return kAmbient * surface.colour; }

// S itself, with just enough shading to tell the balls from the floor.
glm::vec3 blackOrWhite(float s, const Surface& surface) {
  return glm::vec3(0.7f * s + 0.3f * glm::abs(glm::dot(surface.normal, surface.towardsEye)));
}

// I = ambient + the sum, over the lights, of S (diffuse + specular).
glm::vec3 shade(const Ray& eyeRay, const Scene& scene, const Candidates& candidates) {
  const Hit hit = firstHit(eyeRay, candidates.seen);
  if (hit.distance == kMiss) return kBackground;
  const Surface surface = surfaceAt(eyeRay, hit);
  glm::vec3 intensity = ambientTerm(surface);
  for (int i = 0; i < lightCount; ++i) {
    const Spheres& casters = hit.sphere ? scene.spheres : candidates.shadingFloor[i];
    const Term term = lightTerm(surface, scene.lights[i], casters);
    if (i + 1 == shownLight) return blackOrWhite(term.s, surface);
    intensity += term.diffuse + term.specular;
  }
  return intensity;
}

void traceTile(const Scene& scene, const glm::ivec2& low, const glm::ivec2& high,
               const Candidates& candidates) {
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      const glm::vec3 intensity = shade(scene.camera.rayThrough({x, y}), scene, candidates);
      const glm::ivec4 levels(255.f * intensity + 0.5f, 255);
      picture[size_t(y) * scene.camera.size.x + x] = glm::min(levels, 255);
    }
  }
}

// No pixel depends on another, so every core of the CPU takes its own bands of tiles.
void tracePicture(const Scene& scene) {
  const glm::ivec2 size = scene.camera.size;
  picture.resize(size_t(size.x) * size.y);
  const bool cull = useTiles && stopAtLight;  // The tiles' pyramids end at the lights.
  std::atomic<int> nextBand = 0;
  const auto traceBands = [&] {
    Candidates candidates = allSpheres(scene);
    for (int y = 0; (y = nextBand++ * kTileSide) < size.y;) {
      for (int x = 0; x < size.x; x += kTileSide) {
        const glm::ivec2 low(x, y), high = glm::min(low + kTileSide, size);
        if (cull) findCandidates(scene, low, high, kEpsilons[epsilonChoice], candidates);
        traceTile(scene, low, high, candidates);
      }
    }
  };
  std::vector<std::future<void>> helpers(std::max(std::thread::hardware_concurrency(), 1U) - 1);
  for (std::future<void>& helper : helpers) helper = std::async(traceBands);
  traceBands();
  for (std::future<void>& helper : helpers) helper.get();
}

// With both matrices the identity, (-1, -1) is the window's bottom left corner.
void showPicture(const glm::ivec2& size) {
  glLoadIdentity();
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glRasterPos2f(-1, -1);
  glDrawPixels(size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

// The same steps as shade(), for the pixel that was clicked, keeping each term.
std::optional<Probe> probeAskedPixel(const Scene& scene) {
  if (!askedPixel) return std::nullopt;
  const glm::ivec2 size = scene.camera.size, at(askedPixel->x, size.y - 1 - askedPixel->y);
  if (at != glm::clamp(at, glm::ivec2(0), size - 1)) return std::nullopt;
  const Ray eyeRay = scene.camera.rayThrough(at);
  Probe probe{*askedPixel, picture[size_t(at.y) * size.x + at.x], firstHit(eyeRay, scene.spheres)};
  if (probe.hit.distance == kMiss) return probe;
  const Surface surface = surfaceAt(eyeRay, probe.hit);
  probe.point = surface.point;
  probe.ambient = ambientTerm(surface);
  for (const Light& light : scene.lights) {
    probe.terms.push_back(lightTerm(surface, light, scene.spheres));
  }
  return probe;
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  char epsilon[16];
  std::snprintf(epsilon, sizeof epsilon, "%g", kEpsilons[epsilonChoice]);
  return {{"drag", "orbit the camera"},
          {"arrows", "move the lights"},
          {"r-click", "explain a pixel"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "show one light's S", shownLight ? "light " + std::to_string(shownLight) : "off"},
          {"l", "lights", std::to_string(lightCount)},
          {"e", "epsilon", epsilon},
          {"g", "S cuts highlights", onOff(shadowHighlights)},
          {"f", "rays end at the lamp", onOff(stopAtLight)},
          {"t", "skip spheres by tile", onOff(useTiles)}};
}

void endFrame(const std::optional<Probe>& probe) {
  timing::Lines lines = readout();
  if (probe) {
    for (const timing::Line& line : explain(*probe)) lines.push_back(line);
  }
  timing::drawReadout({{}, lines});
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  const Scene scene{Camera(eyePosition(), kCentre, windowSize),
                    spheresAt(timing::phase(kPeriodSeconds)), placeLights()};
  tracePicture(scene);
  showPicture(scene.camera.size);
  const std::optional<Probe> probe = probeAskedPixel(scene);
  glLoadMatrixf(glm::value_ptr(glm::lookAt(scene.camera.eye, kCentre, glm::vec3(0, 1, 0))));
  drawMarks(scene, probe);
  endFrame(probe);
}

// A second click in the same place puts the answer away.
void askAbout(const glm::ivec2& pixel) {
  constexpr float kSamePlacePixels = 4;
  const bool again = askedPixel && glm::length(glm::vec2(pixel - *askedPixel)) < kSamePlacePixels;
  askedPixel = again ? std::nullopt : std::optional(pixel);
  glutPostRedisplay();
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': shownLight = (shownLight + 1) % (lightCount + 1); break;
    case 'l':
      lightCount = lightCount % kMostLights + 1;
      shownLight = std::min(shownLight, lightCount);
      break;
    case 'e': epsilonChoice = (epsilonChoice + 1) % kEpsilons.size(); break;
    case 'g': shadowHighlights = !shadowHighlights; break;
    case 'f': stopAtLight = !stopAtLight; break;
    case 't': useTiles = !useTiles; break;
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
  if (button == GLUT_RIGHT_BUTTON && state == GLUT_DOWN) askAbout({x, y});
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
  gluPerspective(kFieldOfViewDegrees, double(windowSize.x) / windowSize.y, 0.5, 100);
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

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a double-buffered window");
  glutCreateWindow(kName);

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutSpecialFunc(special);
  glutMouseFunc(mouse);
  glutMotionFunc(motion);
  timing::start();
  glutMainLoop();
}
