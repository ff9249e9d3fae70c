// The shadow map on one page: a z-buffer drawn from the light says what the light sees.
// Press s to switch the shadows.
#include <GL/glew.h>  // only for the extensions' constants
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cstdlib>

const GLfloat kLight[] = {-7, 9, 0, 1};
const GLfloat kBlack[] = {0, 0, 0, 1};
int width = 800;
int height = 600;
bool shadowsOn = true;

void drawScene(float seconds) {
  glPushMatrix();
  glTranslatef(0, -0.1f, 0);
  glScalef(9, 0.2f, 9);
  glColor3f(0.8f, 0.76f, 0.64f);
  glutSolidCube(1);
  glPopMatrix();

  glPushMatrix();
  glTranslatef(0.4f, 0.9f, -1.4f);
  glColor3f(0.3f, 0.55f, 0.9f);
  glutSolidTeapot(1.2);
  glPopMatrix();

  glPushMatrix();
  glTranslatef(-1.4f, 2.4f, 0.6f);
  glRotatef(40 * seconds - 110, 1, 0, 0.3f);
  glColor3f(0.95f, 0.45f, 0.25f);
  glutSolidTorus(0.25, 0.9, 16, 40);
  glPopMatrix();
}

// The light's camera, which takes in all that casts. Each multiplies the current matrix.
// Its up must not lie along its view: for a lamp straight overhead, make that 0, 0, 1.
void lightProjection() { gluPerspective(36, 1, 4, 20); }
void lightView() { gluLookAt(kLight[0], kLight[1], kLight[2], 0, 1.4, 0, 0, 1, 0); }

// First pass: a z-buffer from the light's position, copied into the texture.
void makeShadowMap(float seconds) {
  glClear(GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  lightProjection();
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  lightView();

  glEnable(GL_POLYGON_OFFSET_FILL);  // pushed back a little, or each surface would shade itself
  glPolygonOffset(3, 4);
  drawScene(seconds);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, width, height, 0);
}

// Each vertex gets its world position as its texture coordinates, if the modelview matrix now holds
// the eye's view alone. The texture matrix takes them on to the light's screen, from 0 to 1.
void mapToLightScreen() {
  const GLfloat identity[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
  for (int i = 0; i < 4; ++i) {  // s, t, r and q
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, identity[i]);
    glEnable(GL_TEXTURE_GEN_S + i);
  }
  glMatrixMode(GL_TEXTURE);
  glLoadIdentity();
  glTranslatef(0.5f, 0.5f, 0.4999f);  // a hair nearer, for surfaces that are square to the light
  glScalef(0.5f, 0.5f, 0.5f);
  lightProjection();
  lightView();
  glMatrixMode(GL_MODELVIEW);
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  if (shadowsOn) makeShadowMap(seconds);

  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(40, double(width) / height, 1, 50);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  gluLookAt(2, 6.3, 7.2, 0.2, 1, -0.2, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, kLight);

  if (shadowsOn) {
    // Second pass, from the eye: I = ambient + S * diffuse. The dim scene is the first term.
    glDisable(GL_LIGHT0);
    drawScene(seconds);
    glEnable(GL_LIGHT0);

    // The lit scene, with no ambient, is multiplied by the texture's S, and added.
    glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kBlack);
    mapToLightScreen();
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    drawScene(seconds);
    glPopAttrib();
  } else {
    drawScene(seconds);
  }
  glutSwapBuffers();
}

void init() {
  const GLfloat ambient[] = {0.35f, 0.37f, 0.48f, 1};
  glClearColor(0.13f, 0.15f, 0.2f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);  // so that the lit pass may cover the dim one

  // The map is GL's default texture: if you have others, give it one of its own.
  // A lookup gives S: 1 if r/q <= the map's depth, and 0 if not. Outside the map, all is lit.
  const GLfloat farthest[] = {1, 1, 1, 1};
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE_ARB, GL_COMPARE_R_TO_TEXTURE_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC_ARB, GL_LEQUAL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER_ARB);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER_ARB);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
}

void reshape(int newWidth, int newHeight) {
  width = newWidth;
  height = newHeight;
  glViewport(0, 0, width, height);
}

void keyboard(unsigned char key, int, int) {
  if (key == 27 || key == 'q') std::exit(EXIT_SUCCESS);  // 27 is Esc
  if (key == 's') shadowsOn = !shadowsOn;
}

int main(int argc, char** argv) {
  glutInitWindowSize(width, height);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH);
  glutCreateWindow("The shadow map");
  init();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
