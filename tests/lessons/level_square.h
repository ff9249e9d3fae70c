// For the tests' own GLUT programs: a square that faces up.
#pragma once

#include <GL/glew.h>

#include <glm/glm.hpp>

inline void drawSquare(const glm::vec3& centre, float halfSide) {
  glPushMatrix();
  glTranslatef(centre.x, centre.y, centre.z);
  glRotatef(-90, 1, 0, 0);
  glNormal3f(0, 0, 1);
  glRectf(-halfSide, -halfSide, halfSide, halfSide);
  glPopMatrix();
}
