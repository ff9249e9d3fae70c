#include "draw.h"

#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <glm/gtc/type_ptr.hpp>

unsigned compileFloor(unsigned image, int cells) {
  constexpr float kSize = 7, kTextureRepeats = 7;
  const GLuint list = glGenLists(1);

  glNewList(list, GL_COMPILE);
  glPushAttrib(GL_ENABLE_BIT);
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, image);
  glColor3f(1, 1, 1);
  glNormal3f(0, 1, 0);
  for (int row = 0; row < cells; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 2 * (cells + 1); ++i) {
      const glm::vec2 at = glm::vec2(i / 2, row + i % 2) / float(cells);
      glTexCoord2fv(glm::value_ptr(kTextureRepeats * at));
      glVertex3f(kSize * (at.s - 0.5f), 0, kSize * (at.t - 0.5f));
    }
    glEnd();
  }
  glPopAttrib();
  glEndList();
  return list;
}

void drawAsArrays(const std::vector<glm::vec4>& points, const std::vector<Triangle>& triangles) {
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(4, GL_FLOAT, 0, points.data());
  glDrawElements(GL_TRIANGLES, GLsizei(3 * triangles.size()), GL_UNSIGNED_INT, triangles.data());
  glDisableClientState(GL_VERTEX_ARRAY);
}

void drawImmediately(const std::vector<glm::vec4>& points, const std::vector<Triangle>& triangles) {
  glBegin(GL_TRIANGLES);
  for (const Triangle& triangle : triangles) {
    for (const Index corner : triangle) glVertex4fv(glm::value_ptr(points[corner]));
  }
  glEnd();
}

void drawOutline(const Volume& volume) {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_LINE_BIT);
  glDisable(GL_LIGHTING);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColor4f(0.25f, 0.55f, 0.95f, 0.13f);
  drawAsArrays(volume.points, volume.sides);

  glColor3f(1, 0.95f, 0.4f);
  glLineWidth(2);
  glBegin(GL_LINES);
  for (const Edge& edge : volume.edges) {
    for (const Index end : {edge.from, edge.to}) glVertex4fv(glm::value_ptr(volume.points[end]));
  }
  glEnd();
  glPopAttrib();
}

void drawLamp(const glm::vec3& position) {
  glPushAttrib(GL_ENABLE_BIT | GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(16);
  glColor3f(1, 1, 0.75f);
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(position));
  glEnd();
  glPopAttrib();
}
