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
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "common/timing.h"
#include "markers.h"
#include "one_pass.h"
#include "probe.h"
#include "scene.h"

namespace {

constexpr char kName[] = "07_shadow_map";
constexpr char kUsage[] =
    "Usage: 07_shadow_map [-geometry WxH]\n"
    "Each pixel's depth from the light is compared with a z-buffer drawn from the light.";

constexpr double kPeriodSeconds = 12;
constexpr float kEyeDistance = 12, kLampDistance = 8;
constexpr int kSmallestMap = 64, kBytesPerTexel = 2;
constexpr float kBiasTexels[] = {0, 0.25f, 1, 5, 20, 100};
const glm::vec3 kCentre(1.2f, 0.8f, 0), kTempleCentre(0, 1, 0);

// A direction as (azimuth, elevation) in degrees, and the range that input may move it in.
struct Orbit {
  glm::vec2 degrees, lowest, highest;
};
Orbit eyeOrbit{{8, 27}, {-360, 4}, {360, 85}};
Orbit lightOrbit{{-69, 45}, {-360, 0}, {360, 90}};

bool shadowsOn = true, showMap = false, textbookWanted = false;
bool filtered = false, fitted = true, litBorder = true, clipBehind = true;
int wantedSize = 1024, biasStep = 2;
ShadowMap map;
GLuint framebuffer = 0;
glm::ivec2 windowSize;

glm::vec3 direction(const Orbit& orbit) {
  const glm::vec2 angle = glm::radians(orbit.degrees);
  const float level = glm::cos(angle.y);
  return {level * glm::sin(angle.x), glm::sin(angle.y), level * glm::cos(angle.x)};
}

// ---- The technique ----

// A filtered lookup also reads the neighbouring texels, so it needs twice the bias.
float biasTexels() { return kBiasTexels[biasStep] * (filtered ? 2 : 1); }

// The camera at the light. Its up vector must not lie along its line of sight.
void aimMap(const glm::vec3& light) {
  const glm::vec3 up = lightOrbit.degrees.y < 80 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
  map.view = glm::lookAt(light, kTempleCentre, up);
  map.projection = fitted ? fitFrustum(map.view, casterBounds())
                          : glm::perspective(glm::radians(130.f), 1.f, 2.f, 30.f);
  const glm::mat4 bias = slideTowardsLight(map, biasTexels());
  const glm::mat4 clipToTexture =
      glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5f)), glm::vec3(0.5f));
  map.lookup = clipToTexture * map.projection * bias * map.view;
}

void loadCamera(const glm::mat4& projection, const glm::mat4& view) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection));
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(glm::value_ptr(view));
}

// Only depth is written. The offset pushes each polygon back by as much as it slopes in a texel.
void drawDepth(const Scene& scene) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_POLYGON_BIT);
  glClear(GL_DEPTH_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDisable(GL_LIGHTING);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(biasTexels(), biasTexels());
  loadCamera(map.projection, map.view);
  for (const Part& caster : scene.casters) drawPart(caster);
  glPopAttrib();
}

// Pass 1: the map, by way of the back buffer. That has only the window's pixels, so a larger map is
// made in tiles, sliding its viewport under the window.
void copyMap(const Scene& scene) {
  glPushAttrib(GL_VIEWPORT_BIT);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  for (int y = 0; y < map.size; y += windowSize.y) {
    for (int x = 0; x < map.size; x += windowSize.x) {
      const glm::ivec2 tile = glm::min(windowSize, map.size - glm::ivec2(x, y));
      glViewport(-x, -y, map.size, map.size);
      drawDepth(scene);
      glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, tile.x, tile.y);
    }
  }
  glPopAttrib();
}

// From here on the texture gives 1 if r/q <= the map at (s/q, t/q), and 0 if not. GL multiplies eye
// planes by the inverse of the modelview matrix, so with the eye's view loaded they are given in
// world space.
void enableComparison() {
  for (int i = 0; i < 4; ++i) {  // s, t, r and q
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, glm::value_ptr(glm::row(map.lookup, i)));
    glEnable(GL_TEXTURE_GEN_S + i);
  }
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, map.texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC_ARB, GL_LEQUAL);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_INTENSITY);
}

// Pass 2: everything as if it were in shadow.
void drawDimPass(const Scene& scene) {
  glPushAttrib(GL_LIGHTING_BIT);
  glDisable(GL_LIGHT0);
  drawScene(scene);
  glPopAttrib();
}

// Pass 3: the same surfaces again, lit. Where the comparison gives 0, the dim pass stays.
void drawLitPass(const Scene& scene) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  enableComparison();
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0);
  if (filtered) glEnable(GL_BLEND);  // for fractions, which have already dimmed the colour
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  drawScene(scene);
  glPopAttrib();
}

// Keeps what lies in front of the light (q > 0) for a `side` of 1, and what lies behind it for -1.
void clipToSide(double side) {
  glClipPlane(GL_CLIP_PLANE0, glm::value_ptr(side * glm::dvec4(glm::row(map.lookup, 3))));
  glEnable(GL_CLIP_PLANE0);
}

// Dividing by a negative q would mirror the shadows. No caster is back there, so all is lit.
void drawFloorBehindLight(const Scene& scene) {
  clipToSide(-1);
  drawPart(scene.floor);
  glDisable(GL_CLIP_PLANE0);
}

// ---- The frame ----

bool textbook() { return textbookWanted || framebuffer == 0; }

void makeMap(const Scene& scene, const glm::vec3& light) {
  const int size = textbook() ? affordableSize(wantedSize, windowSize) : wantedSize;
  prepareTexture(map, size, filtered, litBorder);
  aimMap(light);
  const bool upToDate = sameAsLastMap(map, textbook());
  if (textbook()) {
    copyMap(scene);
  } else {
    renderMap(map, framebuffer, upToDate, [&] { drawDepth(scene); });
  }
}

void drawShadowedScene(const Scene& scene) {
  if (clipBehind) clipToSide(1);
  if (textbook()) {
    drawDimPass(scene);
    drawLitPass(scene);
  } else {
    glPushAttrib(GL_ENABLE_BIT);
    enableComparison();
    drawInOnePass(scene);
    glPopAttrib();
  }
  if (clipBehind) drawFloorBehindLight(scene);
}

timing::Lines readout(const timing::Lines& explanation = {}) {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  char bias[32], storage[32];
  std::snprintf(bias, sizeof bias, "%g", kBiasTexels[biasStep]);
  std::snprintf(storage, sizeof storage, "%d KB", map.size * map.size * kBytesPerTexel / 1024);
  timing::Lines lines = {{"drag", "orbit the camera"},
                         {"arrows", "move the light"},
                         {"r-click", "explain a pixel"},
                         {"s", "shadows", onOff(shadowsOn)},
                         {"v", "map and frustum", onOff(showMap)},
                         {"b", "textbook method", onOff(textbookWanted)},
                         {"[ ]", "map size", std::to_string(wantedSize)},
                         {"f", "filtering", onOff(filtered)},
                         {"- +", "bias in texels", bias},
                         {"l", "light's frustum", fitted ? "fitted" : "loose"},
                         {"o", "outside the map", litBorder ? "lit" : "repeat"},
                         {"c", "clip at the light", onOff(clipBehind)},
                         {"", "path", textbook() ? "copy, dim, lit" : "one pass"},
                         {"", "storage", storage}};
  lines.insert(lines.end(), explanation.begin(), explanation.end());
  return lines;
}

void beginEyeView(const glm::vec3& light) {
  const float aspect = float(windowSize.x) / windowSize.y;
  const glm::vec3 eye = kCentre + kEyeDistance * direction(eyeOrbit);
  loadCamera(glm::perspective(glm::radians(40.f), aspect, 0.5f, 100.f),
             glm::lookAt(eye, kCentre, glm::vec3(0, 1, 0)));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(light, 1)));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void endFrame(const glm::vec3& light) {
  const timing::Lines explanation = probe::explain(map, shadowsOn);  // before markers add depth
  drawDot(light, {1, 1, 0.75f}, 16);
  if (showMap) {
    drawFrustum(map);
    drawMap(map);
  }
  timing::drawReadout({{}, readout(explanation)});
  glutSwapBuffers();
}

void display() {
  timing::startFrame();
  const glm::vec3 light = kLampDistance * direction(lightOrbit);
  const Scene scene = sceneAt(timing::phase(kPeriodSeconds));
  if (shadowsOn || showMap) makeMap(scene, light);
  beginEyeView(light);
  if (shadowsOn) {
    drawShadowedScene(scene);
  } else {
    drawScene(scene);
  }
  endFrame(light);
}

void init() {
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  setUpLighting();
  wantedSize = std::min(wantedSize, largestMapSize());
  prepareTexture(map, wantedSize, filtered, litBorder);
  framebuffer = makeFramebuffer(map);
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showMap = !showMap; break;
    case 'b': textbookWanted = !textbookWanted; break;
    case '[': wantedSize = std::max(wantedSize / 2, kSmallestMap); break;
    case ']': wantedSize = std::min(wantedSize * 2, largestMapSize()); break;
    case 'f': filtered = !filtered; break;
    case '-': biasStep = std::max(biasStep - 1, 0); break;
    case '+': biasStep = std::min(biasStep + 1, int(std::size(kBiasTexels)) - 1); break;
    case 'l': fitted = !fitted; break;
    case 'o': litBorder = !litBorder; break;
    case 'c': clipBehind = !clipBehind; break;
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
  glewInit();  // Its result is no guide: on Wayland it fails although GL works.
  require(GLEW_ARB_multitexture, "GL_ARB_multitexture");
  require(GLEW_ARB_depth_texture, "GL_ARB_depth_texture");
  require(GLEW_ARB_shadow, "GL_ARB_shadow");
  require(GLEW_ARB_texture_border_clamp, "GL_ARB_texture_border_clamp");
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
