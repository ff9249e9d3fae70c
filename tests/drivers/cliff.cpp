// A scene for the programs of your_scene: a cliff, with land far below it, beyond any map's far
// plane. A driver that keeps depth as floats may put that land in shadow.
#include <GL/glut.h>

#include "lessons/your_scene/scene.h"

namespace {

void drawLand(int reach, int height) {
  constexpr int kTile = 4;
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  for (int z = -reach; z < reach; z += kTile) {
    for (int x = -reach; x < reach; x += kTile) {
      glVertex3i(x, height, z);
      glVertex3i(x, height, z + kTile);
      glVertex3i(x + kTile, height, z + kTile);
      glVertex3i(x + kTile, height, z);
    }
  }
  glEnd();
}

}  // namespace

void initScene() {}

void drawCasters(float) {
  glColor3f(0.8f, 0.4f, 0.3f);
  glPushMatrix();
  glTranslatef(0, 3, 0);
  glutSolidCube(3);
  glPopMatrix();
}

void drawGround() {
  glColor3f(0.7f, 0.8f, 0.6f);
  drawLand(8, 0);
  drawLand(80, -20);
}
