// The garden of lessons/your_scene under the shadow mask, written with the habits of real programs.
// The variable HABITS names them, with spaces between. `s` switches the shadows, `p` the penumbra,
// `r` a roof, and 1, 2 and 3 the lights. `c` prints how often the drawing has been called.
#include <GL/glew.h>
#include <GL/glut.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/gtc/type_ptr.hpp>
#include <string>
#include <utility>

#include "lessons/15_shadow_mask/shadow_mask.h"
#include "lessons/your_scene/scene.h"

namespace {

const glm::vec4 kColours[] = {
    {0.8f, 0.75f, 0.6f, 1}, {0.15f, 0.2f, 0.4f, 1}, {0.35f, 0.15f, 0.1f, 1}};
const glm::vec4 kOtherPlaces[] = {{7, 9, 3, 1}, {1, 10, -6, 1}};

shadow_mask::Mask mask;
bool shadowsOn = true;
bool isOn[] = {true, false, false};
float seconds = 0;
int calls = 0;
glm::ivec2 window;

bool has(const std::string& habit) {
  static const char* const chosen = std::getenv("HABITS");
  static const std::string words = " " + std::string(chosen ? chosen : "") + " ";
  return words.find(" " + habit + " ") != std::string::npos;
}

// ---- The camera ----

void setViewport() {
  const glm::ivec2 corner = has("viewport") ? window / 5 : glm::ivec2(0);
  glViewport(corner.x, corner.y, window.x - corner.x * 3 / 2, window.y - corner.y);
}

void applyLens() {
  const double aspect = double(window.x) / window.y;
  const double nearest = has("near_zero")     ? 0
                         : has("near_tiny")   ? 0.002
                         : has("near_minute") ? 0.0003
                                              : 1;
  if (has("orthographic")) {
    glOrtho(-5 * aspect, 5 * aspect, -5, 5, -30, 60);
  } else {
    gluPerspective(has("close_up") ? 9 : 40, aspect, nearest, has("far_away") ? 4e8 : 500);
  }
}

void applyEye() {
  if (has("far_away")) glScalef(1e7, 1e7, 1e7);
  if (has("mirror")) {
    gluLookAt(9, 11, 9, 0, 0, -3, 0, 1, 0);
  } else if (has("close_up")) {
    gluLookAt(1.5, 9, 8, 2, 0, -3.2, 0, 1, 0);
  } else if (has("distant")) {
    gluLookAt(4, 21, 32, 0.5, 1, 0, 0, 1, 0);
  } else if (has("wide")) {
    gluLookAt(1.5, 3, 10.5, 0.5, 1, 0, 0, 1, 0);
  } else {
    gluLookAt(1.5, 7, 10.5, 0.5, 1, 0, 0, 1, 0);
  }
}

void setProjection() {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  if (!has("projection_in_modelview")) applyLens();
  if (has("camera_in_projection")) applyEye();
  glMatrixMode(GL_MODELVIEW);
}

void setCamera() {
  glLoadIdentity();
  if (has("projection_in_modelview")) applyLens();
  if (!has("camera_in_projection")) applyEye();
}

// ---- The lights ----

glm::vec4 firstLight() {
  const float angle = 0.2f * seconds - 1.2f;
  if (has("light_near_eye")) return {2.7f, 7.8f, 10.5f, 1};
  if (has("light_below")) return {-6, -1, 8, 1};
  if (has("light_edge_on")) return {-2, 9, 5, 1};
  if (has("light_behind")) return {1, 7, -5, 1};
  if (has("noon")) return {0, 1, 0, 0};
  if (has("grazing")) return {-10, 0.4f, 3, 1};
  if (has("light_nan")) return glm::vec4(NAN);
  if (has("among")) return {0.4f * std::sin(angle), 2.2f, -0.6f, 1};
  return {8 * std::sin(angle), 9, 8 * std::cos(angle), has("sun") ? 0 : 1};
}

GLenum nameOf(int light) { return (has("not_light0") ? GL_LIGHT4 : GL_LIGHT0) + light; }

void colourLights() {
  for (int i = 0; i < 3; ++i)
    glLightfv(nameOf(i), GL_DIFFUSE, glm::value_ptr((has("grazing") ? 10.f : 1.f) * kColours[i]));
}

void switchLights(bool on) {
  for (int i = 0; i < 3; ++i) (on && isOn[i] ? glEnable : glDisable)(nameOf(i));
}

void placeLights() {
  if (has("light_unplaced")) return;
  glPushMatrix();
  if (has("light_on_eye") || has("light_before_camera")) glLoadIdentity();
  const glm::vec4 first = has("light_on_eye") ? glm::vec4(0, 0, 0, 1) : firstLight();
  glLightfv(nameOf(0), GL_POSITION, glm::value_ptr(first));
  if (has("spot")) {
    glLightf(nameOf(0), GL_SPOT_CUTOFF, 24);
    glLightfv(nameOf(0), GL_SPOT_DIRECTION, glm::value_ptr(-first));
  }
  glPopMatrix();
  for (int i = 1; i < 3; ++i) {
    if (isOn[i]) glLightfv(nameOf(i), GL_POSITION, glm::value_ptr(kOtherPlaces[i - 1]));
  }
}

void useEveryLight() {
  for (int i = 1; i < 8; ++i) {
    glLightfv(GL_LIGHT0 + i, GL_POSITION, glm::value_ptr(glm::vec4(i, 9, 3, 1)));
    glEnable(GL_LIGHT0 + i);
  }
}

// ---- More things to draw ----

void drawLevelSquare(float reach, float y) {
  glNormal3f(0, 1, 0);
  glBegin(GL_TRIANGLE_STRIP);
  for (const float x : {-reach, reach}) {
    glVertex3f(x, y, -reach);
    glVertex3f(x, y, reach);
  }
  glEnd();
}

void drawPlain() {
  glColor3f(0.7f, 0.7f, 0.5f);
  drawLevelSquare(150, -0.05f);
  for (int i = 1; i < 7; ++i) {
    glPushMatrix();
    glTranslatef((i % 2 ? 0.8f : -1.f) * i * i, 0.6f * i + 1, -3.f * i * i);
    glutSolidCube(1.0 * i);
    glPopMatrix();
  }
}

// Under the lamp, out of view. It shades all but the far right of the lawn.
void drawAwning() {
  glPushMatrix();
  glTranslatef(-9.4f, 0, 2);
  drawLevelSquare(5, 7.7f);
  glPopMatrix();
}

// Quads that are far from flat, but nowhere so steep as to hide each other from the lamp.
void drawHills() {
  constexpr int kReach = 5;
  glColor3f(0.7f, 0.7f, 0.5f);
  glNormal3f(0, 1, 0);
  for (int z = -kReach; z < kReach; ++z) {
    for (int x = -kReach; x < kReach; ++x) {
      glBegin(GL_QUADS);
      for (const auto& [dx, dz] : {std::pair{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
        glVertex3f(x + dx, (x + dx + z + dz) % 2 == 0 ? 0.15f : 0, z + dz);
      }
      glEnd();
      glFlush();  // Mesa would join them, and clip all or none.
    }
  }
}

// Out of view. It is one texel wide in any map, and its shadow crosses the whole window.
void drawWire() {
  glBegin(GL_LINES);
  glVertex3f(-9, 6.5f, 4);
  glVertex3f(0, 6.5f, 3);
  glEnd();
}

// Seen from behind, with its shelves hidden. Its one normal is upwards, as a forgotten one often
// is.
void drawBookcase(float thickness) {
  glColor3f(0.9f, 0.6f, 0.3f);
  glNormal3f(0, 1, 0);
  for (const float z : {5.f, 5 - thickness}) {
    glPushMatrix();
    glTranslatef(1, 0, z);
    glRectf(-1.2f, 0, 1.2f, 4);
    glPopMatrix();
  }
  glLineWidth(3);
  glBegin(GL_LINES);  // a trim
  glVertex3f(-0.2f, 4, 5);
  glVertex3f(2.2f, 4, 5);
  glVertex3f(-0.2f, 4, 5);
  glVertex3f(-0.2f, 0, 5);
  glEnd();
  for (int shelf = 1; shelf < 5; ++shelf) {
    glPushMatrix();
    glTranslatef(1, 0, 4.1f);
    drawLevelSquare(0.8f, 0.8f * shelf);
    glPopMatrix();
  }
}

// It covers one pixel in a thousand.
void drawSpeck(float shade, float height) {
  glPushMatrix();
  glTranslatef(0, 0, 3);
  glColor3f(shade, shade, shade);
  drawLevelSquare(0.18f, height);
  glPopMatrix();
}

void drawWater() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColor4f(0.2f, 0.5f, 0.9f, 0.7f);
  drawLevelSquare(11, 0.6f);
  glDisable(GL_BLEND);
}

void drawUnlitBall(const glm::vec3& centre, float radius) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_LIGHTING);
  glColor3f(0.9f, 0.8f, 0.7f);
  glPushMatrix();
  glTranslatef(centre.x, centre.y, centre.z);
  glutSolidSphere(radius, 12, 8);
  glPopMatrix();
  glPopAttrib();
}

// Out of view, over a plain floor. All that shows is one wide, round penumbra.
void drawBallByLamp() {
  drawUnlitBall(0.8f * glm::vec3(firstLight()), 0.4f);
  glColor3f(0.8f, 0.8f, 0.8f);
  drawLevelSquare(30, 0);
}

// With a roof that juts out on the left. At noon the light lies in the plane of every wall.
void drawHut() {
  glColor3f(0.9f, 0.9f, 0.8f);
  drawLevelSquare(20, -3);
  glPushMatrix();
  glRotatef(20, 0, 1, 0);
  glScalef(9, 6, 5);
  glutSolidCube(1);
  glTranslatef(-0.45f, 0.51f, 0.2f);
  drawLevelSquare(0.45f, 0);
  glPopMatrix();
}

// Unlit lines round the lawn, which are seen against the sky.
void drawOrbits() {
  glDisable(GL_LIGHTING);
  glColor3f(0, 0, 0);
  for (int radius = 12; radius < 16; ++radius) {
    glBegin(GL_LINE_LOOP);
    for (int i = 0; i < 63; ++i) {
      glVertex3f(radius * std::cos(0.1f * i), 0, radius * std::sin(0.1f * i));
    }
    glEnd();
  }
  glEnable(GL_LIGHTING);
}

// Over a corner of the tree's shadow, with the depth test on, under a projection of its own.
void drawPanel() {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_LIGHTING);
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  gluOrtho2D(0, 1, 0, 1);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glColor3f(1, 1, 1);
  glRectf(0.6f, 0.55f, 0.9f, 0.9f);
  glColor3f(1, 0, 0);
  glRasterPos2f(0.1f, 0.4f);
  for (const char letter : std::string("Score: 0"))
    glutBitmapCharacter(GLUT_BITMAP_9_BY_15, letter);
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
  glPopAttrib();
}

// The stencil lets the drawing into the right half of the window only.
void markStencil() {
  glClear(GL_STENCIL_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(window.x / 2, 0, window.x, window.y);
  glClearStencil(1);
  glClear(GL_STENCIL_BUFFER_BIT);
  glClearStencil(0);
  glDisable(GL_SCISSOR_TEST);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 1, ~0u);
}

void addLightMap() {
  const GLubyte texels[] = {255, 255, 255, 255, 150, 150, 220, 255};
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, 7);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
  glEnable(GL_TEXTURE_GEN_S);
  glEnable(GL_TEXTURE_2D);
  glActiveTexture(GL_TEXTURE0);
}

// ---- The frame ----

bool hasCeiling = has("ceiling");

void startDrawing() {
  ++calls;
  if (has("clears")) glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (has("sets_draw_buffer")) glDrawBuffer(GL_BACK);
  if (has("sets_viewport")) setViewport();
  if (has("sets_projection")) setProjection();
  if (has("pushes_projection")) {
    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    setProjection();
  }
  if (has("extra_push")) glPushMatrix();
  if (has("reloads")) setCamera();
  if (has("places_lights")) placeLights();
  if (has("colours_lights")) colourLights();
  if (has("switches_lights")) switchLights(true);
  if (has("culls")) glEnable(GL_CULL_FACE);
  if (has("offsets")) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 2);
  }
  if (has("clips")) {
    const GLdouble belowTheTreetop[] = {0.3, -1, 0, 2.9};
    glClipPlane(GL_CLIP_PLANE0, belowTheTreetop);
    glEnable(GL_CLIP_PLANE0);
  }
}

void endDrawing() {
  if (has("switches_lights")) switchLights(false);
  if (has("extra_pop")) glPopMatrix();
  if (has("pushes_projection")) {
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    glMatrixMode(GL_MODELVIEW);
  }
  if (has("leaves_state")) {
    glDisable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_2D);
    glRotatef(30, 0, 1, 0);
  }
  if (has("offsets")) glDisable(GL_POLYGON_OFFSET_FILL);
  if (has("enables_late")) glEnable(GL_FOG);
}

void drawSolids() {
  if (has("hills")) return drawHills();
  if (has("hut")) return drawHut();
  if (has("only_bookcase")) return drawBookcase(0.1f);
  if (has("ball_by_lamp")) return drawBallByLamp();
  if (has("list")) {
    glCallList(1);
  } else if (has("wire")) {
    drawWire();
  } else if (!has("grazing")) {
    drawCasters(has("animates") ? seconds + 0.016f * calls : seconds);
  }
  if (has("unlit_ground")) glDisable(GL_LIGHTING);
  drawGround();
  if (has("bookcase")) drawBookcase(has("sheet") ? 0 : 0.1f);
  if (has("rug")) {
    glDisable(GL_LIGHTING);
    drawLevelSquare(3.5f, 0.02f);
  }
  if (has("awning")) drawAwning();
  if (has("orbits")) drawOrbits();
  if (has("wide")) drawPlain();
  if (has("speck_flickers")) drawSpeck(0.1f * (calls % 7), 0.1f);
  if (has("speck_moves")) drawSpeck(1, 0.1f + 0.001f * calls);
  if (has("bulb")) drawUnlitBall(firstLight(), 0.15f);
  if (has("globe")) drawUnlitBall(firstLight(), 1.5f);
}

void casters() {
  startDrawing();
  drawSolids();
  endDrawing();
}

void scene() {
  startDrawing();
  drawSolids();
  if (has("sky")) drawUnlitBall({0, 0, 0}, 100);
  if (hasCeiling) drawLevelSquare(60, 8);
  if (has("water")) drawWater();
  if (has("panel")) drawPanel();
  endDrawing();
}

void drawWithShadows() {
  const glm::vec4 light = has("light_on_eye") ? glm::vec4(1.5, 7, 10.5, 1) : firstLight();
  const shadow_mask::Position position{light.x, light.y, light.z, light.w};
  if (has("darken")) {
    shadow_mask::darken(mask, position, scene, has("own_casters") ? casters : scene);
  } else if (has("own_casters")) {
    shadow_mask::draw(mask, scene, casters);
  } else {
    shadow_mask::draw(mask, scene);
  }
}

// The mirror is the plane z = -3.
void drawHalf(bool isReflected) {
  const GLdouble inFront[] = {0, 0, 1, 3};
  setCamera();
  if (isReflected) {
    glTranslatef(0, 0, -6);
    glScalef(1, 1, -1);
  }
  glClipPlane(GL_CLIP_PLANE5, inFront);
  glEnable(GL_CLIP_PLANE5);
  placeLights();
  shadowsOn ? drawWithShadows() : scene();
}

void display() {
  seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  if (has("no_depth_clear")) glClearDepth(0);  // as a new buffer is
  if (!has("clears")) glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDisable(GL_TEXTURE_2D);
  if (!has("unlit")) glEnable(GL_LIGHTING);
  if (!has("no_depth_test")) glEnable(GL_DEPTH_TEST);
  if (has("stencil")) markStencil();
  if (has("extra_pop")) glPushMatrix();
  setCamera();
  if (!has("places_lights")) placeLights();
  if (!has("switches_lights")) switchLights(true);
  if (has("every_light")) useEveryLight();
  if (has("black_light")) glEnable(GL_LIGHT7);
  if (has("sky_before")) drawUnlitBall({0, 0, 0}, 100);
  if (has("ball_before")) drawUnlitBall({3, 3, 3}, 0.7f);
  if (has("reloads")) glLoadIdentity();
  if (has("error")) glEnable(0);

  if (has("mirror")) {
    if (!has("real_half_only")) drawHalf(true);
    if (!has("reflected_half_only")) drawHalf(false);
  } else {
    shadowsOn ? drawWithShadows() : scene();
  }

  if (has("error") && glGetError() != GL_INVALID_ENUM) std::fputs("The error is lost\n", stderr);
  glutSwapBuffers();
}

void reshape(int width, int height) {
  window = {width, height};
  setViewport();
  if (!has("pushes_projection")) setProjection();
}

void keyboard(unsigned char key, int, int) {
  if (key == 'q') std::exit(EXIT_SUCCESS);
  if (key == 's') shadowsOn = !shadowsOn;
  if (key == 'p') mask.lightSize = mask.lightSize > 0 ? 0 : has("sun") ? 4 : 0.8f;
  if (key == 'r') hasCeiling = !hasCeiling;
  if (key == 'c') std::fprintf(stderr, "%d calls\n", std::exchange(calls, 0));
  if (key >= '1' && key <= '3') isOn[key - '1'] = !isOn[key - '1'];
}

void init() {
  const float brightness = has("bright_ambient") ? 20 : has("dim_ambient") ? 0.2f : 1;
  const glm::vec4 sky = brightness * glm::vec4(0.4f, 0.42f, 0.52f, 1);
  glClearColor(0.62f, 0.76f, 0.9f, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(sky));
  if (has("light_ambient")) glLightfv(GL_LIGHT0, GL_AMBIENT, glm::value_ptr(0.3f * sky));
  if (!has("colours_lights")) colourLights();
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_NORMALIZE);
  glFogf(GL_FOG_DENSITY, 0.05f);
  glFogfv(GL_FOG_COLOR, glm::value_ptr(sky));
  initScene();
  if (has("size_nan")) mask.lightSize = NAN;
  if (has("size_huge")) mask.lightSize = 1e30f;
  if (has("fog")) glEnable(GL_FOG);
  if (has("light_map")) addLightMap();
  if (has("list")) {
    glNewList(1, GL_COMPILE);
    drawCasters(1.5f);
    glEndList();
  }
  if (has("pixel_state")) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 4000);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 9);
    glPixelStorei(GL_PACK_ROW_LENGTH, 4000);
    glPixelZoom(2, -1);
  }
}

}  // namespace

int main(int argc, char** argv) {
  glutInitWindowSize(800, 600);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | (has("stencil") ? GLUT_STENCIL : 0) |
                      (has("alpha") ? GLUT_ALPHA : 0) |
                      (has("multisample") ? GLUT_MULTISAMPLE : 0));
  glutCreateWindow("Habits");
  glewInit();
  init();
  glutDisplayFunc(display);
  glutReshapeFunc(reshape);
  glutKeyboardFunc(keyboard);
  glutMainLoop();
}
