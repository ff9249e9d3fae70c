// Assignment 4: shadow volumes that stay right while the eye walks in and out of the shade.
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

constexpr Point kCanvas = {0.85f, 0.3f, 0.25f};
constexpr Point kWood = {0.7f, 0.5f, 0.3f};
constexpr Point kPaint = {0.3f, 0.5f, 0.75f};

const Box kCasters[] = {
    {{-2.5f, 3.2f, 3.5f}, {2, 3.3f, 9}, kCanvas},  // an awning, and its two posts
    {{-2.5f, 0, 3.5f}, {-2.3f, 3.2f, 3.7f}, kWood},
    {{1.8f, 0, 3.5f}, {2, 3.2f, 3.7f}, kWood},
    {{-1.5f, 1, -1}, {1.5f, 1.15f, 0.6f}, kWood},  // a table, and its two legs
    {{-1.2f, 0, -0.7f}, {-1, 1, 0.3f}, kWood},
    {{1, 0, -0.7f}, {1.2f, 1, 0.3f}, kWood},
    {{-0.7f, 1.15f, -0.5f}, {-0.1f, 1.85f, 0.1f}, kPaint},  // a box on it, and another behind
    {{2.6f, 0, -3.4f}, {4, 1.4f, -2}, kPaint},
};

Lamp lampNow() { return {-5 + 2 * std::sin(0.7f * seconds), 14, 3 + std::cos(0.7f * seconds), 1}; }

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

// The terrace, in the plane y = 0.
void drawGround() {
  constexpr int kHalfWidth = 10;
  glColor3f(0.82f, 0.75f, 0.58f);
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
  gluLookAt(5 * std::sin(0.6 * seconds), 2.6, 8.5, 0, 0.5, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, lamp.data());
  if (shadowsOn) {
    drawWithShadows(lamp);
  } else {
    drawScene();
  }
  glutSwapBuffers();
}

void reshape(int width, int height) {
  glViewport(0, 0, width, height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(50, double(width) / std::max(height, 1), 0.5, 100);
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
  const GLfloat ambient[] = {0.4f, 0.42f, 0.52f, 1};
  const GLfloat diffuse[] = {0.8f, 0.75f, 0.6f, 1};
  glClearColor(0.62f, 0.76f, 0.9f, 1);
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
  glutCreateWindow("In the shade");
  initLighting();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  tick(0);
  glutMainLoop();
}
