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
constexpr float kHalfView = 0.75f;
constexpr float kHorizon = 0.14f;
constexpr float kSphereRadius = 0.28f;
constexpr float kBounceHeight = 0.42f;
constexpr double kBounceSeconds = 1.6;
constexpr float kShrinkAtTop = 0.3f;
constexpr float kFadeAtTop = 0.4f;
constexpr int kTextureSize = 512;

glm::vec2 halfView;

// ---- The technique ----

struct Blob {
  float offset = 0.28f;
  float radius = 0.28f;
  float blur = 0.08f;
  float opacity = 0.35f;
  float slant = 0;
  float squash = 1;
};

// How dark the point p is: a circle's distance field, a smooth step across its edge, and a cap.
float shadowAt(glm::vec2 p, const Blob& blob) {
  using glm::length, glm::smoothstep, glm::vec2;
  return (1 - smoothstep(0.f, blob.blur, length(vec2(p.x, p.y + blob.offset)) - blob.radius)) *
         blob.opacity;
}

// The texture covers the square that just holds the blob. This is (s, t), from its centre.
glm::vec2 fromCentre(glm::vec2 st, const Blob& blob) {
  return (2.f * st - 1.f) * (blob.radius + blob.blur);
}

// A shader would work out the formula for each pixel of each frame. We do it for each texel, once.
void bakeBlob(const Blob& blob) {
  const glm::vec2 centre(0, -blob.offset);
  std::vector<GLubyte> texels;
  for (int row = 0; row < kTextureSize; ++row) {
    for (int column = 0; column < kTextureSize; ++column) {
      const glm::vec2 st = (glm::vec2(column, row) + 0.5f) / float(kTextureSize);
      const float shadow = shadowAt(centre + fromCentre(st, blob), blob);
      texels.push_back(GLubyte(std::lround(255 * shadow)));
    }
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA8, kTextureSize, kTextureSize, 0, GL_ALPHA,
               GL_UNSIGNED_BYTE, texels.data());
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

// Pass 2: one quad, whose alpha is the texture's times the colour's. `height` runs from 0, on the
// ground, to 1.
void pasteBlob(const Blob& blob, float height, glm::vec3 colour) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);  // mix(background, colour, alpha)
  glColor4f(colour.r, colour.g, colour.b, 1 - kFadeAtTop * height);
  glBegin(GL_QUADS);
  for (const glm::vec2 st : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
    const glm::vec2 corner = fromCentre(st, blob) * (1 - kShrinkAtTop * height);
    glTexCoord2f(st.s, st.t);
    glVertex2f(corner.x, blob.squash * corner.y - blob.slant * corner.x - blob.offset);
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

// All that input can change, as it is at the start.
struct Settings {
  Blob blob;
  bool shadowsOn = true;
  bool showMask = false;
  bool followHeight = true;
};
Settings settings;
bool isBaked = false;  // until a key is pressed

void bakeAfresh() {
  Blob blob = settings.blob;
  if (settings.showMask) blob.opacity = 1;
  bakeBlob(blob);
  isBaked = true;
}

// A parabola, as for anything thrown: 0 at each end of a bounce, and 1 half way through.
float bounceHeight() {
  const float t = timing::phase(kBounceSeconds) / glm::two_pi<float>();
  return 4 * t * (1 - t);
}

// The mask alone, in white on black.
void drawMask() {
  glClear(GL_COLOR_BUFFER_BIT);
  pasteBlob(settings.blob, 0, glm::vec3(1));
}

std::string decimal(float number) {
  char text[16];
  std::snprintf(text, sizeof text, "%.2f", number);
  return text;
}

timing::Readout readout() {
  const Blob& blob = settings.blob;
  timing::Readout text;
  text.settings = {{"s", "shadow", timing::onOff(settings.shadowsOn)},
                   {"v", "the mask alone", timing::onOff(settings.showMask)},
                   {"o", "offset", decimal(blob.offset)},
                   {"w", "width of the blur", decimal(blob.blur)},
                   {"a", "opacity", decimal(blob.opacity)},
                   {"r", "radius", decimal(blob.radius)},
                   {"t", "slant", decimal(blob.slant)},
                   {"e", "shape", blob.squash == 1 ? "circle" : "ellipse"},
                   {"f", "follow the height", timing::onOff(settings.followHeight)}};
  return text;
}

void display() {
  timing::startFrame();
  if (!isBaked) bakeAfresh();
  const float height = bounceHeight();
  if (settings.showMask) {
    drawMask();
  } else {
    drawBackground();
    const glm::vec3 black(0);
    if (settings.shadowsOn) pasteBlob(settings.blob, settings.followHeight ? height : 0, black);
    drawSphere(height);
  }
  timing::drawReadout(readout());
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

// Switches one of the blob's numbers between its first value and another.
void vary(float& number, float first, float other, const char* sentence) {
  number = number == first ? other : first;
  timing::say(number == first ? "That number is the original's again" : sentence);
}

void varyBlob(unsigned char key, Blob& blob) {
  const Blob first;
  switch (key) {
    case 'o': vary(blob.offset, first.offset, 0.35f, "A lower blob: the sphere floats"); break;
    case 'w': vary(blob.blur, first.blur, 0.02f, "A narrow blur: the edge is sharp"); break;
    case 'a': vary(blob.opacity, first.opacity, 0.7f, "More opacity: a deeper shadow"); break;
    case 'r': vary(blob.radius, first.radius, 0.15f, "A shorter radius: a smaller shadow"); break;
    case 't': vary(blob.slant, first.slant, 0.2f, "A slant shears the blob"); break;
    case 'e': vary(blob.squash, first.squash, 0.35f, "An ellipse lies on the ground"); break;
  }
}

void keyboard(unsigned char pressed, int, int) {
  const unsigned char key = std::tolower(pressed);
  timing::handleKey(key);
  switch (key) {
    case 27:  // Esc
    case 'q': std::exit(EXIT_SUCCESS);
    case '0': settings = {}; break;
    case 's': timing::toggle(settings.shadowsOn, "Shadow on", "Shadow off"); break;
    case 'v': timing::toggle(settings.showMask, "The mask: 1 is white", "The picture again"); break;
    case 'f':
      timing::toggle(settings.followHeight, "The blob shrinks and fades as the sphere rises",
                     "The blob ignores the sphere's height, and looks like a stain");
      break;
    default: varyBlob(key, settings.blob);
  }
  isBaked = false;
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
  init();

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  timing::startReadout(readout());
  glutMainLoop();
}
