// Planar shadows of GLUT's solids, with an idle callback and a blended film. Shadows start off.
#include <GL/glut.h>

#include <cstdio>

struct Demo {
  float lamp[4] = {2, 7, 3, 1};
  float spin = 0;
  bool shadows = false;

  void solids() const {
    glPushMatrix();
    glTranslatef(-1.5f, 1.6f, 0);
    glRotatef(spin, 0, 1, 0);
    glutSolidTeapot(1);
    glPopMatrix();
    glPushMatrix();
    glTranslatef(2, 1.5f, 0);
    glRotatef(spin, 1, 0, 0);
    glutSolidTorus(0.3, 0.8, 12, 24);
    glPopMatrix();
  }

  void film() const {
    const float x = lamp[0];
    const float y = lamp[1];
    const float z = lamp[2];
    const float flatten[] = {y, 0, 0, 0, -x, 0, -z, -1, 0, 0, y, 0, 0, 0, 0, y};
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_LIGHTING);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    glColor4f(0, 0, 0, 0.4f);
    glPushMatrix();
    glTranslatef(0, 0.003f, 0);
    glMultMatrixf(flatten);
    solids();
    glPopMatrix();
    glPopAttrib();
  }

  void draw() const {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glLoadIdentity();
    gluLookAt(0, 7, 9, 0, 0, 0, 0, 1, 0);
    glLightfv(GL_LIGHT0, GL_POSITION, lamp);
    glPushMatrix();
    glTranslatef(0, -8, 0);
    glutSolidCube(16);
    glPopMatrix();
    solids();
    if (shadows) film();
    glutSwapBuffers();
  }
} demo;

int main(int argc, char** argv) {
  std::puts("Press s for shadows.");
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH | GLUT_STENCIL);
  glutInitWindowSize(600, 600);
  glutCreateWindow("Teapot");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glutDisplayFunc([] { demo.draw(); });
  glutKeyboardFunc([](unsigned char key, int, int) { demo.shadows ^= key == 's'; });
  glutIdleFunc([] {
    demo.spin += 0.7f;
    glutPostRedisplay();
  });
  glutReshapeFunc([](int width, int height) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45, double(width) / height, 2, 60);
    glMatrixMode(GL_MODELVIEW);
  });
  glutMainLoop();
}
