// A shadow map that is copied from the window, which is opened just large enough for it.
#include <GL/glut.h>

#include <cmath>

static const int kMapSize = 512;
static bool shadows = true;
static int width;
static int height;

static void drawScene() {
  glColor3f(0.8f, 0.8f, 0.8f);
  glPushMatrix();
  glRotatef(-90, 1, 0, 0);
  glNormal3f(0, 0, 1);
  glRectf(-4, -4, 4, 4);
  glPopMatrix();
  glColor3f(0.9f, 0.3f, 0.2f);
  for (int side = -2; side <= 2; side += 4) {
    glPushMatrix();
    glTranslatef(side, 1, side);
    glutSolidCube(2);
    glPopMatrix();
  }
}

// Leaves the texture matrix taking the world to the map.
static void drawMap(const GLfloat* lamp) {
  GLfloat toLight[16];
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(56, 1, 4, 20);
  gluLookAt(lamp[0], lamp[1], lamp[2], 0, 0, 0, 0, 1, 0);
  glGetFloatv(GL_PROJECTION_MATRIX, toLight);
  glMatrixMode(GL_TEXTURE);
  glLoadIdentity();
  glTranslatef(0.5f, 0.5f, 0.5f);
  glScalef(0.5f, 0.5f, 0.5f);
  glMultMatrixf(toLight);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();

  glViewport(0, 0, kMapSize, kMapSize);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 4);
  drawScene();
  glDisable(GL_POLYGON_OFFSET_FILL);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, kMapSize, kMapSize, 0);
}

static void display() {
  const float angle = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const GLfloat lamp[] = {6 * std::cos(angle), 9, 6 * std::sin(angle), 1};
  drawMap(lamp);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(45, double(width) / height, 1, 60);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(0, 8, 9, 0, 0, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, lamp);
  for (int i = 0; i < 4; ++i) {
    GLfloat row[4] = {};
    row[i] = 1;
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, row);
    glEnable(GL_TEXTURE_GEN_S + i);
  }
  if (shadows) glEnable(GL_TEXTURE_2D);
  drawScene();
  glDisable(GL_TEXTURE_2D);
  glutSwapBuffers();
}

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
  glutInitWindowSize(kMapSize, kMapSize);
  glutCreateWindow("Map");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
  glutDisplayFunc(display);
  glutIdleFunc(glutPostRedisplay);
  glutKeyboardFunc([](unsigned char key, int, int) { shadows ^= key == 's'; });
  glutReshapeFunc([](int newWidth, int newHeight) {
    width = newWidth;
    height = newHeight;
  });
  glutMainLoop();
}
