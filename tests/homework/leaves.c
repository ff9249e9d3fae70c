/* Shadow volumes in C, with vertex arrays, a single buffer and a parallel projection. */
#include <GL/glut.h>

static const GLfloat triangles[][3] = {{-5, 0, 5}, {5, 0, 5},    {5, 0, -5},
                                       {-5, 0, 5}, {5, 0, -5},   {-5, 0, -5}, /* ground */
                                       {-2, 1, 2}, {2, 1, 1},    {0, 1, -2},  /* low leaf */
                                       {-1, 2, 1}, {2.5f, 2, 2}, {2, 2, -1}}; /* high leaf */
static GLfloat sun[] = {0.4f, 1, 0.2f, 0};
static int shadows = 1;

static void volumes(void) {
  for (int first = 6; first < 12; first += 3) {
    glBegin(GL_QUAD_STRIP);
    for (int i = 0; i <= 3; i++) {
      const GLfloat* p = triangles[first + i % 3];
      glVertex3fv(p);
      glVertex3f(p[0] - 3 * sun[0], p[1] - 3 * sun[1], p[2] - 3 * sun[2]);
    }
    glEnd();
  }
}

static void darken(void) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  glColorMask(0, 0, 0, 0);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  volumes();
  glCullFace(GL_FRONT);
  glStencilOp(GL_KEEP, GL_KEEP, GL_DECR);
  volumes();
  glDisable(GL_CULL_FACE);
  glColorMask(1, 1, 1, 1);
  glDepthFunc(GL_LEQUAL);
  glStencilFunc(GL_NOTEQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glDisable(GL_LIGHT0);
  glDrawArrays(GL_TRIANGLES, 0, 12);
  glPopAttrib();
}

static void draw(void) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLightfv(GL_LIGHT0, GL_POSITION, sun);
  glDrawArrays(GL_TRIANGLES, 0, 12);
  if (shadows) darken();
  glFlush();
}

static void key(unsigned char letter, int x, int y) {
  (void)x;
  (void)y;
  if (letter == 's') shadows = !shadows;
  glutPostRedisplay();
}

static void arrow(int which, int x, int y) {
  (void)x;
  (void)y;
  sun[0] += 0.1f * (GLfloat)((which == GLUT_KEY_RIGHT) - (which == GLUT_KEY_LEFT));
  glutPostRedisplay();
}

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_SINGLE | GLUT_DEPTH | GLUT_STENCIL);
  glutInitWindowSize(512, 512);
  glutCreateWindow("Leaves");
  glMatrixMode(GL_PROJECTION);
  glOrtho(-5, 5, -5, 5, 1, 30);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(-6, 7, 9, 0, 0, 0, 0, 1, 0);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glNormal3f(0, 1, 0);
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(3, GL_FLOAT, 0, triangles);
  glutDisplayFunc(draw);
  glutKeyboardFunc(key);
  glutSpecialFunc(arrow);
  glutMainLoop();
  return 0;
}
