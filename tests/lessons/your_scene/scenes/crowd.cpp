// For the benchmark: a hundred small copies of the garden's casters.
#include <GL/glut.h>

#define drawCasters drawGarden
#include "lessons/your_scene/scene.cpp"  // NOLINT(bugprone-suspicious-include)
#undef drawCasters

void drawCasters(float seconds) {
  constexpr int kRows = 10;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kRows; ++column) {
      glPushMatrix();
      glTranslatef(0.55f * column - 2.475f, 0, 0.55f * row - 2.475f);
      glScalef(0.08f, 0.2f, 0.08f);
      drawGarden(seconds + row + column);
      glPopMatrix();
    }
  }
}
