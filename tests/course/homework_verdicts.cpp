// Programs of many kinds get the right verdict, and a wrong one gets its true cause.
#include <doctest/doctest.h>

#include "tests/course/homework.h"
#include "tests/judge/grading/grade.h"

namespace {

Options inPoses(int poses) {
  Options options;
  options.poses = poses;
  return options;
}

Options onPlanes() {
  Options options = inPoses(1);
  options.planesOnly = true;
  return options;
}

Grade grade(const std::string& program, const Edits& edits, const Options& options = inPoses(2)) {
  return gradeSources({writeFile("variation.cpp", edited(program, edits))}, options);
}

void checkRight(const Grade& grade) {
  CHECK_MESSAGE(grade.status == Right, grade.message, grade.details);
}

void checkWrong(const Grade& grade, const std::string& causes) {
  CHECK_MESSAGE(grade.status == WrongShadows, grade.message, grade.details);
  std::string named;
  for (const Cause cause : grade.causes) named += explain(cause).name;
  CHECK(named == causes);
}

void checkRefused(const Grade& grade, const char* words, Status status = CannotBeJudged) {
  CHECK_MESSAGE(grade.status == status, grade.message, grade.details);
  CHECK_MESSAGE(grade.message.find(words) != std::string::npos, grade.message);
}

// Places in the programs.
const std::string kBall = "glutSolidSphere(1.1, 40, 20);";
const std::string kBlack = "glColor4f(0, 0, 0, 0.5f);";
const std::string kCamera = "gluLookAt(0, 8, 10, 0, 0, 0, 0, 1, 0);";
const std::string kLight = "glLightfv(GL_LIGHT0, GL_POSITION, lamp);";
const std::string kGround = "  drawGround();";
const std::string kFilm = "if (shadows) drawFilm();";
const std::string kFlatten = "flatten(lamp[0], lamp[1], lamp[2]);";
const std::string kSwap = "glutSwapBuffers();";
const std::string kSwitch = "shadows = !shadows;";
const std::string kSetUp = "glutDisplayFunc(display);";
const std::string kClock = "glutGet(GLUT_ELAPSED_TIME) / 1000.f";
const std::string kGlut = "#include <GL/glut.h>";
const std::string kClear =
    "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);";

const std::string kUnlitGround = "glDisable(GL_LIGHTING); @ glEnable(GL_LIGHTING);";

const std::string kFog = R"(
  const GLfloat grey[] = {0.6f, 0.6f, 0.6f, 1};
  glEnable(GL_FOG);
  glFogf(GL_FOG_DENSITY, 0.06f);
  glFogfv(GL_FOG_COLOR, grey);
  @)";

const std::string kSecondLight = R"(@
  const GLfloat dim[] = {0.4f, 0.4f, 0.4f, 1};
  const GLfloat second[] = {-3, 8, 1, 1};
  glEnable(GL_LIGHT1);
  glLightfv(GL_LIGHT1, GL_DIFFUSE, dim);
  glLightfv(GL_LIGHT1, GL_POSITION, second);)";

}  // namespace

TEST_SUITE_BEGIN("homework");

TEST_CASE("a faint shadow, an opaque grey one and a fogged one are shadows") {
  checkRight(grade("film.cpp", {{kBlack, "glColor4f(0, 0, 0, 0.15f);"}}));
  checkRight(grade("film.cpp", {{kBlack, "glColor3f(0.4f, 0.4f, 0.4f);"},
                                {"glColor3f(0.8f, 0.8f, 0.8f);", "glColor3f(0, 0.4f, 0);"}}));
  checkRight(grade("sheet.cpp", {{kSetUp, kFog}}));
}

TEST_CASE("a light grey is a shadow on a brighter floor") {
  const std::string yellowFloor = "glDisable(GL_LIGHTING); glColor3f(1, 1, 0);";
  const Edits edits = {{kBlack, "glColor3f(0.7f, 0.7f, 0.7f);"},
                       {"glColor3f(0.8f, 0.8f, 0.8f);", yellowFloor},
                       {"if (shadows) drawFilm();", "@ glEnable(GL_LIGHTING);"}};
  checkRight(grade("film.cpp", edits, inPoses(1)));
}

TEST_CASE("a dim pass need have no highlights") {
  const std::string glossy = R"(
    const GLfloat white[] = {1, 1, 1, 1};
    glMaterialfv(GL_FRONT, GL_SPECULAR, white);
    glMaterialf(GL_FRONT, GL_SHININESS, 30);
    glDepthFunc(GL_LEQUAL);
    @)";
  const std::string dimPass = R"(
    if (shadows) {
      glPushAttrib(GL_LIGHTING_BIT);
      const GLfloat half[] = {0.5f, 0.5f, 0.5f, 1};
      const GLfloat black[] = {0, 0, 0, 1};
      glLightfv(GL_LIGHT0, GL_DIFFUSE, half);
      glLightfv(GL_LIGHT0, GL_SPECULAR, black);
      drawScene();
      glPopAttrib();
      glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
      glAlphaFunc(GL_GREATER, 0.9f);
      glEnable(GL_ALPHA_TEST);
    }
    @)";
  const std::string balls = R"(
    glutSolidSphere(1.8, 40, 40);
    glTranslatef(1.6f, 3.2f, 0.5f);
    glutSolidSphere(0.7, 20, 20);)";
  checkRight(grade("map.cpp",
                   {{kSetUp, glossy},
                    {"if (shadows) glEnable", dimPass},
                    {kSwap, "glDisable(GL_ALPHA_TEST); @"},
                    {"glutSolidCube(2);", balls},
                    {"(side, 1, side)", "(side, 0, 0)"}},
                   inPoses(1)));
}

TEST_CASE("a sky takes no shadow, and neither it nor a deep slab makes the floor small") {
  const std::string sky = R"(
    glDisable(GL_LIGHTING);
    glutSolidCube(44);
    glEnable(GL_LIGHTING);
    @)";
  checkRight(
      grade("film.cpp", {{kGround, sky}, {"half = 8", "half = 4"}, {kClock, "1.5f"}}, inPoses(1)));
  const std::string slab = R"(
    glPushMatrix();
    glTranslatef(0, -20, 0);
    glScalef(8, 40, 8);
    glutSolidCube(1);
    glPopMatrix();)";
  checkRight(grade("film.cpp", {{kGround, slab}}, onPlanes()));
}

TEST_CASE("a shadow shows through glass that shares a corner with the floor") {
  const std::string glass = R"(
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColor4f(0, 1, 1, 0.3f);
    glBegin(GL_TRIANGLES);
    glVertex3f(8, 0, 8);
    glVertex3f(-2, 0.5f, 3);
    glVertex3f(-2, 1, 0);
    glEnd();
    glDisable(GL_BLEND);
    @)";
  checkRight(grade("film.cpp", {{kSwap, glass}}, inPoses(1)));
}

TEST_CASE("the light and the camera are those of the pass that lights what is seen") {
  const std::string ambientPass = R"(
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_LIGHT0);
    drawGround();
    glEnable(GL_LIGHT0);
    @)";
  checkRight(grade("film.cpp", {{kLight, ambientPass}}));
  const std::string reflection = R"(
    glPushMatrix();
    glScalef(1, -1, 1);
    glLightfv(GL_LIGHT0, GL_POSITION, lamp);
    drawCasters();
    glPopMatrix();
    glLightfv(GL_LIGHT0, GL_POSITION, lamp);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_LIGHTING);
    @
    glEnable(GL_LIGHTING);
    glDisable(GL_BLEND);)";
  checkRight(grade("film.cpp", {{kGround, reflection},
                                {"glColor3f(0.8f, 0.8f, 0.8f);", "glColor4f(1, 1, 1, 0.7f);"}}));
}

TEST_CASE("a reflection may be blended in after the floor") {
  const std::string reflection = R"(
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_LIGHTING);
    @
    glEnable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPushMatrix();
    glScalef(1, -1, 1);
    glLightfv(GL_LIGHT0, GL_POSITION, lamp);
    glColor4f(1, 0, 0, 0.3f);
    drawCasters();
    glPopMatrix();
    glPopAttrib();)";
  checkRight(grade("film.cpp", {{kGround, reflection}}));
}

TEST_CASE("a lamp's marker, a sky, a backdrop, lines, text and a panel cast nothing") {
  const std::string extras = R"(
    glPushAttrib(GL_ENABLE_BIT);
    glPushMatrix();
    glTranslatef(lamp[0], lamp[1], lamp[2]);
    glutSolidSphere(0.3, 10, 10);
    glPopMatrix();
    glDisable(GL_LIGHTING);
    glutWireSphere(5, 20, 20);
    glDisable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    glLoadIdentity();
    gluOrtho2D(0, 640, 0, 480);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glColor3f(shadows, 0, 0);
    glRecti(10, 10, 100, 60);
    static int frames = 0;
    glRasterPos2i(200, 20);
    for (int i = 0; i < 40; ++i) glutBitmapCharacter(GLUT_BITMAP_9_BY_15, '0' + shadows + ++frames % 9);
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    glMatrixMode(GL_MODELVIEW);
    glPopAttrib();
    @)";
  const std::string backdrop = R"(
    glPushAttrib(GL_ENABLE_BIT);
    glDisable(GL_LIGHTING);
    glDisable(GL_DEPTH_TEST);
    glutSolidCube(4);
    glPopAttrib();
    @)";
  checkRight(grade("film.cpp", {{kSwap, extras}, {kCamera, backdrop}}));
  checkRight(grade("film.cpp", {{"{3, 7, 2, 1}", "{3, 7, 2, 0}"},
                                {"-z, -1", "-z, 0"},
                                {kGround, "glutSolidSphere(40, 20, 20); @"}}));
}

TEST_CASE("every draw call is recorded, in the state that is really in force") {
  const std::string inList = R"(
    glEnable(GL_CULL_FACE);
    glNewList(1, GL_COMPILE);
    glFrontFace(GL_CW);
    glNormal3f(0, 1, 0);
    glBegin(GL_TRIANGLES);
    glVertex3f(-2, -1, -2);
    glVertex3f(2, -1, -2);
    glVertex3f(0, -1, 3);
    glEnd();
    glFrontFace(GL_CCW);
    glEndList();
    @)";
  const std::string nested = R"(
    glNewList(2, GL_COMPILE_AND_EXECUTE);
    const GLubyte name = 1;
    glCallLists(1, GL_UNSIGNED_BYTE, &name);
    glEndList();)";
  checkRight(grade("film.cpp", {{kSetUp, inList}, {kBall, nested}}));
  const std::string arrays = R"(
    static const GLfloat corners[] = {-2, 0, 1, 0, 0, 1, -1, 0, -1, 0, 0, 1, 2, 0, 1, 1, 0, -1};
    const GLubyte indices[] = {0, 1, 2};
    const GLint first = 3;
    const GLsizei count = 3;
    glNormal3f(0, 1, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, corners);
    glDrawRangeElements(GL_TRIANGLES, 0, 2, 3, GL_UNSIGNED_BYTE, indices);
    glMultiDrawArrays(GL_TRIANGLES, &first, &count, 1);)";
  checkRight(
      grade("film.cpp",
            {{kGlut, "#include <GL/glew.h>\n@"}, {kSetUp, "glewInit(); @"}, {kBall, arrays}}));
}

TEST_CASE("a cut-out's shadow must have its holes") {
  checkRight(grade("sheet.cpp", {}));
  const Edits solid = {{"drawSheet(true);  // flattened", "drawSheet(false);"}};
  checkWrong(grade("sheet.cpp", solid), "a cut-out casts a solid shadow");
  Options lenient = inPoses(1);
  lenient.solidCutOuts = true;
  checkRight(grade("sheet.cpp", solid, lenient));
}

TEST_CASE("a map that is copied from the window has room in every pose") {
  checkRight(grade("map.cpp", {}, Options{}));
}

TEST_CASE("a window with no reshape callback keeps its size") {
  checkRight(grade("map.cpp", {{"glutReshapeFunc", "width = height = kMapSize; (void)"},
                               {"drawMap(lamp);\n  glViewport(0, 0, width, height);",
                                "glLoadIdentity(); if (shadows) { @ }"}}));
}

TEST_CASE("black squares that are multiplied onto the floor need no shadow") {
  const std::string squares = R"(@
    const GLfloat texels[] = {1, 0, 0, 1};
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthFunc(GL_LEQUAL);
    if (shadows) glDisable(GL_LIGHTING);
    drawGround();
    glPopAttrib();)";
  checkRight(
      grade("film.cpp", {{kFilm, squares}, {kBlack, "glColor3f(0.2f, 0.2f, 0.2f);"}}, onPlanes()));
}

TEST_CASE("the switch may be no more than a map's comparison") {
  Edits edits = {{"if (shadows) glEnable",
                  "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, "
                  "shadows ? GL_LEQUAL : GL_ALWAYS); glEnable"}};
  const Grade right = grade("map.cpp", edits, inPoses(1));
  checkRight(right);
  CHECK(right.method == "depth texture");
  edits.emplace_back("gluLookAt(lamp[0], lamp[1], lamp[2]",
                     "gluLookAt(lamp[0], lamp[1], lamp[2] + 2");
  checkWrong(grade("map.cpp", edits, inPoses(1)), "cast from somewhere else");
}

TEST_CASE("a light of three floats is what its author saw, or is named if it makes no sense") {
  checkRight(
      grade("film.cpp", {{"{3, 7, 2, 1};", "{3, 7, 2}; static float next = 1;"}}, inPoses(1)));
  for (const std::string w : {"1e-40f", "3e30f", "NAN"}) {
    checkRefused(grade("film.cpp", {{"2, 1}", "2, " + w + "}"}}, inPoses(1)),
                 "GL_LIGHT0's position makes no sense");
  }
}

TEST_CASE("programs are taken as they are written") {
  const Grade stepped =
      grade("film.cpp", {{kClock, "(steps += 0.01f) + std::time(nullptr) % 7"},
                         {"static bool", "#include <ctime>\nstatic float steps;\n@"},
                         {"glutKeyboardFunc", "glutKeyboardUpFunc"},
                         {kClear, ""},
                         {kSwap, "@" + kClear}});
  checkRight(stepped);
  CHECK(stepped.notes.empty());
  checkRight(
      grade("film.cpp", {{kSetUp, "glutDisplayFunc([] {});"},
                         {"glutIdleFunc(glutPostRedisplay)", "glutIdleFunc(display)"},
                         {kSwap, "@ for (int t = " + kClock + "; t == 0;) t = " + kClock + ";"}}));
}

TEST_CASE("what other compilers let pass is compiled") {
  const std::string fromWindows = R"(
    #include <cstring>
    #include <iostream.h>
    #include <GL\glaux.h>
    #ifdef _WIN32
    @
    #endif
    int index = INT_MAX;
    int size = 0;
    int half = size / 2;)";
  checkRight(grade("film.cpp", {{kGlut, fromWindows}}, inPoses(1)));
  checkRight(grade("film.cpp", {{kGlut, "@\nvoid CALLBACK onVertex(void*) {}\nUINT texture;"}},
                   inPoses(1)));
}

TEST_CASE("the switch and the light can be named") {
  const Edits menu = {{"glutKeyboardFunc(keyboard);", R"(
    glutCreateMenu([](int on) { shadows = on; });
    glutAddMenuEntry("No shadows", 0);
    glutAddMenuEntry("Shadows", 1);)"}};
  checkRefused(grade("film.cpp", menu), "Its menu has the entry 'No shadows'");
  Options options = inPoses(1);
  options.switches = {{Switch::MenuEntry, 0, "shadows"}, {Switch::MenuEntry, 0, "no sh"}};
  checkRight(grade("film.cpp", menu, options));

  const Edits fromSecond = {{kLight, kSecondLight}, {kFlatten, "flatten(-3, 8, 1);"}};
  checkRefused(grade("film.cpp", fromSecond), "--light 1");
  options = inPoses(1);
  options.light = 1;
  checkRight(grade("film.cpp", fromSecond, options));
}

TEST_CASE("a verdict on one arrangement says so, though the camera moves") {
  const Grade still =
      grade("film.cpp", {{kClock, "0"}, {kCamera, "@ glRotatef(" + kClock + ", 0, 1, 0);"}});
  checkRight(still);
  REQUIRE(still.notes.size() == 1);
  CHECK(still.notes[0].find("Neither the light nor the casters moved") == 0);
}

TEST_CASE("a shadow from the wrong place") {
  checkWrong(grade("film.cpp", {{kLight, ""}, {kCamera, kLight + "@"}}),
             "light placed before the camera");
  checkWrong(grade("film.cpp", {{kFlatten, "glScalef(1, 0, 1);"}}), "shadow ignores the light");
  checkWrong(grade("film.cpp", {{kFlatten, "flatten(lamp[0] + 0.5f, lamp[1], lamp[2]);"}}),
             "cast from somewhere else");
}

TEST_CASE("a shadow where none can be") {
  checkWrong(
      grade("film.cpp",
            {{kFlatten, "drawGround(); glScalef(0, 0, 0);"}, {"glColor3f(0.8f, 0.8f, 0.8f);", ""}},
            inPoses(1)),
      "");
  checkWrong(grade("film.cpp", {{"half = 8", "half = 1.8f"}}), "overhang");
  checkWrong(grade("film.cpp",
                   {{kFlatten,
                     "glTranslatef(0, 0.3f, 0); flatten(lamp[0], lamp[1] - 0.3f, lamp[2]); "
                     "glTranslatef(0, -0.3f, 0);"}},
                   inPoses(1)),
             "the shadow floats");
  checkWrong(grade("film.cpp", {{kFilm, ""}, {kSwap, kFilm + "@"}, {kClock, "1.5f"}}, onPlanes()),
             "painted over a caster");
}

TEST_CASE("a shadow that is missing") {
  checkWrong(grade("film.cpp", {{"GL_EQUAL, 0", "GL_EQUAL, 1"}}), "no shadow shows");
  checkWrong(
      grade("film.cpp", {{"GL_EQUAL, 0", "GL_EQUAL, 1"}, {kGround, kUnlitGround}}, inPoses(1)),
      "no shadow shows");
  const std::string openTube = R"(
    glRotatef(90, 0, 1, 0);
    gluCylinder(gluNewQuadric(), 1.2, 1.2, 1.5, 40, 1);)";
  checkWrong(
      grade("film.cpp", {{kBall, openTube}, {kBlack, "glEnable(GL_CULL_FACE); @"}}, onPlanes()),
      "culled faces cast nothing");
  checkWrong(grade("film.cpp", {{kSwap, "glTranslatef(-3, 1.5f, 2); glutSolidCube(1); @"}}),
             "a caster casts nothing");
  checkWrong(grade("film.cpp", {{"glDisable(GL_DEPTH_TEST);", ""}}), "z-fighting");
  checkWrong(grade("map.cpp", {{"Offset(2, 4)", "Offset(60, 4)"}}), "detachment");
  checkWrong(grade("map.cpp", {{"Offset(2, 4)", "Offset(9000, 4)"}}, inPoses(1)),
             "no shadow shows");
  const std::string wall = R"(@
    glPushMatrix();
    glTranslatef(0, 0, -2);
    glRotatef(90, 1, 0, 0);
    drawGround();
    glPopMatrix();)";
  checkWrong(grade("film.cpp", {{kFilm, wall}, {kClock, "1.5f"}}, inPoses(1)),
             "a plane gets no shadow");
  checkWrong(grade("teapot.cpp", {}, inPoses(4)), "right on planes only");
}

TEST_CASE("a scrap of shadow is not put down to a light or a caster") {
  const std::string scissor = "glEnable(GL_SCISSOR_TEST); glScissor(0, 0, 205, 480); @";
  checkWrong(grade("film.cpp", {{kBlack, scissor}}, inPoses(1)), "");
  // A map that holds nothing, and a speck that is false shadow.
  const std::string speck =
      "if (shadows) { glEnable(GL_SCISSOR_TEST); glScissor(250, 130, 20, 20); "
      "glClear(GL_COLOR_BUFFER_BIT); glDisable(GL_SCISSOR_TEST); } @";
  checkWrong(grade("map.cpp", {{"Offset(2, 4)", "Offset(9000, 4)"}, {kSwap, speck}}, inPoses(1)),
             "");
}

TEST_CASE("a caster that is left out is named, and a program with no map has no blocky edges") {
  const std::string balls = R"(
    if (glutGet(GLUT_ELAPSED_TIME) > 500) glTranslatef(50, 0, 0);
    for (int i = 0; i < 9; ++i) {
      glPushMatrix();
      glTranslatef(i % 3 * 2.2f - 2, -1, i / 3 * 2.2f - 2);
      glutSolidSphere(0.7, 20, 20);
      glPopMatrix();
    })";
  Options planes = inPoses(2);
  planes.planesOnly = true;
  const Edits turned = {{kBall, balls}, {kFlatten, "@ glRotatef(4, 0, 1, 0);"}};
  checkWrong(grade("film.cpp", turned, onPlanes()), "");
  Edits leftOut = turned;
  leftOut.emplace_back(kSwap, "glTranslatef(-4, 2, -3); glutSolidCube(1); @");
  checkWrong(grade("film.cpp", leftOut, planes), "a caster casts nothing");
}

TEST_CASE("a film that fights with itself, for want of a stencil, is darkened twice") {
  const Grade mottled = grade("teapot.cpp", {{"glEnable(GL_STENCIL_TEST);", ""}}, onPlanes());
  checkWrong(mottled, "double darkening");
  CHECK(mottled.placementError < 0.01);
  CHECK(mottled.shadeError > 0.01);
  CHECK(mottled.method == "");
}

TEST_CASE("a shadow of the wrong shade") {
  checkWrong(grade("film.cpp", {{kBlack, "glColor3f(1, 0, 0);"}}), "not a shadow's colour");
  checkWrong(grade("film.cpp", {{kBlack, "glColor3f(1, 1, 1);"}}), "not a shadow's colour");
  checkWrong(
      grade("sheet.cpp", {{kSetUp, kFog}, {"glDisable(GL_LIGHT0);", "@ glDisable(GL_FOG);"}}),
      "the shadow ignores the fog");
  const std::string twoColours = R"(
    glColor3f(0.9f, 0.3f, 0.2f);
    @
    glColor3f(0.2f, 0.2f, 0.2f);
    glTranslatef(2.5f, 0, 0);
    glutSolidSphere(1.1, 40, 20);)";
  checkWrong(grade("film.cpp",
                   {{kBall, twoColours},
                    {"glEnable(GL_BLEND);", "glEnable(GL_LIGHTING); glDisable(GL_LIGHT0);"}},
                   onPlanes()),
             "the shadow is lit");
  const std::string blendedGround = R"(
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    @
    glDisable(GL_BLEND);)";
  Options planes = inPoses(2);
  planes.planesOnly = true;
  checkWrong(grade("film.cpp",
                   {{"glEnable(GL_STENCIL_TEST);", ""}, {kBall, "glutSolidTeapot(1.3);"}}, planes),
             "double darkening");
  checkWrong(grade("film.cpp",
                   {{"glEnable(GL_STENCIL_TEST);", ""},
                    {kBall, "glutSolidTeapot(1.3);"},
                    {kGround, blendedGround},
                    {"glColor3f(0.8f, 0.8f, 0.8f);", "glColor4f(1, 1, 1, 0.7f);"}},
                   onPlanes()),
             "double darkening");
}

TEST_CASE("a switch that does something else is no verdict on the shadows") {
  checkRefused(grade("film.cpp", {{kSwitch, "lamp[1] += 1;"}}), "moves the light");
  checkRefused(grade("film.cpp", {{kSwitch, "back = 1;"},
                                  {"static bool", "static float back;\n@"},
                                  {kCamera, "glTranslatef(0, 0, -back); @"}}),
               "moves or removes something, or the camera");
  checkRefused(grade("film.cpp", {{kSwitch, "glShadeModel(GL_FLAT);"}}), "leaves the shadows on");
  checkRefused(grade("film.cpp", {{kFilm, "if (shadows) glutSolidTeapot(1);"}}), "adds an object");
  checkRefused(grade("film.cpp", {{kFilm, ""}, {kSwitch, "glShadeModel(GL_FLAT);"}}, inPoses(1)),
               "changes only how things are lit");
}

TEST_CASE("what rays do not model is refused by name") {
  checkRefused(grade("film.cpp", {{kGlut, "@\n#include <iostream>"},
                                  {kSetUp, "while (!(std::cin >> lamp[1])) std::cin.clear(); @"}}),
               "standard input");
  checkRefused(grade("film.cpp", {{kLight, kSecondLight},
                                  {kFilm, "@ lamp[0] = -3; lamp[1] = 8; lamp[2] = 1; " + kFilm +
                                              "lamp[1] = 7;"}}),
               "GL_LIGHT1 casts shadows too");
  checkRefused(grade("film.cpp", {{kGround, ""}}, inPoses(1)),
               "no polygon lies in its shadows' plane");
  const std::string samples = R"(
    for (int i = 0; i < 16; ++i) {
      glClear(GL_STENCIL_BUFFER_BIT);
      glColor4f(0, 0, 0, 0.06f);
      glPushMatrix();
      flatten(lamp[0] + i % 4 * 0.6f - 0.9f, lamp[1], lamp[2] + i / 4 * 0.6f - 0.9f);
      drawCasters();
      glPopMatrix();
    }
    glScalef(0, 0, 0);)";
  checkRefused(grade("film.cpp", {{kFlatten, samples}}), "its shadows are soft");
  const std::string shader = R"(
    const char* text = "void main() { gl_FragColor = gl_Color; }";
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    const GLuint program = glCreateProgram();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    @)";
  checkRefused(grade("film.cpp", {{kGlut, "#include <GLUT/glut.h>"}, {kSetUp, shader}}), "shaders");
  checkRefused(grade("film.cpp", {{kGlut, "@\n#include <unistd.h>"}, {kClock, "getpid() % 1000"}}),
               "another picture each time");
}

TEST_CASE("right shadows that rays cannot be compared with are refused, and not failed") {
  const auto check = [](const std::string& program, const Edits& edits, const char* words) {
    checkRefused(grade(program, edits, inPoses(1)), words);
  };
  const std::string stipple = R"(
    GLubyte mask[128];
    for (int i = 0; i < 128; ++i) mask[i] = i / 4 % 2 ? 0xAA : 0x55;
    glPolygonStipple(mask);
    glEnable(GL_POLYGON_STIPPLE);
    @)";
  check("film.cpp", {{kBlack, stipple}}, "its shadows are stippled");
  const std::string inverted = R"(@
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_OPERAND0_ALPHA, GL_ONE_MINUS_SRC_ALPHA);)";
  check("sheet.cpp", {{kSetUp, inverted}}, "a texture combiner");
  const std::string movedByProjection = R"(
    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    glTranslatef(3, 0, 0);
    drawCasters();
    glPopMatrix();
    glMatrixMode(GL_MODELVIEW);
    @)";
  check("film.cpp", {{kSwap, movedByProjection}}, "several projection matrices");
  const std::string twoLamps = R"(
    if (shadows) {
      glAccum(GL_LOAD, 0.5f);
      lamp[0] += 3;
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
      drawGround();
      drawFilm();
      glColor3f(0.9f, 0.3f, 0.2f);
      drawCasters();
      glAccum(GL_ACCUM, 0.5f);
      glAccum(GL_RETURN, 1);
    }
    @)";
  check("film.cpp", {{"GLUT_DOUBLE", "@ | GLUT_ACCUM"}, {kSwap, twoLamps}},
        "the accumulation buffer");
  check("teapot.cpp", {{"glEnable(GL_DEPTH_TEST);", ""}}, "without the depth test");
  check("film.cpp", {{kSetUp, "@ glutCreateWindow(\"\");"}}, "more than one window");
  check("film.cpp", {{kSetUp, "@ glutCreateSubWindow(1, 0, 0, 9, 9);"}}, "subwindows");
  check("film.cpp",
        {{kGlut, "#include <GL/freeglut.h>"}, {"glutMainLoop()", "for (;;) glutMainLoopEvent()"}},
        "its own loop");
}

TEST_SUITE_END();
