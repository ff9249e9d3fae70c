// Planar shadows on one page: Blinn's matrix flattens a windmill onto the ground, y = 0.
// Press s to switch the shadows.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cmath>
#include <cstdlib>

bool shadowsOn = true;

void drawGround() {
  glNormal3f(0, 1, 0);
  glBegin(GL_QUADS);
  for (int x = -6; x < 6; ++x) {
    for (int z = -4; z < 4; ++z) {
      const float shade = (x + z) % 2 == 0 ? 0.85f : 0.75f;
      glColor3f(0.8f * shade, shade, 0.55f * shade);
      glVertex3i(x, 0, z);
      glVertex3i(x, 0, z + 1);
      glVertex3i(x + 1, 0, z + 1);
      glVertex3i(x + 1, 0, z);
    }
  }
  glEnd();
}

void drawBox(float x, float y, float z, float width, float height, float depth) {
  glPushMatrix();
  glTranslatef(x, y, z);
  glScalef(width, height, depth);
  glutSolidCube(1);
  glPopMatrix();
}

void drawCasters(float seconds) {
  glPushMatrix();
  glTranslatef(-3.2f, 0, 1.2f);
  glRotatef(-40, 0, 1, 0);
  glColor3f(0.85f, 0.36f, 0.25f);
  drawBox(0, 2.8f, 0.1f, 0.7f, 0.6f, 1.2f);
  glRotatef(-90, 1, 0, 0);  // GLUT's cone points along z.
  glutSolidCone(0.9, 3.6, 32, 4);
  glRotatef(90, 1, 0, 0);

  glTranslatef(0, 2.8f, 0.75f);
  glRotatef(-30 * seconds, 0, 0, 1);
  glColor3f(0.95f, 0.9f, 0.8f);
  for (int sail = 0; sail < 4; ++sail) {
    glRotatef(90, 0, 0, 1);
    drawBox(0, 0.95f, 0, 0.1f, 1.9f, 0.1f);
    for (int slat = 0; slat < 4; ++slat) {
      drawBox(0.3f, 0.75f + 0.35f * slat, 0, 0.5f, 0.25f, 0.04f);
    }
  }
  glPopMatrix();
}

// S = P - aL, with a = Py / Ly. GL reads a matrix by columns, so each line here is a column.
void flattenOntoGround(const GLfloat light[4]) {
  const GLfloat x = light[0] / light[1];
  const GLfloat z = light[2] / light[1];
  const GLfloat w = light[3] / light[1];  // 0 for the sun
  const GLfloat blinn[16] = {
      1,  0, 0,  0,   // what Px adds to (Sx, Sy, Sz, Sw)
      -x, 0, -z, -w,  // Py
      0,  0, 1,  0,   // Pz
      0,  0, 0,  1,   // Pw
  };
  glMultMatrixf(blinn);
}

void drawGroundWithShadow(const GLfloat light[4], float seconds) {
  // The stencil is a counter at each pixel. glStencilFunc says where drawing is allowed, and
  // glStencilOp's last argument what drawing does to the counter.

  // 1. The ground, lit. The stencil becomes 1 wherever it is drawn.
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, 0xff);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawGround();

  // 2. The casters, flattened and unseen, raise a 1 to 2. That can happen only once, so overlaps
  // are no darker. They lie in the ground's plane, where a depth test would flicker.
  glDisable(GL_DEPTH_TEST);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glStencilFunc(GL_EQUAL, 1, 0xff);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glPushMatrix();
  flattenOntoGround(light);
  drawCasters(seconds);
  glPopMatrix();
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

  // 3. Where the stencil is 2, the ground again, without the light: the ambient term alone.
  glStencilFunc(GL_EQUAL, 2, 0xff);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glDisable(GL_LIGHT0);
  drawGround();
  glEnable(GL_LIGHT0);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_STENCIL_TEST);
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const float drift = 0.25f * std::sin(0.4f * seconds);
  const GLfloat light[] = {-1.6f, 1, 0.75f + drift, 0};  // L, towards the sun

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(-3, 8, 10.5, -0.9, 1.2, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, light);  // after the camera, so that it stays in the world
  if (shadowsOn) {
    drawGroundWithShadow(light, seconds);
  } else {
    drawGround();
  }
  drawCasters(seconds);  // last, or pass 3 would paint over them. They receive no shadows.
  glutSwapBuffers();
}

void init() {
  const GLfloat ambient[] = {0.36f, 0.39f, 0.48f, 1};
  const GLfloat diffuse[] = {0.92f, 0.85f, 0.7f, 1};
  glClearColor(0.62f, 0.76f, 0.9f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, diffuse);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(width) / height, 1, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 27 || key == 'q') std::exit(EXIT_SUCCESS);  // 27 is Esc
  if (key == 's') shadowsOn = !shadowsOn;
}

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("Planar shadows");
  init();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
