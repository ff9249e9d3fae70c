// Shadow volumes on one page: the stencil counts the volume faces between the eye and each point.
// Press s to switch the shadows.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

struct Vector {
  float x, y, z;
};
using Triangle = std::array<Vector, 3>;  // in world space, counter-clockwise from outside

const Vector kLight = {-4, 8, -1};
std::vector<Triangle> casters;
bool shadowsOn = true;

Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Vector normalOf(const Triangle& triangle) {
  const Vector u = triangle[1] - triangle[0];
  const Vector v = triangle[2] - triangle[0];
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// Two pyramids, base to base, turned by `angle` about their axis.
void addDiamond(Vector centre, float radius, float angle) {
  std::array<Vector, 4> rim;
  for (Vector& corner : rim) {
    corner = {centre.x + radius * std::sin(angle), centre.y, centre.z + radius * std::cos(angle)};
    angle += 1.5708f;  // a quarter of a turn
  }
  for (int i = 0; i < 4; ++i) {
    casters.push_back({rim[i], rim[(i + 1) % 4], {centre.x, centre.y + radius, centre.z}});
    casters.push_back({rim[(i + 1) % 4], rim[i], {centre.x, centre.y - radius, centre.z}});
  }
}

void drawScene() {
  glPushMatrix();
  glTranslatef(0, -0.1f, 0);
  glScalef(9, 0.2f, 9);
  glColor3f(0.8f, 0.76f, 0.64f);
  glutSolidCube(1);
  glPopMatrix();

  glColor3f(0.95f, 0.45f, 0.25f);
  glBegin(GL_TRIANGLES);
  for (const Triangle& triangle : casters) {
    const Vector normal = normalOf(triangle);
    glNormal3f(normal.x, normal.y, normal.z);
    for (const Vector& corner : triangle) glVertex3f(corner.x, corner.y, corner.z);
  }
  glEnd();
}

// A volume for each polygon that faces the light. Each edge slides away from the light to infinity,
// where w is 0, and so sweeps out one side, counter-clockwise from outside.
void drawShadowVolumes() {
  glBegin(GL_QUADS);
  for (const Triangle& triangle : casters) {
    if (dot(normalOf(triangle), kLight - triangle[0]) <= 0) continue;
    for (int i = 0; i < 3; ++i) {
      const Vector a = triangle[i];
      const Vector b = triangle[(i + 1) % 3];
      glVertex3f(b.x, b.y, b.z);
      glVertex3f(a.x, a.y, a.z);
      glVertex4f(a.x - kLight.x, a.y - kLight.y, a.z - kLight.z, 0);
      glVertex4f(b.x - kLight.x, b.y - kLight.y, b.z - kLight.z, 0);
    }
  }
  glEnd();
}

void drawWithShadows() {
  // Everything dim, as if it were in shadow. This also fills the depth buffer.
  glDisable(GL_LIGHT0);
  drawScene();
  glEnable(GL_LIGHT0);

  // The volumes are invisible. Each pixel's counter starts at 0, since the eye is not in shadow.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glEnable(GL_CULL_FACE);

  // A front-facing shadow polygon before the scene increments it, and a back-facing one decrements.
  // The front ones go first, since GL_DECR stops at 0.
  glCullFace(GL_BACK);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  drawShadowVolumes();
  glCullFace(GL_FRONT);
  glStencilOp(GL_KEEP, GL_KEEP, GL_DECR);
  drawShadowVolumes();

  // Everything again, lit, where the counter is 0.
  glDisable(GL_CULL_FACE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glStencilFunc(GL_EQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glDepthFunc(GL_LEQUAL);
  drawScene();
  glDepthFunc(GL_LESS);
  glDisable(GL_STENCIL_TEST);
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  casters.clear();
  addDiamond({1.2f, 0, 0.6f}, 1.9f, 0.5f);  // half sunk in the floor
  addDiamond({-0.9f, 2.6f, 0.2f + std::sin(seconds / 2)}, 0.8f, seconds);
  addDiamond({-1.9f, 1.2f, 1.6f}, 0.7f, -seconds);

  const GLfloat light[] = {kLight.x, kLight.y, kLight.z, 1};
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(-1, 6, 7.5, 0.2, 1.1, 0.6, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, light);
  if (shadowsOn) {
    drawWithShadows();
  } else {
    drawScene();
  }
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(width) / height, 1, 50);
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
  glutCreateWindow("Shadow volumes");

  const GLfloat ambient[] = {0.35f, 0.37f, 0.48f, 1};
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glEnable(GL_DEPTH_TEST);

  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
