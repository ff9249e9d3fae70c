// Boats on a pond, written as first GLUT programs often are, with no thought of shadows.
#include <GL/glut.h>

#include <cstdlib>
#include <string>

float angle = 0;

void box(float x, float y, float z, float width, float height, float depth) {
  glPushMatrix();
  glTranslatef(x, y, z);
  glScalef(width, height, depth);
  glutSolidCube(1);
  glPopMatrix();
}

void lights() {
  const GLfloat sun[] = {-5, 6, 2, 0};
  const GLfloat white[] = {0.9f, 0.85f, 0.7f, 1};
  const GLfloat grey[] = {0.2f, 0.22f, 0.3f, 1};
  glLightfv(GL_LIGHT1, GL_POSITION, sun);
  glLightfv(GL_LIGHT1, GL_DIFFUSE, white);
  glLightfv(GL_LIGHT1, GL_AMBIENT, grey);
  glEnable(GL_LIGHT1);
  glEnable(GL_LIGHTING);
}

void sky() {
  glDisable(GL_LIGHTING);
  glColor3f(0.65f, 0.8f, 0.95f);
  glutSolidCube(80);
}

void boats() {
  for (int i = 0; i < 3; i++) {
    glPushMatrix();
    glRotatef(angle + 120 * i + 35, 0, 1, 0);
    glColor3f(0.9f, 0.3f + 0.25f * i, 0.2f);
    box(3, 0.1f, 0, 0.7f, 0.4f, 2);
    box(3, 1.3f, -0.3f, 0.08f, 2.4f, 0.08f);
    glColor3f(1, 1, 1);
    box(3, 1.5f, 0.25f, 0.03f, 1.8f, 1);
    glPopMatrix();
  }
}

void land() {
  glColor3f(0.8f, 0.75f, 0.5f);
  box(0, -0.7f, 0, 12, 0.2f, 12);
  glColor3f(0.45f, 0.7f, 0.3f);
  box(0, -0.3f, -8, 40, 1, 4);
  box(-13, -0.3f, 0, 14, 1, 12);
  box(13, -0.3f, 0, 14, 1, 12);
  glColor3f(0.6f, 0.4f, 0.25f);
  box(-5.3f, 0.7f, 1.5f, 3, 0.1f, 1);
  box(-4, 0, 1.1f, 0.15f, 1.4f, 0.15f);
  box(-4, 0, 1.9f, 0.15f, 1.4f, 0.15f);
}

void water() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColor4f(0.2f, 0.55f, 0.9f, 0.7f);
  box(0, -0.01f, 0, 12, 0.02f, 12);
  glDisable(GL_BLEND);
}

void Draw() {
  sky();
  lights();
  boats();
  land();
  water();
  angle += 0.5f;
}

void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(45, double(glutGet(GLUT_WINDOW_WIDTH)) / glutGet(GLUT_WINDOW_HEIGHT), 0.1, 200);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  gluLookAt(0, 6, 9, 0, 0.5, -0.5, 0, 1, 0);
  Draw();

  glDisable(GL_LIGHTING);
  glLoadIdentity();
  glColor3f(0, 0, 0);
  glRasterPos3f(-0.05f, 0.37f, -1);
  for (const char letter : std::string("Regatta")) {
    glutBitmapCharacter(GLUT_BITMAP_HELVETICA_18, letter);
  }
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 'q') std::exit(0);
}

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
  glutCreateWindow("Pond");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glutDisplayFunc(display);
  glutIdleFunc(glutPostRedisplay);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
