// A sheet with alpha-tested holes, over a floor that is drawn again without the light where the
// stencil marks the sheet's shadow.
#include <GL/glut.h>

static bool shadows = true;
static const GLfloat kLamp[] = {1, 7, 1, 1};

static void drawFloor() {
  glNormal3f(0, 1, 0);
  for (int x = -20; x < 20; ++x) {
    glBegin(GL_QUAD_STRIP);
    for (int z = -20; z <= 20; ++z) {
      glVertex3f((x + 1) / 4.f, 0, z / 4.f);
      glVertex3f(x / 4.f, 0, z / 4.f);
    }
    glEnd();
  }
}

static void drawSheet(bool withHoles) {
  const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  glPushAttrib(GL_ENABLE_BIT);
  if (withHoles) glEnable(GL_TEXTURE_2D);
  glEnable(GL_ALPHA_TEST);
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  for (const auto& [s, t] : corners) {
    glTexCoord2i(s, t);
    glVertex3f(3 * s - 1.5f, 2.5f, 1.5f - 3 * t);
  }
  glEnd();
  glPopAttrib();
}

static void shade() {
  const auto [x, y, z, w] = kLamp;
  const GLfloat flatten[] = {y, 0, 0, 0, -x, 0, -z, -w, 0, 0, y, 0, 0, 0, 0, y};
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST);
  glColorMask(0, 0, 0, 0);
  glStencilFunc(GL_ALWAYS, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glPushMatrix();
  glMultMatrixf(flatten);
  drawSheet(true);  // flattened
  glPopMatrix();
  glColorMask(1, 1, 1, 1);
  glStencilFunc(GL_EQUAL, 1, 1);
  glDisable(GL_LIGHT0);
  drawFloor();
  glPopAttrib();
}

static void display() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLightfv(GL_LIGHT0, GL_POSITION, kLamp);
  drawFloor();
  if (shadows) shade();
  drawSheet(true);
  glutSwapBuffers();
}

static void makeChequeredHoles() {
  GLubyte texels[16][2];
  for (int i = 0; i < 16; ++i) {
    texels[i][0] = 200;
    texels[i][1] = (i + i / 4) % 2 ? 255 : 0;
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glAlphaFunc(GL_GREATER, 0.5f);
}

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH | GLUT_STENCIL);
  glutInitWindowSize(640, 480);
  glutCreateWindow("Sheet");
  glMatrixMode(GL_PROJECTION);
  gluPerspective(45, 4.0 / 3, 1, 40);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(0, 6, 11, 0, 0.5, 0, 0, 1, 0);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  makeChequeredHoles();
  glutDisplayFunc(display);
  glutKeyboardFunc([](unsigned char key, int, int) { shadows ^= key == 's'; });
  glutMainLoop();
}
