// A ball's planar shadow, as a blended film, under a lamp that circles by the clock.
#include <GL/glut.h>

#include <cmath>

static bool shadows = true;
static GLfloat lamp[] = {3, 7, 2, 1};

static void drawCasters() {
  glPushMatrix();
  glTranslatef(0, 2, 0);
  glutSolidSphere(1.1, 40, 20);
  glPopMatrix();
}

static void drawGround() {
  const float half = 8;
  glColor3f(0.8f, 0.8f, 0.8f);
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  glVertex3f(-half, 0, half);
  glVertex3f(half, 0, half);
  glVertex3f(half, 0, -half);
  glVertex3f(-half, 0, -half);
  glEnd();
}

static void flatten(float x, float y, float z) {
  const GLfloat ontoGround[] = {y, 0, 0, 0, -x, 0, -z, -1, 0, 0, y, 0, 0, 0, 0, y};
  glMultMatrixf(ontoGround);
}

static void drawFilm() {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glDisable(GL_LIGHTING);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glColor4f(0, 0, 0, 0.5f);
  glPushMatrix();
  flatten(lamp[0], lamp[1], lamp[2]);
  drawCasters();
  glPopMatrix();
  glPopAttrib();
}

static void display() {
  const float angle = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  lamp[0] = 4 * std::cos(angle);
  lamp[2] = 4 * std::sin(angle);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(0, 8, 10, 0, 0, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, lamp);
  drawGround();
  if (shadows) drawFilm();
  glColor3f(0.9f, 0.3f, 0.2f);
  drawCasters();
  glutSwapBuffers();
}

static void keyboard(unsigned char key, int, int) {
  if (key == 's') shadows = !shadows;
}

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH | GLUT_STENCIL);
  glutInitWindowSize(640, 480);
  glutCreateWindow("Film");
  glMatrixMode(GL_PROJECTION);
  gluPerspective(45, 4.0 / 3, 1, 60);
  glMatrixMode(GL_MODELVIEW);
  glClearColor(0.6f, 0.7f, 1, 1);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
