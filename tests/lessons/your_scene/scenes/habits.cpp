// A few solids on a floor, drawn with the habit of real programs that the variable HABIT names.
#include <GL/glew.h>
#include <GL/glut.h>

#include <cmath>
#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "lessons/your_scene/scene.h"

namespace {

GLint ownFramebuffer = 0;

bool has(const std::string& habit) {
  const char* chosen = std::getenv("HABIT");
  return chosen != nullptr && habit == chosen;
}

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// An alpha means nothing while blending and the alpha test are off.
void setColour(float red, float green, float blue) {
  glColor4f(red, green, blue, has("flat") ? 0.3f : 1);
}

// A texture's name, written as a number.
void paintTextureOne() {
  const GLubyte texels[] = {250, 250, 220, 255, 220, 240, 250, 255};
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

void leaveStateSet() {
  glStencilMask(0);
  glClearStencil(1);
  glPixelStorei(GL_PACK_ROW_LENGTH, 4000);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 4000);
}

// GLUT's solids need the client's own arrays, so only glBegin draws while this is bound.
void bindVertexBuffer() {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 64, nullptr, GL_STATIC_DRAW);
}

void bindReadFramebuffer() {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  ownFramebuffer = integer(GL_READ_FRAMEBUFFER_BINDING);
}

// In eye space: it takes a slice off the right of the floor, and of the ball on it.
void enableCallersPlane() {
  const GLdouble leftOfTheBall[] = {-1, 0, 0, 2.2};
  glClipPlane(GL_CLIP_PLANE0, leftOfTheBall);
  glEnable(GL_CLIP_PLANE0);
}

// The camera of the with_ programs.
void moveTo(const glm::vec3& place) {
  if (has("reload")) {
    glLoadIdentity();
    gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  }
  glTranslatef(place.x, place.y, place.z);
}

// GLU's solids are drawn with glBegin.
void drawBall(const glm::vec3& centre, float radius) {
  GLUquadric* quadric = gluNewQuadric();
  glPushMatrix();
  moveTo(centre);
  gluSphere(quadric, radius, 12, 8);
  glPopMatrix();
  gluDeleteQuadric(quadric);
}

void drawCutBall() {
  const GLdouble belowTheMiddle[] = {0.4, -1, 0, 1.6};
  glClipPlane(GL_CLIP_PLANE0, belowTheMiddle);
  glEnable(GL_CLIP_PLANE0);
  drawBall({0, 2, 2}, 1.2f);
  glDisable(GL_CLIP_PLANE0);
}

// It faces the eye, by undoing the modelview's rotation.
void drawBillboard() {
  glm::mat4 modelview;
  glPushMatrix();
  moveTo({0, 1.6f, 2});
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(modelview));
  glMultMatrixf(glm::value_ptr(glm::mat4(glm::inverse(glm::mat3(modelview)))));
  glBegin(GL_TRIANGLES);
  glNormal3f(0, 0.7f, 0.7f);
  glVertex2f(-1, -1.2f);
  glVertex2f(1, -1.2f);
  glVertex2f(0, 1.5f);
  glEnd();
  glPopMatrix();
}

void addCorner(float x, float z) {
  glTexCoord2f(x, z);
  glVertex3f(x, has("hills") ? 0.1f * std::sin(2 * x) * std::sin(2 * z) - 0.1f : 0, z);
}

}  // namespace

void initScene() {
  glewInit();
  paintTextureOne();
  if (has("state")) leaveStateSet();
  if (has("vertex_buffer")) bindVertexBuffer();
  if (has("read_framebuffer")) bindReadFramebuffer();
  if (has("callers_plane")) enableCallersPlane();
  if (has("no_depth_test")) glDisable(GL_DEPTH_TEST);
}

void drawCasters(float) {
  if (has("flat")) glShadeModel(GL_FLAT);
  setColour(0.9f, 0.4f, 0.3f);
  drawBall({-2, 1.5f, 0}, 1.3f);
  drawBall({2.3f, 1.4f, 0}, 1.2f);
  setColour(0.3f, 0.5f, 0.9f);
  if (has("cut")) drawCutBall();
  if (has("billboard")) drawBillboard();
  glShadeModel(GL_SMOOTH);
}

void drawGround() {
  const bool isInWindow = integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0;
  if (isInWindow && integer(GL_READ_FRAMEBUFFER_BINDING) != ownFramebuffer) std::abort();

  const int tiles = has("tiles") || has("hills") ? 64 : 16;
  const float side = 16.f / tiles;
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, 1);
  setColour(0.8f, 0.8f, 0.8f);
  for (int row = 0; row < tiles; ++row) {
    for (int column = 0; column < tiles; ++column) {
      const glm::vec2 low = side * glm::vec2(row, column) - 8.f;
      glBegin(GL_QUADS);
      glNormal3f(0, 1, 0);
      addCorner(low.x, low.y);
      addCorner(low.x, low.y + side);
      addCorner(low.x + side, low.y + side);
      addCorner(low.x + side, low.y);
      glEnd();
    }
  }
  glDisable(GL_TEXTURE_2D);
}
