// Lessons 03's and 04's techniques in a world of large units, seen from above without perspective.
// The ground has an alpha of 0, the caster switches the depth test on, and the stencil's mask and
// the pixel store are left set. `b` changes technique, `p` changes the lamp for the sun, `a`
// switches the alpha test on, and `r` adds a row of samples. `t` tilts a tiled ground, all in
// shadow. `c` clips the caster, under a camera with perspective.
#include <GL/glew.h>
#include <GL/glut.h>

#include <glm/gtc/type_ptr.hpp>

#include "lessons/03_planar_shadow/planar_shadow.h"
#include "lessons/04_soft_shadow/faster.h"
#include "lessons/04_soft_shadow/soft_shadow.h"
#include "tests/lessons/level_square.h"

namespace {

enum class Technique { Hard, Soft, Faster };

Technique technique = Technique::Hard;
soft_shadow::Mask mask{{{-1000, 0, 1000}, {2000, 0, 0}, {0, 0, -2000}}, 127};
soft_shadow::Panel panel{50, 15};
glm::vec4 light(-800, 1000, 0, 1);
bool isTiled = false;
bool isClipped = false;

void drawGround() {
  const int tiles = isTiled ? 50 : 1;
  const float halfSide = 1000.f / tiles;
  glColor4f(1, 1, 1, 0);
  glNormal3f(0, 1, 0);
  for (int i = 0; i < tiles * tiles; ++i) {
    const glm::vec2 middle =
        halfSide * glm::vec2(2 * glm::ivec2(i % tiles, i / tiles) + 1) - 1000.f;
    glBegin(GL_QUADS);
    for (const glm::vec2& corner : {glm::vec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
      glVertex3f(middle.x + halfSide * corner.x, 0, middle.y + halfSide * corner.y);
    }
    glEnd();
  }
}

void drawCaster() {
  const GLdouble leftHalf[] = {-1, 0, 0, -400};
  glClipPlane(GL_CLIP_PLANE0, leftHalf);
  if (isClipped) glEnable(GL_CLIP_PLANE0);
  glEnable(GL_DEPTH_TEST);
  glColor4f(1, 1, 1, 1);
  drawSquare({-400, 500, 0}, isTiled ? 1000 : 100);
}

void drawFaster() {
  soft_shadow::prepareMask(mask);
  soft_shadow::drawLitPass(drawGround);
  soft_shadow::gatherMask(mask, soft_shadow::samplePanel(light, panel), drawCaster);
  faster::blendNearShadows(mask, drawGround);
}

void spoilPixelStore() {
  for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                            GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
    glPixelStorei(name, 500);
  }
}

void display() {
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  spoilPixelStore();
  glStencilMask(~0U);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glStencilMask(0);
  glLoadIdentity();
  gluLookAt(0, 0, 0, 0, -1, 0, 0, 0, -1);
  if (isTiled) glRotatef(50, 1, 2, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, glm::value_ptr(light));
  switch (technique) {
    case Technique::Hard: planar_shadow::draw({0, 1, 0, 0}, drawGround, drawCaster); break;
    case Technique::Soft: soft_shadow::draw(mask, panel, drawGround, drawCaster); break;
    case Technique::Faster: drawFaster(); break;
  }
  glPopClientAttrib();
  glutSwapBuffers();
}

// The ground fills the window just as before.
void clipUnderPerspective() {
  isClipped = true;
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-500, 500, -500, 500, 1500, 5000);
  glTranslatef(0, 0, -3000);
  glMatrixMode(GL_MODELVIEW);
}

void keyboard(unsigned char key, int, int) {
  if (key == 'b') technique = Technique((int(technique) + 1) % 3);
  if (key == 'p') light.w = 1 - light.w;
  if (key == 'a') glEnable(GL_ALPHA_TEST);
  if (key == 't') isTiled = true;
  if (key == 'c') clipUnderPerspective();
  if (key == 'r') ++panel.rows;
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(200, 200);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_STENCIL);
  glutCreateWindow("A tall caster");
  glMatrixMode(GL_PROJECTION);
  glOrtho(-1000, 1000, -1000, 1000, -1000, 1000);
  glMatrixMode(GL_MODELVIEW);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glAlphaFunc(GL_GREATER, 0.5f);
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
