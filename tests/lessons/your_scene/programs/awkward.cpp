// Lesson 07's technique on what an added pass would get wrong: a glowing ball, a highlight, an
// unlit marker, boxes that share a face, a second light and fog. The ground is among the casters,
// and the bounds are far too large. `p` changes the lamp for the sun, `f` filters the map, and
// `a` switches the alpha test on.
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/07_shadow_map/shadow_map.h"

namespace {

using shadow_map::Draw;

shadow_map::ShadowMap map;
bool shadowsOn = true;
glm::vec4 light(-3, 7, 2, 1);

void setMaterial(GLenum name, const glm::vec3& colour) {
  glMaterialfv(GL_FRONT, name, glm::value_ptr(glm::vec4(colour, 1)));
}

void drawAt(const glm::vec3& position, const Draw& draw) {
  glPushMatrix();
  glTranslatef(position.x, position.y, position.z);
  draw();
  glPopMatrix();
}

void drawGround() {
  const float alpha = glIsEnabled(GL_ALPHA_TEST) ? 1 : 0;  // Otherwise it must mean nothing.
  glColor4f(0.8f, 0.8f, 0.7f, alpha);
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  glVertex3f(-9, 0, 9);
  glVertex3f(9, 0, 9);
  glVertex3f(9, 0, -9);
  glVertex3f(-9, 0, -9);
  glEnd();
}

void drawScene() {
  drawGround();
  glColor3f(0.3f, 0.5f, 0.4f);
  drawAt({-2, 1, 0}, [] { glutSolidCube(2); });
  drawAt({-2, 1, 0}, [] { glutSolidCube(2); });

  setMaterial(GL_EMISSION, {0.4f, 0.1f, 0});
  drawAt({0, 0.8f, 0}, [] { glutSolidSphere(0.8, 24, 16); });
  setMaterial(GL_EMISSION, {0, 0, 0});

  setMaterial(GL_SPECULAR, {0.6f, 0.6f, 0.6f});
  drawAt({2, 2, 1}, [] { glutSolidTorus(0.4, 1, 16, 32); });
  setMaterial(GL_SPECULAR, {0, 0, 0});
}

void drawMarker() {
  glDisable(GL_LIGHTING);
  glColor3f(0.4f, 0.2f, 0.4f);
  drawAt({0, 4.5f, -9}, [] { glutSolidCube(1); });
  glEnable(GL_LIGHTING);
}

void display() {
  const Draw everything = [] {
    drawScene();
    drawMarker();
  };
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(3, 6, 10, 0, 1, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  if (shadowsOn) {
    shadow_map::draw(map, {{0, 0, 0}, 13}, drawScene, everything);
  } else {
    everything();
  }
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(50, double(width) / height, 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'p') light.w = 1 - light.w;
  if (key == 'f') map.isFiltered = true;
  if (key == 'a') glEnable(GL_ALPHA_TEST);
}

void initLighting() {
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_LIGHT1);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_FOG);
  glAlphaFunc(GL_GREATER, 0.5f);
  glLightfv(GL_LIGHT0, GL_AMBIENT, glm::value_ptr(glm::vec4(0.1f)));
  glLightfv(GL_LIGHT1, GL_DIFFUSE, glm::value_ptr(glm::vec4(0, 0.1f, 0.2f, 1)));
  glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
  glMaterialf(GL_FRONT, GL_SHININESS, 10);
  glFogf(GL_FOG_DENSITY, 0.03f);
  glFogfv(GL_FOG_COLOR, glm::value_ptr(glm::vec4(0.5f)));
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(480, 360);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("Awkward");
  initLighting();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
