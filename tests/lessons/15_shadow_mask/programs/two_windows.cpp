// Uses a mask in one window, and then in a second. It prints how many pixels it shadows there, and
// then how many a new mask does.
#include <GL/glut.h>

#include <cstdint>
#include <cstdio>
#include <vector>

#include "lessons/15_shadow_mask/shadow_mask.h"
#include "lessons/your_scene/scene.h"

namespace {

constexpr int kSize = 200;

void drawScene() {
  drawCasters(0);
  drawGround();
}

std::vector<std::uint32_t> photograph(const shadow_mask::Draw& draw) {
  std::vector<std::uint32_t> pixels(kSize * kSize);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw();
  glReadPixels(0, 0, kSize, kSize, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

void openWindow(float lightX) {
  const GLfloat light[] = {lightX, 9, 3, 1};
  glutCreateWindow("One of two");
  glViewport(0, 0, kSize, kSize);
  glMatrixMode(GL_PROJECTION);
  gluPerspective(40, 1, 1, 100);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, light);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_NORMALIZE);
  initScene();
}

int countShadowed(shadow_mask::Mask& mask) {
  const auto without = photograph(drawScene);
  const auto with = photograph([&] { shadow_mask::draw(mask, drawScene); });
  int count = 0;
  for (size_t i = 0; i < with.size(); ++i) count += with[i] != without[i];
  return count;
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(kSize, kSize);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  shadow_mask::Mask shared;
  shadow_mask::Mask fresh;
  openWindow(-7);
  countShadowed(shared);
  openWindow(4);
  std::printf("%d\n", countShadowed(shared));
  std::printf("%d\n", countShadowed(fresh));
}
