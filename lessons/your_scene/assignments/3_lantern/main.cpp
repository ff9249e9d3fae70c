// Assignment 3: a lantern swings among the casters, and its shadows fall in every direction.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace {

using Lamp = std::array<GLfloat, 4>;  // x, y, z and w, in the world

bool shadowsOn = true;
float seconds = 0;  // read once a frame, so that every pass draws the same moment

using Point = std::array<GLfloat, 3>;

struct Face {
  Point normal;
  std::array<Point, 4> corners;  // counter-clockwise, seen from outside
};

struct Box {
  Point low;
  Point high;
  Point colour;
};

constexpr Point kPlaster = {0.85f, 0.78f, 0.68f};
constexpr Point kWood = {0.6f, 0.4f, 0.25f};
constexpr Point kPaint = {0.3f, 0.5f, 0.75f};

const Box kCasters[] = {
    {{-6, 0, -6}, {6, 5, -5.7f}, kPlaster},         // the back wall
    {{-6, 0, -5.7f}, {-5.7f, 5, 6}, kPlaster},      // the left wall
    {{-2.7f, 0, -2.7f}, {-2.3f, 3, -2.3f}, kWood},  // two posts, and their beam
    {{2.3f, 0, -2.7f}, {2.7f, 3, -2.3f}, kWood},
    {{-3.2f, 3, -2.8f}, {3.2f, 3.3f, -2.2f}, kWood},
    {{-3.6f, 0, 0.2f}, {-2.6f, 1.8f, 1.2f}, kPaint},  // three crates
    {{2.4f, 0, 0}, {3.4f, 1, 1}, kPaint},
    {{-0.6f, 0, 2.2f}, {0.4f, 0.8f, 3}, kPaint},
};

Lamp lampNow() {
  const float swing = 0.6f * std::sin(1.5f * seconds);
  return {2 * std::sin(swing), 4.2f - 2 * std::cos(swing), 0.6f * std::cos(seconds), 1};
}

std::array<Face, 6> facesOf(const Box& box) {
  const auto [x0, y0, z0] = box.low;
  const auto [x1, y1, z1] = box.high;
  return {
      Face{{-1, 0, 0}, {{{x0, y0, z0}, {x0, y0, z1}, {x0, y1, z1}, {x0, y1, z0}}}},
      Face{{1, 0, 0}, {{{x1, y0, z0}, {x1, y1, z0}, {x1, y1, z1}, {x1, y0, z1}}}},
      Face{{0, -1, 0}, {{{x0, y0, z0}, {x1, y0, z0}, {x1, y0, z1}, {x0, y0, z1}}}},
      Face{{0, 1, 0}, {{{x0, y1, z0}, {x0, y1, z1}, {x1, y1, z1}, {x1, y1, z0}}}},
      Face{{0, 0, -1}, {{{x0, y0, z0}, {x0, y1, z0}, {x1, y1, z0}, {x1, y0, z0}}}},
      Face{{0, 0, 1}, {{{x0, y0, z1}, {x1, y0, z1}, {x1, y1, z1}, {x0, y1, z1}}}},
  };
}

void drawCasters() {
  for (const Box& box : kCasters) {
    glColor3fv(box.colour.data());
    for (const Face& face : facesOf(box)) {
      glNormal3fv(face.normal.data());
      glBegin(GL_TRIANGLE_FAN);
      for (const Point& corner : face.corners) glVertex3fv(corner.data());
      glEnd();
    }
  }
}

// The yard, in the plane y = 0.
void drawGround() {
  constexpr int kHalfWidth = 6;
  glColor3f(0.72f, 0.68f, 0.62f);
  glNormal3f(0, 1, 0);
  for (int x = -kHalfWidth; x < kHalfWidth; ++x) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int z = -kHalfWidth; z <= kHalfWidth; ++z) {
      glVertex3i(x + 1, 0, z);
      glVertex3i(x, 0, z);
    }
    glEnd();
  }
}

// It is no part of the scene, or it would hide its own light.
void drawLantern(const Lamp& lamp) {
  glPushMatrix();
  glTranslatef(lamp[0], lamp[1], lamp[2]);
  glDisable(GL_LIGHTING);
  glColor3f(1, 0.95f, 0.7f);
  glutSolidSphere(0.15, 16, 8);
  glEnable(GL_LIGHTING);
  glPopMatrix();
}

void drawScene() {
  drawGround();
  drawCasters();
}

// YOUR WORK STARTS HERE.

// The buffers are clear, the modelview matrix is the camera's, and GL_LIGHT0 is at `lamp`.
void drawWithShadows([[maybe_unused]] const Lamp& lamp) { drawScene(); }

// YOUR WORK ENDS HERE.

void display() {
  seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  const Lamp lamp = lampNow();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glLoadIdentity();
  gluLookAt(7, 8, 11, -0.5, 0.8, -0.5, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, lamp.data());
  if (shadowsOn) {
    drawWithShadows(lamp);
  } else {
    drawScene();
  }
  drawLantern(lamp);
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(42, double(width) / std::max(height, 1), 0.5, 100);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 's' || key == 'S') shadowsOn = !shadowsOn;
  if (key == 27 || key == 'q' || key == 'Q') std::exit(EXIT_SUCCESS);  // 27 is Esc
}

void tick(int) {
  glutPostRedisplay();
  glutTimerFunc(16, tick, 0);
}

void initLighting() {
  const GLfloat ambient[] = {0.2f, 0.22f, 0.34f, 1};
  const GLfloat diffuse[] = {1, 0.85f, 0.55f, 1};
  glClearColor(0.05f, 0.06f, 0.14f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glLightfv(GL_LIGHT0, GL_DIFFUSE, diffuse);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("A lantern");
  initLighting();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
