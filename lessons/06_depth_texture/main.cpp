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
#include <iterator>
#include <string>

#include "common/timing.h"

namespace {

constexpr char kName[] = "06_depth_texture";
constexpr char kUsage[] =
    "Usage: 06_depth_texture [-geometry WxH]\n"
    "The depth buffer of a scene with two spheres, copied into a texture and shown on a quad.";

constexpr int kSize = 512;  // the texture's side, if the window has room for it
constexpr double kPeriodSeconds = 6;
constexpr float kSwing = 2.5f;  // how far the distant sphere comes towards the camera
constexpr double kFieldOfViewDegrees = 60, kFarPlane = 10;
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

GLuint texture;
int windowWidth = 1, windowHeight = 1;
GLint textureBits = 0, windowBits = 0;

bool showScene = false, fitToWindow = true;
size_t modeChoice = 0, formatChoice = 0, nearChoice = 0;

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

// The depth buffer is only as large as the window. Halving keeps the side a power of two, which
// early drivers insist on.
int textureSide() {
  int side = kSize;
  while (fitToWindow && side > std::min(windowWidth, windowHeight)) side /= 2;
  return side;
}

// The picture will fill this much of the window, from its bottom left corner.
void setView(int width, int height, double nearPlane) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(kFieldOfViewDegrees, double(width) / height, nearPlane, kFarPlane);
  glMatrixMode(GL_MODELVIEW);
}

// Stage 1: the scene whose depth we want, in just the pixels that will be copied.
void drawScene(int side) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_TEXTURE_2D);  // or the last frame's depths would tint the spheres
  glEnable(GL_CULL_FACE);    // The spheres' backs are hidden anyway, so don't spend time on them.
  setView(fitToWindow ? side : windowWidth, fitToWindow ? side : windowHeight,
          kNearPlanes[nearChoice]);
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
  glTranslatef(-1.0f, -1.0f, kSwing * (1 - std::cos(timing::phase(kPeriodSeconds))) / 2);
  glutSolidSphere(1.0, 48, 24);
  glPopMatrix();
  glPopAttrib();
}

// Stage 2: asking for a depth format is what makes this call read the depth buffer, not the colour.
void captureDepth(int side) {
  glCopyTexImage2D(GL_TEXTURE_2D, 0, kFormats[formatChoice].value, 0, 0, side, side, 0);
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE_ARB, &textureBits);
}

// Once a copy has changed the texture's size or format, Mesa 22 acts as if the mode were LUMINANCE,
// and ignores a call that repeats the mode in force. Going by way of LUMINANCE is right everywhere.
void applyMode() {
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GL_LUMINANCE);
  glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE_ARB, GLint(kModes[modeChoice].value));
}

void unitQuad() {
  glBegin(GL_QUADS);
  glColor3f(1.0f, 1.0f, 1.0f);
  glTexCoord2f(0.0f, 0.0f), glVertex3f(0.0f, 0.0f, 0.0f);
  glTexCoord2f(1.0f, 0.0f), glVertex3f(1.0f, 0.0f, 0.0f);
  glTexCoord2f(1.0f, 1.0f), glVertex3f(1.0f, 1.0f, 0.0f);
  glTexCoord2f(0.0f, 1.0f), glVertex3f(0.0f, 1.0f, 0.0f);
  glEnd();
}

// Stage 3: a new picture, in which the depths are a texture like any other.
void showDepth() {
  setView(windowWidth, windowHeight, 1);
  glClearColor(0.5f, 0.0f, 0.5f, 1.0f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(1.2, 1.2, 1.2, 0.5, 0.5, 0.0, 0.0, 1.0, 0.0);
  applyMode();
  unitQuad();
}

// ---- Two aids to the eye ----

// Makes unitQuad() fill a square of the window's pixels, over whatever is there.
void aimAtSquare(int left, int side) {
  glDisable(GL_DEPTH_TEST);
  glViewport(left, 0, side, side);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluOrtho2D(0, 1, 0, 1);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
}

// Alpha can't be seen, so multiply a white square by it.
void showAlphaInCorner() {
  const int side = std::min(windowWidth, windowHeight) / 4;
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT);
  aimAtSquare(windowWidth - side, side);
  glDisable(GL_TEXTURE_2D);
  unitQuad();
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_ALPHA);
  unitQuad();
  glPopAttrib();
}

void outlineCopiedPixels(int side) {
  glPushAttrib(GL_ENABLE_BIT | GL_POLYGON_BIT | GL_LINE_BIT);
  aimAtSquare(0, side);
  glDisable(GL_TEXTURE_2D);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glLineWidth(3);
  unitQuad();
  glPopAttrib();
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  const std::string side = std::to_string(textureSide());
  return {{"v", "the captured scene", onOff(showScene)},
          {"m", "texture mode", kModes[modeChoice].name},
          {"f", "format", kFormats[formatChoice].name},
          {"n", "near plane", std::to_string(kNearPlanes[nearChoice]).substr(0, 3)},
          {"w", "fit the window", onOff(fitToWindow)},
          {"", "texels", side + " x " + side},
          {"", "bits granted", std::to_string(textureBits)},
          {"", "bits in the window", std::to_string(windowBits)},
          {"", "small square", "alpha"}};
}

void draw() {
  timing::startFrame();
  const int side = textureSide();
  drawScene(side);
  captureDepth(side);
  if (showScene) {
    outlineCopiedPixels(side);
  } else {
    showDepth();
    showAlphaInCorner();
  }
  glViewport(0, 0, windowWidth, windowHeight);  // The readout needs the whole window.
  timing::drawReadout({{}, readout()});
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 'v': showScene = !showScene; break;
    case 'm': modeChoice = (modeChoice + 1) % std::size(kModes); break;
    case 'f': formatChoice = (formatChoice + 1) % std::size(kFormats); break;
    case 'n': nearChoice = (nearChoice + 1) % std::size(kNearPlanes); break;
    case 'w': fitToWindow = !fitToWindow; break;
    default: timing::handleKey(key);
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
  glewInit();  // It reports failure on Wayland although GL works, so init() decides.
  require(init(), "GL_ARB_depth_texture");
  glGetIntegerv(GL_DEPTH_BITS, &windowBits);

  glutDisplayFunc(draw);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  timing::start();
  glutMainLoop();
}
