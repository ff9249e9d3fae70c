// Lesson 06: the depth buffer as a texture, after BitwiseOR's article on GL_ARB_depth_texture.
//
// A quad shows two spheres in grey: the darker, the closer. The trick: draw a scene, and copy its
// depth buffer into a texture before it is cleared. The limit: there is no shadow yet. Lesson 07
// takes the same picture from the light.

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
#include <string>
#include <vector>

#include "common/timing.h"

namespace {

constexpr char kName[] = "06_depth_texture";
constexpr char kUsage[] =
    "Usage: 06_depth_texture [-geometry WxH]\n"
    "The depth buffer of a scene with two spheres, copied into a texture and shown on a quad.";

constexpr int kSize = 512;  // the texture's side, if the window has room for it
constexpr double kPeriodSeconds = 6;
constexpr float kSwing = 2.5f;  // how far the distant sphere comes towards the camera
constexpr double kFarPlane = 10;
constexpr double kNearPlanes[] = {1, 0.1, 1.3};

struct Named {
  GLenum value;
  const char* name;
};
constexpr Named kModes[] = {
    {GL_INTENSITY, "INTENSITY"}, {GL_LUMINANCE, "LUMINANCE"}, {GL_ALPHA, "ALPHA"}};
constexpr Named kFormats[] = {{GL_DEPTH_COMPONENT, "DEPTH_COMPONENT"},
                              {GL_DEPTH_COMPONENT16_ARB, "DEPTH_COMPONENT16"},
                              {GL_DEPTH_COMPONENT24_ARB, "DEPTH_COMPONENT24"},
                              {GL_DEPTH_COMPONENT32_ARB, "DEPTH_COMPONENT32"}};

GLuint texture = 0;
int windowWidth = 1;
int windowHeight = 1;
GLint textureBits = 0;
GLint windowBits = 0;

// All that input can change, as it is at the start.
struct Settings {
  size_t modeChoice = 0;
  size_t formatChoice = 0;
  size_t nearChoice = 0;
  bool ignoreWindow = false;
  int lastPass = 3;
};
Settings settings;

int textureSide();
void viewTextureSquare();
void viewWholeWindow();
void applyMode();
bool stopsAfter(int pass);
void endFrame();

// ---- The technique ----

bool init() {
  if (!GLEW_ARB_depth_texture) return false;
  glEnable(GL_DEPTH_TEST);

  glGenTextures(1, &texture);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, texture);

  // The average of two depths is a place where nothing is, so texels are not blended.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_INTENSITY);

  // With no data this only sets memory aside. Both formats must say that it is for depths.
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, kSize, kSize, 0, GL_DEPTH_COMPONENT,
               GL_UNSIGNED_BYTE, nullptr);
  return true;
}

void draw() {
  timing::startFrame();
  const float swing = kSwing * (1 - std::cos(timing::phase(kPeriodSeconds))) / 2;
  const int side = textureSide();
  const GLenum format = kFormats[settings.formatChoice].value;

  // Pass 1: the scene whose depth we want, in just the pixels that will be copied.
  viewTextureSquare();
  glDisable(GL_TEXTURE_2D);  // or the last frame's depths would tint the spheres
  glClearColor(0.0f, 0.5f, 0.5f, 1.0f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(0.5, 0.5, 7.0, 0.5, 0.5, 0.0, 0.0, 1.0, 0.0);

  glPushMatrix();
  glColor3f(1.0f, 1.0f, 0.0f);
  glTranslatef(1.0f, 1.0f, 5.0f);
  glutSolidSphere(1.0, 48, 24);
  glPopMatrix();

  glPushMatrix();
  glColor3f(0.0f, 1.0f, 1.0f);
  glTranslatef(-1.0f, -1.0f, swing);
  glutSolidSphere(1.0, 48, 24);
  glPopMatrix();
  if (stopsAfter(1)) return;

  // Pass 2: a depth format is what makes this call read the depth buffer, not the colour.
  glCopyTexImage2D(GL_TEXTURE_2D, 0, format, 0, 0, side, side, 0);
  applyMode();
  if (stopsAfter(2)) return;

  // Pass 3: a new picture, in which the depths are a texture like any other.
  viewWholeWindow();
  glEnable(GL_TEXTURE_2D);
  glClearColor(0.5f, 0.0f, 0.5f, 1.0f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(1.2, 1.2, 1.2, 0.5, 0.5, 0.0, 0.0, 1.0, 0.0);

  glBegin(GL_QUADS);
  glColor3f(1.0f, 1.0f, 1.0f);
  glTexCoord2f(0.0f, 0.0f);
  glVertex3f(0.0f, 0.0f, 0.0f);
  glTexCoord2f(1.0f, 0.0f);
  glVertex3f(1.0f, 0.0f, 0.0f);
  glTexCoord2f(1.0f, 1.0f);
  glVertex3f(1.0f, 1.0f, 0.0f);
  glTexCoord2f(0.0f, 1.0f);
  glVertex3f(0.0f, 1.0f, 0.0f);
  glEnd();
  endFrame();
}

// ---- What the source leaves out ----

// The depth buffer is only as large as the window. Halving keeps the side a power of two, which
// early drivers insist on.
int textureSide() {
  int side = kSize;
  while (!settings.ignoreWindow && side > std::min(windowWidth, windowHeight)) side /= 2;
  return side;
}

// The picture will fill this much of the window, from its bottom left corner. Its shorter side
// spans 60 degrees.
void setView(int width, int height, double nearPlane) {
  const double perPixel = nearPlane * std::tan(glm::radians(30.0)) / std::min(width, height);
  const double right = perPixel * width;
  const double top = perPixel * height;
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-right, right, -top, top, nearPlane, kFarPlane);
  glMatrixMode(GL_MODELVIEW);
}

void viewTextureSquare() {
  const double nearPlane = kNearPlanes[settings.nearChoice];
  if (settings.ignoreWindow) {
    setView(windowWidth, windowHeight, nearPlane);
  } else {
    setView(textureSide(), textureSide(), nearPlane);
  }
}

void viewWholeWindow() { setView(windowWidth, windowHeight, 1); }

// Once a copy has changed the texture's size or format, Mesa 22 acts as if the mode were LUMINANCE,
// and ignores a call that repeats the mode in force. Going by way of LUMINANCE is right everywhere.
void applyMode() {
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_LUMINANCE);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, kModes[settings.modeChoice].value);
}

// ---- Aids to the eye ----

// A white square of the window's pixels, over whatever is there. It takes the whole texture.
void drawSquare(int left, int bottom, int side) {
  glDisable(GL_DEPTH_TEST);
  glViewport(left, bottom, side, side);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluOrtho2D(0, 1, 0, 1);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glColor3f(1, 1, 1);
  glBegin(GL_QUADS);
  for (const glm::vec2 st : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    glTexCoord2f(st.s, st.t);
    glVertex2f(st.s, st.t);
  }
  glEnd();
}

void outlineCopiedPixels() {
  glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT | GL_LINE_BIT);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glLineWidth(3 * timing::magnification());
  drawSquare(0, 0, textureSide());
  glPopAttrib();
}

void showTextureFlat() {
  glPushAttrib(GL_ENABLE_BIT);
  glEnable(GL_TEXTURE_2D);
  drawSquare(0, 0, textureSide());
  glPopAttrib();
}

// Alpha can't be seen, so multiply a white square by it.
void showAlphaInCorner() {
  const int side = std::min(windowWidth, windowHeight) / 4;
  const int bottom = windowHeight / 2 - 3 * side / 2;  // clear of the readout
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_TEXTURE_2D);
  drawSquare(0, bottom, side);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_ALPHA);
  drawSquare(0, bottom, side);
  glPopAttrib();
}

// ---- Round the frame ----

timing::Readout readout() {
  char nearPlane[16];
  std::snprintf(nearPlane, sizeof nearPlane, "%.1f", kNearPlanes[settings.nearChoice]);
  const std::string side = std::to_string(textureSide());
  timing::Readout text;
  text.controls = {{"Tab", "stop after the next pass"}};
  text.settings = {{"v", "the captured scene", timing::onOff(settings.lastPass == 1)},
                   {"m", "texture mode", kModes[settings.modeChoice].name},
                   {"f", "format", kFormats[settings.formatChoice].name},
                   {"n", "near plane", nearPlane}};
  text.faults = {{"w", "copy ignores the window", timing::onOff(settings.ignoreWindow)}};
  text.figures = {{"", "texels", side + " x " + side},
                  {"", "bits granted", std::to_string(textureBits)},
                  {"", "bits in the window", std::to_string(windowBits)}};
  if (settings.lastPass == 1) text.caption = "Pass 1 of 3: the scene; the white frame is copied";
  if (settings.lastPass == 2) text.caption = "Pass 2 of 3: the texture holds those pixels' depths";
  return text;
}

void endFrame() {
  if (settings.lastPass == 1) outlineCopiedPixels();
  if (settings.lastPass == 2) showTextureFlat();
  if (settings.lastPass == 3) showAlphaInCorner();
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE_ARB, &textureBits);
  glViewport(0, 0, windowWidth, windowHeight);  // The readout needs the whole window.
  timing::drawReadout(readout());
  glutSwapBuffers();
}

// If Tab has asked for it, ends the frame here.
bool stopsAfter(int pass) {
  if (pass == settings.lastPass) endFrame();
  return pass == settings.lastPass;
}

// Goes on to the next choice, of which each has a sentence.
void cycle(size_t& choice, const std::vector<const char*>& sentences) {
  choice = (choice + 1) % sentences.size();
  timing::say(sentences[choice]);
}

void keyboard(unsigned char pressed, int, int) {
  const unsigned char key = std::tolower(pressed);
  timing::handleKey(key);
  switch (key) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case '0': settings = {}; break;
    case '\t': settings.lastPass = settings.lastPass % 3 + 1; break;
    case 'v':
      settings.lastPass = settings.lastPass == 1 ? 3 : 1;
      if (settings.lastPass == 3) timing::say("The scene's depths, on a quad");
      break;
    case 'm':
      cycle(settings.modeChoice, {"INTENSITY: depth is the colour, and the alpha (small square)",
                                  "LUMINANCE: depth is the colour alone",
                                  "ALPHA: depth is the alpha alone (small square)"});
      break;
    case 'f':
      cycle(settings.formatChoice,
            {"The driver chooses the bits", "16 bits asked for: ? shows how many were granted",
             "24 bits asked for", "32 bits asked for"});
      break;
    case 'n':
      cycle(settings.nearChoice, {"Near plane at 1: the depths spread from black to white",
                                  "Near plane at 0.1: the depths crowd towards white",
                                  "Near plane at 1.3: it cuts a hole in the close sphere"});
      break;
    case 'w':
      timing::toggle(settings.ignoreWindow, "The scene fills the window, so the copy crops it",
                     "That fault is mended");
      break;
  }
  glutPostRedisplay();
}

// ---- GLUT set-up ----

void reshape(int width, int height) {
  windowWidth = std::max(width, 1);
  windowHeight = std::max(height, 1);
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
  if (argc > 1) return printHelp(stderr, 2);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth buffer");
  glutCreateWindow(kName);
  timing::start();
  glewInit();  // It reports failure on Wayland although GL works, so init() decides.
  require(init(), "GL_ARB_depth_texture");
  glGetIntegerv(GL_DEPTH_BITS, &windowBits);
  glEnable(GL_CULL_FACE);  // The spheres' backs are hidden anyway, so don't spend time on them.

  glutDisplayFunc(draw);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  timing::startReadout(readout());
  glutMainLoop();
}
