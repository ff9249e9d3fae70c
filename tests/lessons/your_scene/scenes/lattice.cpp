// One tilted lattice over a plain ground. With AS_POLYGONS each bar's cell is a quad; without, the
// whole lattice is one quad, cut out by the alpha test.
#include <GL/glut.h>

#include "lessons/your_scene/scene.h"

namespace {

constexpr int kCells = 8;
GLuint texture = 0;

bool isSolid(int x, int y) { return x % 3 == 0 || y % 3 == 1; }

void drawCells(int x, int y, int count) {
  const int corners[][2] = {{x, y}, {x + count, y}, {x + count, y + count}, {x, y + count}};
  glBegin(GL_QUADS);
  for (const auto& [s, t] : corners) {
    glTexCoord2f(float(s) / kCells, float(t) / kCells);
    glVertex3f(0.45f * s - 1.8f, 0, 1.8f - 0.45f * t);
  }
  glEnd();
}

}  // namespace

void initScene() {
  GLubyte alpha[kCells][kCells];
  for (int y = 0; y < kCells; ++y) {
    for (int x = 0; x < kCells; ++x) alpha[y][x] = isSolid(x, y) ? 255 : 0;
  }
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, kCells, kCells, 0, GL_ALPHA, GL_UNSIGNED_BYTE, alpha);
}

void drawCasters(float) {
  glPushMatrix();
  glTranslatef(-1, 2.5f, 0);
  glRotatef(15, 1, 0, 0.5f);
  glColor3f(0.8f, 0.3f, 0.3f);
  glNormal3f(0, 1, 0);
#ifdef AS_POLYGONS
  for (int y = 0; y < kCells; ++y) {
    for (int x = 0; x < kCells; ++x) {
      if (isSolid(x, y)) drawCells(x, y, 1);
    }
  }
#else
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, texture);
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.5f);
  drawCells(0, 0, kCells);
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_TEXTURE_2D);
#endif
  glPopMatrix();
}

void drawGround() {
  glColor3f(0.8f, 0.8f, 0.8f);
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  glVertex3f(-8, 0, 8);
  glVertex3f(8, 0, 8);
  glVertex3f(8, 0, -8);
  glVertex3f(-8, 0, -8);
  glEnd();
}
