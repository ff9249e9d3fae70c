// Paints the spans of one triangle. Any key sets state that the lesson's own program never does.
#include <GL/glut.h>

#include <glm/gtc/matrix_transform.hpp>

#include "lessons/12_span_line/paint.h"

using namespace span_line;

namespace {

const glm::ivec2 kSize(101, 100);

void display() {
  const Polygons scene = {makePolygon({{-1, -1, -4}, {1, -1, -4}, {0, 1, -4}}, {1, 0.5f, 0})};
  const glm::dvec3 light(0, 1, 0);
  const Palette palette{glm::vec3(0.2f), glm::vec3(0.8f), {0, 0, 1}};
  const View view(glm::perspective(1.0, 1.0, 1.0, 10.0), glm::dvec3(0), kSize);
  const Findings found = findSpans(scene, findShadowPairs(scene, light), light, view);
  glClear(GL_COLOR_BUFFER_BIT);
  paintSpans(scene, found, light, palette, view);
  glutSwapBuffers();
}

void leaveStateSet(unsigned char, int, int) {
  const GLdouble beyondTwo[] = {0, 0, -1, -2};
  glClipPlane(GL_CLIP_PLANE0, beyondTwo);
  glEnable(GL_CLIP_PLANE0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 4000);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 5);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(kSize.x, kSize.y);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA);
  glutCreateWindow("A sheet");
  glutDisplayFunc(display);
  glutKeyboardFunc(leaveStateSet);
  glutMainLoop();
}
