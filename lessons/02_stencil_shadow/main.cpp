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
constexpr float kBenchDrop = 2.8f, kBenchScale = 2;
constexpr float kBenchAlphas[] = {0.7f, 1, 0};

float angle = 0;  // in degrees
GLuint squareTexture, benchTexture;
double aspect = 1;

bool shadowsOn = true, showUnclipped = false;
bool perspective = true, benchMoved = true, lightBackground = true;
size_t alphaChoice = 0;

// ---- The shapes ----

// The caster. It sets no colour, so that it can be drawn as itself and as its shadow.
void square() {
  glPushMatrix();
  glBindTexture(GL_TEXTURE_2D, squareTexture);
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0), glVertex3f(-1, -1, 0);
  glTexCoord2f(0, 1), glVertex3f(-1, 1, 0);
  glTexCoord2f(1, 1), glVertex3f(1, 1, 0);
  glTexCoord2f(1, 0), glVertex3f(1, -1, 0);
  glEnd();
  glPopMatrix();
}

// The receiver. It slopes up towards the back, like a desk.
void bench() {
  glPushMatrix();
  if (benchMoved) {  // to where the flipped square is
    glTranslatef(0, -kBenchDrop, 0);
    glScalef(kBenchScale, kBenchScale, kBenchScale);
  }
  glColor4f(1, 1, 1, kBenchAlphas[alphaChoice]);
  glBindTexture(GL_TEXTURE_2D, benchTexture);
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0), glVertex3f(-2, -0.5f, 1);
  glTexCoord2f(0, 1), glVertex3f(-2, 0.5f, -1);
  glTexCoord2f(2, 1), glVertex3f(2, 0.5f, -1);
  glTexCoord2f(2, 0), glVertex3f(2, -0.5f, 1);
  glEnd();
  glPopMatrix();
}

// ---- The technique ----

// Pass 1: an invisible bench leaves a 1 in the stencil of every pixel that it covers.
void defineShadowPlane() {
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
}

// Pass 2: the square, upside down and plain black. With the depth test off it writes no depth, so
// the bench can be drawn over all of it.
void renderShadow() {
  if (showUnclipped) glDisable(GL_STENCIL_TEST);
  glDisable(GL_TEXTURE_2D);
  glDisable(GL_DEPTH_TEST);
  glPushMatrix();
  glScalef(1.0f, -1.0f, 1.0f);
  glTranslatef(0, 2, 0);
  glRotatef(angle, 0, 1, 0);
  glColor4f(0, 0, 0, 1);
  if (shadowsOn) square();
  glPopMatrix();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_TEXTURE_2D);
  glDisable(GL_STENCIL_TEST);
}

// Pass 3: the bench, thin enough for the shadow to show through it, and then the square.
void renderScene() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  bench();
  glDisable(GL_BLEND);
  glRotatef(angle, 0, 1, 0);
  square();  // in the white that bench() left behind
}

// ---- The frame ----

timing::Lines readout() {
  const auto onOff = [](bool on) { return on ? "on" : "off"; };
  return {{"s", "shadow", onOff(shadowsOn)},
          {"v", "shadow unclipped", onOff(showUnclipped)},
          {"a", "bench's alpha", std::to_string(kBenchAlphas[alphaChoice]).substr(0, 3)},
          {"p", "projection", onOff(perspective)},
          {"m", "bench moved down", onOff(benchMoved)},
          {"l", "light background", onOff(lightBackground)}};
}

// GL's own defaults, a black background and no projection, would show nothing of this scene.
void beginFrame() {
  timing::startFrame();
  const float brightness = lightBackground ? 1.f : 0.f;
  glClearColor(0.86f * brightness, 0.91f * brightness, 0.96f * brightness, 1);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  if (perspective) gluPerspective(60, aspect, 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void display() {
  angle = glm::degrees(timing::phase(kPeriodSeconds));
  beginFrame();
  glClearStencil(0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  glTranslatef(0, 0, -10);

  defineShadowPlane();
  renderShadow();
  renderScene();

  timing::drawReadout({{}, readout()});
  glutSwapBuffers();
}

void loadtextures() {
  squareTexture = texture::load("crate.png");
  benchTexture = texture::load("wood.png");
}

void keyboard(unsigned char key, int, int) {
  switch (std::tolower(key)) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case 's': shadowsOn = !shadowsOn; break;
    case 'v': showUnclipped = !showUnclipped; break;
    case 'a': alphaChoice = (alphaChoice + 1) % std::size(kBenchAlphas); break;
    case 'p': perspective = !perspective; break;
    case 'm': benchMoved = !benchMoved; break;
    case 'l': lightBackground = !lightBackground; break;
    default: timing::handleKey(key);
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
  std::fputs(timing::help(kUsage, {{}, readout()}).c_str(), stream);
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
  GLint stencilBits = 0;
  glGetIntegerv(GL_STENCIL_BITS, &stencilBits);
  require(stencilBits >= 1, "a stencil buffer");
  loadtextures();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  timing::start();
  glutMainLoop();
}
