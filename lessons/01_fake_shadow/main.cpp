// Lesson 01: a fake shadow, after the shader tutorial "Fake Shadow".
//
// A sphere bounces over a dark smudge. The trick: the smudge is only a picture, a blurred circle
// that is worked out once, stored in a texture and pasted on the ground. The limit: it knows
// nothing of the light, of the sphere's shape, or of what it is pasted on.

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
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string>
#include <vector>

#include "common/timing.h"

namespace {

constexpr char kName[] = "01_fake_shadow";
constexpr char kUsage[] =
    "Usage: 01_fake_shadow [-geometry WxH]\n"
    "A blurred blob, pasted as a texture, passes for a bouncing sphere's shadow.";

// The picture is flat. Its origin is the middle of the window, and of the sphere as it lands.
constexpr float kHalfView = 0.75f, kHorizon = 0.14f;
constexpr float kSphereRadius = 0.28f, kBounceHeight = 0.42f;
constexpr double kBounceSeconds = 1.6;
constexpr float kShrinkAtTop = 0.3f, kFadeAtTop = 0.4f;
constexpr int kTextureSize = 512;

// A number in the blob's formula, and the one that a key swaps it for.
struct Choice {
  float value, other;
};
Choice offset{0.28f, 0.35f}, radius{0.28f, 0.15f}, blur{0.08f, 0.02f}, opacity{0.35f, 0.7f};
Choice slant{0, 0.2f}, squash{1, 0.35f};

bool shadowsOn = true, showMask = false, followHeight = true;
bool blobIsBaked = false;
glm::vec2 halfView;

// ---- The technique ----

// 1 inside the blob and 0 outside it, with a smooth step between.
float maskAt(glm::vec2 p) {
  const float y = (p.y + p.x * slant.value + offset.value) / squash.value;
  const float d = glm::length(glm::vec2(p.x, y)) - radius.value;
  return 1 - glm::smoothstep(0.f, blur.value, d);
}

// Half the width and half the height of the rectangle that just holds the blob.
glm::vec2 blobReach() {
  return (radius.value + blur.value) * glm::vec2(1, std::hypot(squash.value, slant.value));
}

// A shader would work out the formula for each pixel of each frame. We do it for each texel, once.
void bakeBlob() {
  const glm::vec2 centre(0, -offset.value), reach = blobReach();
  const float peak = showMask ? 1 : opacity.value;
  std::vector<GLubyte> texels;
  for (int row = 0; row < kTextureSize; ++row) {
    for (int column = 0; column < kTextureSize; ++column) {
      const glm::vec2 st = (glm::vec2(column, row) + 0.5f) / float(kTextureSize);
      const float shadow = maskAt(centre + (2.f * st - 1.f) * reach) * peak;
      texels.push_back(GLubyte(std::lround(255 * shadow)));
    }
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA8, kTextureSize, kTextureSize, 0, GL_ALPHA,
               GL_UNSIGNED_BYTE, texels.data());
  blobIsBaked = true;
}

// Pass 1: the sky is the clear colour, and the ground grows paler towards the horizon.
void drawBackground() {
  glPushAttrib(GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT);
  glClearColor(0.72f, 0.83f, 0.93f, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBegin(GL_QUADS);
  glColor3f(0.85f, 0.79f, 0.68f);
  glVertex2f(-halfView.x, -halfView.y);
  glVertex2f(halfView.x, -halfView.y);
  glColor3f(0.95f, 0.93f, 0.88f);
  glVertex2f(halfView.x, kHorizon);
  glVertex2f(-halfView.x, kHorizon);
  glEnd();
  glPopAttrib();
}

// Pass 2: one rectangle, whose alpha is the texture's times the colour's. `height` runs from 0, on
// the ground, to 1.
void pasteBlob(float height, glm::vec3 colour) {
  if (!blobIsBaked) bakeBlob();
  const glm::vec2 centre(0, -offset.value), reach = blobReach() * (1 - kShrinkAtTop * height);
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);  // mix(background, colour, alpha)
  glColor4f(colour.r, colour.g, colour.b, 1 - kFadeAtTop * height);
  glBegin(GL_QUADS);
  for (const glm::vec2 st : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    glTexCoord2fv(glm::value_ptr(st));
    glVertex2fv(glm::value_ptr(centre + (2.f * st - 1.f) * reach));
  }
  glEnd();
  glPopAttrib();
}

// Pass 3: the sphere, over the blob. Nothing else has depth, so it hides only its own back.
void drawSphere(float height) {
  glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT);
  glEnable(GL_LIGHTING);
  glEnable(GL_DEPTH_TEST);
  glColor3f(0.85f, 0.36f, 0.25f);
  glPushMatrix();
  glTranslatef(0, kBounceHeight * height, 0);
  glutSolidSphere(kSphereRadius, 64, 24);
  glPopMatrix();
  glPopAttrib();
}

// ---- The frame ----

// A parabola, as for anything thrown: 0 at each end of a bounce, and 1 half way through.
float bounceHeight() {
  const float t = timing::phase(kBounceSeconds) / glm::two_pi<float>();
  return 4 * t * (1 - t);
}

// The mask alone, in white on black.
void drawMask() {
  glClear(GL_COLOR_BUFFER_BIT);
  pasteBlob(0, glm::vec3(1));
}

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  const auto text = [](const Choice& choice) { return std::to_string(choice.value).substr(0, 4); };
  return {{"s", "shadow", onOff(shadowsOn)},
          {"v", "the mask alone", onOff(showMask)},
          {"o", "offset", text(offset)},
          {"w", "width of the blur", text(blur)},
          {"a", "opacity", text(opacity)},
          {"r", "radius", text(radius)},
          {"t", "slant", text(slant)},
          {"e", "shape", squash.value == 1 ? "circle" : "ellipse"},
          {"f", "follow the height", onOff(followHeight)}};
}

void display() {
  timing::startFrame();
  const float height = bounceHeight();
  if (showMask) {
    drawMask();
  } else {
    drawBackground();
    if (shadowsOn) pasteBlob(followHeight ? height : 0, glm::vec3(0));
    drawSphere(height);
  }
  timing::drawReadout({{}, readout()});
  glutSwapBuffers();
}

void init() {
  GLuint blobTexture = 0;
  glGenTextures(1, &blobTexture);
  glBindTexture(GL_TEXTURE_2D, blobTexture);
  // The default filter wants mipmaps, and a texture that lacks them is ignored.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);

  // This light shades the sphere. The blob never hears of it.
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(-0.3f, 1, 0.7f, 0)));
  glLightfv(GL_LIGHT0, GL_DIFFUSE, glm::value_ptr(glm::vec4(0.8f, 0.75f, 0.65f, 1)));
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(glm::vec4(0.36f, 0.39f, 0.48f, 1)));
}

void keyboard(unsigned char key, int, int) {
  const auto swap = [](Choice& choice) { std::swap(choice.value, choice.other); };
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showMask = !showMask; break;
    case 'o': swap(offset); break;
    case 'w': swap(blur); break;
    case 'a': swap(opacity); break;
    case 'r': swap(radius); break;
    case 't': swap(slant); break;
    case 'e': swap(squash); break;
    case 'f': followHeight = !followHeight; break;
    default: timing::handleKey(key);
  }
  blobIsBaked = false;
  glutPostRedisplay();
}

// ---- GLUT set-up ----

// No perspective: the window's shorter side spans the picture, and circles stay round.
void reshape(int width, int height) {
  const glm::vec2 window = glm::max(glm::vec2(width, height), 1.f);
  halfView = kHalfView * window / std::min(window.x, window.y);
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluOrtho2D(-halfView.x, halfView.x, -halfView.y, halfView.y);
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
  timing::start();
  glutMainLoop();
}
