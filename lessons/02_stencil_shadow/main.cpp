// Lesson 02: a shadow kept on a bench by the stencil buffer, after Swiftless Tutorials.
//
// A square turns above a bench. The trick: draw the bench into the stencil buffer alone, then draw
// the square upside down and black, only where the bench left its mark. The limit: that is a mirror
// image, not a shadow. No light takes part, so no light can move it.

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
#include <glm/trigonometric.hpp>
#include <iterator>
#include <string>

#include "common/texture.h"
#include "common/timing.h"

namespace {

constexpr char kName[] = "02_stencil_shadow";
constexpr char kUsage[] =
    "Usage: 02_stencil_shadow [-geometry WxH]\n"
    "The stencil buffer keeps a square's shadow on the bench below it.";

constexpr double kPeriodSeconds = 12;
constexpr float kBenchDrop = 2.8f;
constexpr float kBenchScale = 2;
constexpr float kBenchAlphas[] = {0.7f, 1, 0};

float angle = 0;  // in degrees
GLuint squareTexture = 0;
GLuint benchTexture = 0;
double aspect = 1;

// All that input can change, as it is at the start.
struct Settings {
  bool shadowsOn = true;
  bool showUnclipped = false;
  size_t alphaChoice = 0;
  bool noProjection = false;
  bool benchAtOrigin = false;
  bool blackBackground = false;
  int lastPass = 3;
};
Settings settings;

void beginFrame();
void endFrame();
bool stopsAfter(int pass);

// ---- The shapes ----

// The caster. It sets no colour, so that it can be drawn as itself and as its shadow.
void square() {
  glPushMatrix();
  glBindTexture(GL_TEXTURE_2D, squareTexture);
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0);
  glVertex3f(-1, -1, 0);
  glTexCoord2f(0, 1);
  glVertex3f(-1, 1, 0);
  glTexCoord2f(1, 1);
  glVertex3f(1, 1, 0);
  glTexCoord2f(1, 0);
  glVertex3f(1, -1, 0);
  glEnd();
  glPopMatrix();
}

// The receiver. It slopes up towards the back, like a desk.
void bench() {
  glPushMatrix();
  if (!settings.benchAtOrigin) {  // to where the flipped square is
    glTranslatef(0, -kBenchDrop, 0);
    glScalef(kBenchScale, kBenchScale, kBenchScale);
  }
  glColor4f(1, 1, 1, kBenchAlphas[settings.alphaChoice]);
  glBindTexture(GL_TEXTURE_2D, benchTexture);
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0);
  glVertex3f(-2, -0.5f, 1);
  glTexCoord2f(0, 1);
  glVertex3f(-2, 0.5f, -1);
  glTexCoord2f(2, 1);
  glVertex3f(2, 0.5f, -1);
  glTexCoord2f(2, 0);
  glVertex3f(2, -0.5f, 1);
  glEnd();
  glPopMatrix();
}

// ---- The technique ----

void display() {
  beginFrame();
  glClearStencil(0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  glTranslatef(0, 0, -10);

  // Pass 1: an invisible bench leaves a 1 in the stencil of every pixel that it covers.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, 0xFFFFFFFF);
  glStencilOp(GL_REPLACE, GL_REPLACE, GL_REPLACE);
  bench();
  // From here on we draw visibly, only on those pixels, and leave the stencil as it is.
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glStencilFunc(GL_EQUAL, 1, 0xFFFFFFFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  if (stopsAfter(1)) return;

  // Pass 2: the square, upside down and plain black. With the depth test off it writes no depth, so
  // the bench can be drawn over all of it.
  if (settings.showUnclipped) glDisable(GL_STENCIL_TEST);
  glDisable(GL_TEXTURE_2D);
  glDisable(GL_DEPTH_TEST);
  glPushMatrix();
  glScalef(1.0f, -1.0f, 1.0f);
  glTranslatef(0, 2, 0);
  glRotatef(angle, 0, 1, 0);
  glColor4f(0, 0, 0, 1);
  if (settings.shadowsOn) square();
  glPopMatrix();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_TEXTURE_2D);
  glDisable(GL_STENCIL_TEST);
  if (stopsAfter(2)) return;

  // Pass 3: the bench, thin enough for the shadow to show through it, and then the square.
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  bench();
  glDisable(GL_BLEND);
  glRotatef(angle, 0, 1, 0);
  square();  // in the white that bench() left behind
  endFrame();
}

void loadtextures() {
  squareTexture = texture::load("crate.png");
  benchTexture = texture::load("wood.png");
}

// ---- Round the frame ----

timing::Readout readout() {
  char alpha[16];
  std::snprintf(alpha, sizeof alpha, "%.1f", kBenchAlphas[settings.alphaChoice]);
  timing::Readout text;
  text.controls = {{"Tab", "stop after the next pass"}};
  text.settings = {{"s", "shadow", timing::onOff(settings.shadowsOn)},
                   {"v", "shadow unclipped", timing::onOff(settings.showUnclipped)},
                   {"a", "bench's alpha", alpha}};
  text.faults = {{"p", "projection left out", timing::onOff(settings.noProjection)},
                 {"m", "bench at the origin", timing::onOff(settings.benchAtOrigin)},
                 {"l", "black background", timing::onOff(settings.blackBackground)}};
  if (settings.lastPass == 1) text.caption = "Pass 1 of 3: the stencil is 1 in the blue";
  if (settings.lastPass == 2) text.caption = "Pass 2 of 3: the colour buffer, with the shadow";
  return text;
}

// A tall window sees more above and below, instead of less at the sides.
double fieldOfViewDegrees() {
  const double halfHeight = std::tan(glm::radians(30.0)) * std::max(1.0, 1 / aspect);
  return glm::degrees(2 * std::atan(halfHeight));
}

// GL's own defaults, a black background and no projection, would show nothing of this scene.
void beginFrame() {
  timing::startFrame();
  angle = glm::degrees(timing::phase(kPeriodSeconds));
  glClearColor(0.86f, 0.91f, 0.96f, 1);
  if (settings.blackBackground) glClearColor(0, 0, 0, 1);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  if (!settings.noProjection) gluPerspective(fieldOfViewDegrees(), aspect, 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void endFrame() {
  timing::drawReadout(readout());
  glutSwapBuffers();
}

// Blue over the whole window, of which pass 1's stencil test keeps only the bench's pixels.
void showStencil() {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_TEXTURE_2D);
  glLoadIdentity();
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glColor3f(0.34f, 0.71f, 0.91f);
  glRecti(-1, -1, 1, 1);
  glPopAttrib();
}

// If Tab has asked for it, ends the frame here and shows what the pass wrote.
bool stopsAfter(int pass) {
  if (pass != settings.lastPass) return false;
  if (pass == 1) showStencil();
  endFrame();
  return true;
}

void changeAlpha() {
  const char* sentences[] = {"A thin bench: the shadow shows through it",
                             "An opaque bench hides the shadow under it",
                             "An invisible bench: the shadow is a black square"};
  settings.alphaChoice = (settings.alphaChoice + 1) % std::size(kBenchAlphas);
  timing::say(sentences[settings.alphaChoice]);
}

void keyboard(unsigned char pressed, int, int) {
  const unsigned char key = std::tolower(pressed);
  timing::handleKey(key);
  switch (key) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case '0': settings = {}; break;
    case '\t': settings.lastPass = settings.lastPass % 3 + 1; break;
    case 's': timing::toggle(settings.shadowsOn, "Shadow on", "Shadow off"); break;
    case 'a': changeAlpha(); break;
    case 'v':
      timing::toggle(settings.showUnclipped, "No stencil test: the shadow hangs in the air",
                     "The stencil keeps the shadow on the bench");
      break;
    case 'p':
      timing::toggle(settings.noProjection, "No projection: all is clipped away",
                     "That fault is mended");
      break;
    case 'm':
      timing::toggle(settings.benchAtOrigin, "The bench misses the shadow, so none is kept",
                     "That fault is mended");
      break;
    case 'l':
      timing::toggle(settings.blackBackground, "Black on black: the shadow can't be seen",
                     "That fault is mended");
      break;
  }
  glutPostRedisplay();
}

// ---- GLUT set-up ----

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
  std::fputs(timing::help(kUsage, readout()).c_str(), stream);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  if (std::count(argv + 1, argv + argc, std::string("--help"))) return printHelp(stdout, 0);
  glutInitWindowSize(500, 500);
  glutInit(&argc, argv);  // takes GLUT's own options out of argv
  if (argc > 1) return printHelp(stderr, 2);

  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  require(glutGet(GLUT_DISPLAY_MODE_POSSIBLE), "a window with a depth and a stencil buffer");
  glutCreateWindow(kName);
  timing::start();
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 1, "a stencil buffer");
  loadtextures();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  timing::startReadout(readout());
  glutMainLoop();
}
