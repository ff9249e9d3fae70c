// A garden: a lawn, a teapot on a table, a walking robot, and a tree with cut-out leaves. This is
// ordinary GLUT code, and it knows nothing of shadows.
#include "scene.h"

#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cmath>

namespace {

constexpr int kTextureSize = 64;

GLuint lawnTexture = 0;
GLuint leafTexture = 0;

struct Texel {
  GLubyte red;
  GLubyte green;
  GLubyte blue;
  GLubyte alpha;
};

// Mown squares.
Texel lawnAt(float s, float t) {
  const bool isLight = (s < 0.5f) == (t < 0.5f);
  return isLight ? Texel{168, 204, 122, 255} : Texel{152, 192, 110, 255};
}

// A pointed leaf with a rib, and nothing round it.
Texel leafAt(float s, float t) {
  const float fromRib = std::abs(s - 0.5f);
  const GLubyte alpha = fromRib < 1.6f * t * (1 - t) ? 255 : 0;
  return fromRib < 0.03f ? Texel{240, 200, 110, alpha} : Texel{232, 130, 50, alpha};
}

GLuint paintTexture(Texel (*texelAt)(float s, float t)) {
  Texel texels[kTextureSize][kTextureSize];
  for (int y = 0; y < kTextureSize; ++y) {
    for (int x = 0; x < kTextureSize; ++x) {
      texels[y][x] = texelAt((x + 0.5f) / kTextureSize, (y + 0.5f) / kTextureSize);
    }
  }
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kTextureSize, kTextureSize, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               texels);
  return texture;
}

// Centred on the y axis, from height `y` up.
void drawBox(float y, float width, float height, float depth) {
  glPushMatrix();
  glTranslatef(0, y + height / 2, 0);
  glScalef(width, height, depth);
  glutSolidCube(1);
  glPopMatrix();
}

void drawTeaTable() {
  glColor3f(0.85f, 0.8f, 0.72f);
  drawBox(0, 0.3f, 0.9f, 0.3f);
  drawBox(0.9f, 1.7f, 0.1f, 1.7f);
  glPushMatrix();
  glTranslatef(0, 1.45f, 0);
  glColor3f(0.85f, 0.25f, 0.22f);
  glutSolidTeapot(0.6);
  glPopMatrix();
}

// Two parts, which hang from a joint at (x, y).
void drawLimb(float x, float y, float swingDegrees, float bendDegrees) {
  constexpr float kLength = 0.5f;
  glPushMatrix();
  glTranslatef(x, y, 0);
  glRotatef(swingDegrees, 1, 0, 0);
  drawBox(-kLength, 0.2f, kLength, 0.2f);
  glTranslatef(0, -kLength, 0);
  glRotatef(bendDegrees, 1, 0, 0);
  drawBox(-kLength, 0.16f, kLength, 0.16f);
  glPopMatrix();
}

void drawRobot(float seconds) {
  const float swingDegrees = 30 * std::sin(4 * seconds);
  glColor3f(0.25f, 0.5f, 0.88f);
  drawBox(1, 0.6f, 0.8f, 0.36f);
  glColor3f(0.8f, 0.83f, 0.88f);
  drawLimb(-0.17f, 1, swingDegrees - 10, 20);
  drawLimb(0.17f, 1, -swingDegrees - 10, 20);
  drawLimb(-0.42f, 1.75f, -swingDegrees, -40);
  drawLimb(0.42f, 1.75f, swingDegrees, -40);
  glPushMatrix();
  glTranslatef(0, 2.08f, 0);
  glutSolidSphere(0.26, 16, 12);
  glPopMatrix();
}

void drawLeaf() {
  glBegin(GL_QUADS);
  glNormal3f(0, 1, 0);
  glTexCoord2f(0, 0);
  glVertex3f(0.4f, 0, 0);
  glTexCoord2f(1, 0);
  glVertex3f(-0.4f, 0, 0);
  glTexCoord2f(1, 1);
  glVertex3f(-0.4f, 0, 1.5f);
  glTexCoord2f(0, 1);
  glVertex3f(0.4f, 0, 1.5f);
  glEnd();
}

void drawTree(float seconds) {
  constexpr int kLeaves = 16;
  constexpr float kGoldenAngleDegrees = 137.5f;
  glColor3f(0.55f, 0.38f, 0.25f);
  drawBox(0, 0.2f, 3.9f, 0.2f);

  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, leafTexture);
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.5f);
  glColor3f(1, 1, 1);
  for (int leaf = 0; leaf < kLeaves; ++leaf) {
    glPushMatrix();
    glTranslatef(0, 2.9f + 0.065f * leaf, 0);
    glRotatef(kGoldenAngleDegrees * leaf, 0, 1, 0);
    glRotatef(22 - 2.5f * leaf + 3 * std::sin(2 * seconds + leaf), 1, 0, 0);
    drawLeaf();
    glPopMatrix();
  }
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_TEXTURE_2D);
}

}  // namespace

void initScene() {
  lawnTexture = paintTexture(lawnAt);
  leafTexture = paintTexture(leafAt);
}

void drawCasters(float seconds) {
  glPushMatrix();
  glTranslatef(1.1f, 0, 0.7f);
  drawTeaTable();
  glPopMatrix();

  glPushMatrix();
  glTranslatef(-1.5f, 0, -1);
  drawTree(seconds);
  glPopMatrix();

  glPushMatrix();
  glRotatef(-20 * seconds - 110, 0, 1, 0);
  glTranslatef(3.2f, 0, 0);
  drawRobot(seconds);
  glPopMatrix();
}

// GL lights vertices only, so the lawn is cut into cells.
void drawGround() {
  constexpr int kHalfSize = 8;
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, lawnTexture);
  glColor3f(1, 1, 1);
  glNormal3f(0, 1, 0);
  for (int z = -kHalfSize; z < kHalfSize; z += 2) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int x = -kHalfSize; x <= kHalfSize; x += 2) {
      glTexCoord2f(0.5f * x, 0.5f * z);
      glVertex3i(x, 0, z);
      glTexCoord2f(0.5f * x, 0.5f * z + 1);
      glVertex3i(x, 0, z + 2);
    }
    glEnd();
  }
  glDisable(GL_TEXTURE_2D);
}
