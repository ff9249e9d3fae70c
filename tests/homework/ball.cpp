// A ball under the sun, in display lists, with a GLU quadric and a timer. Its shadow is painted
// from the closed form: an ellipse with half-axes r and r / sin(elevation).
#include <GL/glut.h>

#include <cmath>

static const float kRadius = 1;
static const float kHeight = 1.5f;
static float elevation = 0.8f;
static bool shadows = true;
static GLuint sceneList;
static GLuint discList;

static void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(45, 4.0 / 3, 1, 50);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  gluLookAt(0, 6, 8, 0, 0, 0, 0, 1, 0);
  const GLfloat sun[] = {std::cos(elevation), std::sin(elevation), 0, 0};
  glLightfv(GL_LIGHT0, GL_POSITION, sun);
  glCallList(sceneList);
  if (shadows) {
    glTranslatef(-kHeight / std::tan(elevation), 0.002f, 0);
    glScalef(kRadius / std::sin(elevation), 1, kRadius);
    glCallList(discList);
  }
  glutSwapBuffers();
}

static void compileLists() {
  GLUquadric* quadric = gluNewQuadric();
  glNewList(sceneList = glGenLists(1), GL_COMPILE);
  glEnable(GL_LIGHTING);
  glPushMatrix();
  glRotatef(-90, 1, 0, 0);
  glNormal3f(0, 0, 1);
  glRectf(-6, -6, 6, 6);
  glTranslatef(0, 0, kHeight);
  gluSphere(quadric, kRadius, 96, 48);
  glDisable(GL_LIGHTING);
  glTranslatef(2, 0, 1);  // An unlit marker, which must cast nothing.
  gluSphere(quadric, 0.3, 12, 6);
  glPopMatrix();
  glEndList();

  glNewList(discList = glGenLists(1), GL_COMPILE);
  glPushAttrib(GL_CURRENT_BIT);
  glColor3f(0.1f, 0.1f, 0.1f);
  glRotatef(-90, 1, 0, 0);
  gluDisk(quadric, 0, 1, 96, 1);
  glPopAttrib();
  glEndList();
  gluDeleteQuadric(quadric);
}

static void tick(int count) {
  elevation = 0.8f + 0.25f * std::sin(0.05f * count);
  glutPostRedisplay();
  glutTimerFunc(30, tick, count + 1);
}

static void keyboard(unsigned char key, int, int) {
  if (key == 's') shadows = !shadows;
}

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
  glutInitWindowSize(640, 480);
  glutCreateWindow("Ball");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHT0);
  compileLists();
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutTimerFunc(30, tick, 0);
  glutMainLoop();
}
