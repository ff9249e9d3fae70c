// Lesson 08: shadow maps for a light inside the view.
//
// A lamp circles among the furniture of a room. The trick: no frustum sees all round, but six do,
// one through each face of a cube. Each is lesson 07 again, kept to its own pyramid by clip planes.
// The limit: six maps to draw and store for every light, and their texels still show.

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "common/timing.h"
#include "markers.h"
#include "scene.h"
#include "shadow_map.h"

namespace {

constexpr char kName[] = "08_point_shadow_map";
constexpr char kUsage[] =
    "Usage: 08_point_shadow_map [-geometry WxH]\n"
    "Six shadow maps, one for each face of a cube, surround a lamp inside a room.";

constexpr double kPeriodSeconds = 12;
constexpr float kEyeDistance = 12.5f;
constexpr float kMapNear = 0.22f, kMapFar = 8, kBiasTexels = 1;
const glm::vec3 kCentre(0, 0.9f, 0);
const glm::vec4 kAmbient(0.36f, 0.39f, 0.48f, 1), kDiffuse(0.92f, 0.85f, 0.70f, 1);

// A pyramid's spread is its half-width one unit from the light: exactly 1 for a cube's face. The
// pyramids overlap a little, so that none leaves a crack, and each map sees a little more still.
constexpr float kPyramidSpread = 1.02f, kMapSpread = 1.03f;

struct Face {
  glm::vec3 forward, up, tint;
  ShadowMap map = {};
};
std::array<Face, 6> faces = {{{{0, 0, -1}, {0, 1, 0}, {0.6f, 0.7f, 1}},
                              {{1, 0, 0}, {0, 1, 0}, {1, 0.6f, 0.6f}},
                              {{0, 0, 1}, {0, 1, 0}, {1, 1, 0.5f}},
                              {{-1, 0, 0}, {0, 1, 0}, {0.5f, 1, 1}},
                              {{0, 1, 0}, {0, 0, 1}, {0.6f, 1, 0.6f}},
                              {{0, -1, 0}, {0, 0, -1}, {1, 0.6f, 1}}}};

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{28, 26}, {-360, 4}, {360, 85}};
Orbit lightOrbit{{0, 30}, {-360, 0}, {360, 90}};

bool shadowsOn = true, showMaps = false, sixMaps = true;
bool clipToPyramids = true, overlap = true, margin = true, addPasses = false, biased = true;
float aspect = 1;

glm::vec3 direction(const Orbit& orbit) {
  const glm::vec2 angle = glm::radians(orbit.degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

glm::vec3 lightPosition(float phase) {
  Orbit circling = lightOrbit;
  circling.degrees.x += glm::degrees(phase);
  return kDomeCentre + kDomeRadius * direction(circling);
}

// ---- The technique ----

glm::mat4 faceView(const Face& face, const glm::vec3& light) {
  return glm::lookAt(light, light + face.forward, face.up);
}

glm::mat4 mapProjection() {
  const float half = kMapNear * (margin ? kMapSpread : 1);
  return glm::frustum(-half, half, -half, half, kMapNear, kMapFar);
}

// In light space the pyramid is |x|, |y| <= -z * spread. Its four planes, in world space, face in.
using Pyramid = std::array<glm::vec4, 4>;
Pyramid pyramid(const glm::mat4& view, float spread) {
  Pyramid planes = {
      {{1, 0, -spread, 0}, {-1, 0, -spread, 0}, {0, 1, -spread, 0}, {0, -1, -spread, 0}}};
  for (glm::vec4& plane : planes) plane = glm::normalize(plane) * view;
  return planes;
}

// Most parts lie in only one or two pyramids. One wholly outside any plane need not be drawn.
bool mayTouch(const Part& part, const Pyramid& planes) {
  return std::all_of(planes.begin(), planes.end(), [&](const glm::vec4& plane) {
    return glm::dot(plane, part.placement[3]) >= -part.radius;
  });
}

void loadCamera(const glm::mat4& projection, const glm::mat4& view) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(view));
}

// The casters' depth through each face. With one map, the other five stay empty.
void renderMaps(const Scene& scene, const glm::vec3& light) {
  glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT | GL_VIEWPORT_BIT);
  glViewport(0, 0, kMapSize, kMapSize);
  glDisable(GL_LIGHTING);
  if (biased) glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(kBiasTexels, kBiasTexels);
  for (const Face& face : faces) {
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, face.map.framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (!sixMaps && &face != &faces.front()) continue;
    const glm::mat4 view = faceView(face, light);
    const Pyramid planes = pyramid(view, kMapSpread);
    loadCamera(mapProjection(), view);
    for (const Part& part : scene) {
      if (part.casts && mayTouch(part, planes)) drawPart(part);
    }
  }
  glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, 0);
  glPopAttrib();
}

// One sixth of the picture: whatever lies in this face's pyramid, shaded by this face's map.
void drawPyramid(const Scene& scene, const Face& face, const glm::vec3& light) {
  const glm::mat4 view = faceView(face, light);
  const Pyramid planes = pyramid(view, overlap ? kPyramidSpread : 1);
  glPushAttrib(GL_ENABLE_BIT);
  for (int i = 0; i < 4 && clipToPyramids; ++i) {
    glClipPlane(GL_CLIP_PLANE0 + i, glm::value_ptr(glm::dvec4(planes[i])));
    glEnable(GL_CLIP_PLANE0 + i);
  }
  const float shrink = biased ? 1 / (1 + 2 * kBiasTexels / kMapSize) : 1;  // as in lesson 07
  enableComparison(face.map, glm::scale(mapProjection(), glm::vec3(shrink)) * view);
  for (Part part : scene) {
    if (!mayTouch(part, planes)) continue;
    if (showMaps) part.colour *= face.tint;
    const glm::vec4 inShadow = kAmbient * glm::vec4(part.colour, 1);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, glm::value_ptr(inShadow));
    drawPart(part);
  }
  glPopAttrib();
}

// The tempting way, as if each face were a light of its own: a black scene, and six passes added.
void addPyramids(const Scene& scene, const glm::vec3& light) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_POLYGON_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_ZERO);
  for (const Part& part : scene) drawPart(part);
  glBlendFunc(GL_ONE, GL_ONE);
  glDepthMask(GL_FALSE);
  glEnable(GL_POLYGON_OFFSET_FILL);  // A clipped polygon does not get quite the same depths.
  glPolygonOffset(-0.25f, -8);
  for (const Face& face : faces) drawPyramid(scene, face, light);
  glPopAttrib();
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  return {{"drag", "orbit the camera"},
          {"arrows", "move the light"},
          {"s", "shadows", onOff(shadowsOn)},
          {"v", "show the maps", onOff(showMaps)},
          {"n", "maps", sixMaps ? "six" : "one"},
          {"c", "clip to pyramids", onOff(clipToPyramids)},
          {"o", "pyramids overlap", onOff(overlap)},
          {"m", "margin in the maps", onOff(margin)},
          {"a", "add the passes", onOff(addPasses)},
          {"z", "bias", onOff(biased)}};
}

void beginEyeView(const glm::vec3& light) {
  const glm::vec3 eye = kCentre + kEyeDistance * direction(eyeOrbit);
  loadCamera(glm::perspective(glm::radians(40.f), aspect, 0.5f, 100.f),
             glm::lookAt(eye, kCentre, glm::vec3(0, 1, 0)));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(light, 1)));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void endFrame(const glm::vec3& light) {
  drawLamp(light);
  for (int i = 0; i < 6 && showMaps; ++i) drawMap(faces[i].map.texture, i, faces[i].tint);
  timing::drawReadout({{}, readout()});
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  const float phase = timing::phase(kPeriodSeconds);
  const glm::vec3 light = lightPosition(phase);
  const Scene scene = sceneAt(phase);
  if (shadowsOn || showMaps) renderMaps(scene, light);
  beginEyeView(light);
  if (!shadowsOn) {
    for (const Part& part : scene) drawPart(part);
  } else if (addPasses) {
    addPyramids(scene, light);
  } else {
    for (const Face& face : faces) drawPyramid(scene, face, light);
  }
  endFrame(light);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(kAmbient));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(kDiffuse));
  setUpCombiner();
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showMaps = !showMaps; break;
    case 'n': sixMaps = !sixMaps; break;
    case 'c': clipToPyramids = !clipToPyramids; break;
    case 'o': overlap = !overlap; break;
    case 'm': margin = !margin; break;
    case 'a': addPasses = !addPasses; break;
    case 'z': biased = !biased; break;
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
  if (argc > 1) return printHelp(stderr, 2);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth buffer");
  glutCreateWindow(kName);
  glewInit();  // Its result is no guide: on Wayland it fails although GL works.
  require(GLEW_ARB_multitexture, "GL_ARB_multitexture");
  require(GLEW_ARB_depth_texture, "GL_ARB_depth_texture");
  require(GLEW_ARB_shadow, "GL_ARB_shadow");
  require(GLEW_ARB_texture_border_clamp, "GL_ARB_texture_border_clamp");
  require(GLEW_ARB_texture_env_combine, "GL_ARB_texture_env_combine");
  require(GLEW_EXT_framebuffer_object, "GL_EXT_framebuffer_object");
  for (Face& face : faces) require(makeMap(face.map), "a depth-only framebuffer object");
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
