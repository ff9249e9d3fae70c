// Lesson 11's technique under state that its own scene never sets: a light with an ambient term of
// its own, a texture left on, culling, and a clip plane that cuts nothing. An awning hangs over a
// white floor, seen from above.
#include <GL/glew.h>
#include <GL/glut.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "lessons/11_weiler_atherton/weiler_atherton.h"

using namespace weiler_atherton;

namespace {

Face levelSquare(const glm::dvec3& centre, double halfSide) {
  const glm::dvec3 x(halfSide, 0, 0);
  const glm::dvec3 z(0, 0, halfSide);
  return makeFace({{centre - x + z, centre + x + z, centre + x - z, centre - x - z}}, glm::vec3(1));
}

void display() {
  const Faces faces = {levelSquare({0, 0, 0}, 4), levelSquare({-2, 2, 0}, 0.5)};
  const glm::dvec3 towardsSun = glm::normalize(glm::dvec3(-1, 1, 0));
  const glm::dmat4 view = glm::lookAt(glm::dvec3(0, 10, 0), glm::dvec3(0), {0, 0, -1});
  const glm::dmat4 projection = glm::perspective(glm::radians(40.0), 1.0, 1.0, 100.0);
  glClear(GL_COLOR_BUFFER_BIT);
  glLoadMatrixd(glm::value_ptr(view));
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(glm::vec4(towardsSun, 0)));
  drawPatches(faces, solve(faces, {towardsSun}, projection * view).patches);
  glutSwapBuffers();
}

void initState() {
  const GLubyte black[] = {0, 0, 0, 255};
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLightfv(GL_LIGHT0, GL_AMBIENT, glm::value_ptr(glm::vec4(0.2f)));
  glEnable(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
  glEnable(GL_CULL_FACE);
  glFrontFace(GL_CW);
  glClipPlane(GL_CLIP_PLANE0, glm::value_ptr(glm::dvec4(0, 0, -1, -2)));
  glEnable(GL_CLIP_PLANE0);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(200, 200);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA);
  glutCreateWindow("An awning");
  initState();
  glutDisplayFunc(display);
  glutMainLoop();
}
