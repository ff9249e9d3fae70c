// Each assignment is passed by a right answer, and by nothing that shirks it.
#include <doctest/doctest.h>

#include "tests/course/homework.h"
#include "tests/judge/grading/grade.h"

namespace {

const std::string kFolder = "lessons/your_scene/assignments/";

std::string starterOf(const std::string& assignment) {
  return readFile(SOURCE_DIR "/" + kFolder + assignment + "/main.cpp");
}

// The starter, with one of tests/homework/answers in its gap.
std::string answered(const std::string& assignment, const std::string& answer,
                     const Edits& edits = {}) {
  std::string code = starterOf(assignment);
  const size_t start = code.find("// YOUR WORK STARTS HERE.");
  const size_t end = code.find("// YOUR WORK ENDS HERE.");
  return code.replace(start, end - start, edited("answers/" + answer, edits));
}

// By the options of the assignment's own command. What fails in a few poses fails in all eight.
Grade mark(const std::string& assignment, const std::string& code, int poses = Options{}.poses) {
  const std::string page = readFile(SOURCE_DIR "/" + kFolder + "README.md");
  const std::string starter = "--starter " + kFolder + assignment + "\"";
  Options options;
  options.poses = poses;
  options.starter = SOURCE_DIR "/" + kFolder + assignment;
  options.planesOnly = page.find("OPTIONS=\"--planes " + starter) != std::string::npos;
  REQUIRE((options.planesOnly || page.find("OPTIONS=\"" + starter) != std::string::npos));
  return gradeSources({writeFile("assignment.cpp", code)}, options);
}

void checkGrade(const Grade& grade, Status status, const std::string& words) {
  std::string said = grade.message;
  for (const Cause cause : grade.causes) said += "; " + explain(cause).name;
  INFO(said, grade.details);
  CHECK(grade.status == status);
  CHECK(said.find(words) != std::string::npos);
}

}  // namespace

TEST_SUITE_BEGIN("assignments");

TEST_CASE("neither a bare starter passes, nor another scene with right shadows") {
  for (const std::string assignment : {"1_flatten", "2_wall", "3_lantern", "4_shade"}) {
    INFO(assignment);
    checkGrade(mark(assignment, starterOf(assignment), 1), CannotBeJudged, "changes nothing");
    checkGrade(mark(assignment, edited("film.cpp", {}), 1), CannotBeJudged, "not the starter's");
  }
}

TEST_CASE("the scene and the lamp's path must stay the starter's") {
  const std::string right = answered("1_flatten", "planar.inc");
  checkGrade(mark("1_flatten", withEdits(right, {{"  drawHoop();", ""}}), 1), CannotBeJudged,
             "pose 1 is not the starter's");
  checkGrade(mark("1_flatten", withEdits(right, {{"0.8f * seconds", "0.24f"}}), 2), CannotBeJudged,
             "pose 2 is not the starter's");
}

TEST_CASE("a starter that does not work is not held against the student") {
  Options options;
  options.starter = writeFile("starter.cpp", "#error");
  checkGrade(gradeSources({kHomework + "film.cpp"}, options), BadUsage,
             "the starter cannot be used");
}

TEST_CASE("1: the lawn needs the stencil") {
  const Grade right = mark("1_flatten", answered("1_flatten", "planar.inc"));
  checkGrade(right, Right, "PASS");
  CHECK(right.method == "stencil");
  const Edits twice = {{"GL_ZERO", "GL_KEEP"}};
  checkGrade(mark("1_flatten", answered("1_flatten", "planar.inc", twice), 1), WrongShadows,
             "double darkening");
  const Edits unclipped = {
      {"drawMarked(1, drawGround);", "glClearStencil(1); glClear(GL_STENCIL_BUFFER_BIT); @"}};
  checkGrade(mark("1_flatten", answered("1_flatten", "planar.inc", unclipped), 1), WrongShadows,
             "overhang");
}

TEST_CASE("2: the wall must receive, and cast") {
  const std::string onLawn = "shade(1, {0, 1, 0, 0}, lamp, drawCasters);";
  Edits edits = {{"drawMarked(0, drawCasters);", "drawMarked(2, drawWall); @"}};
  checkGrade(mark("2_wall", answered("2_wall", "planar.inc", edits), 1), WrongShadows,
             "a plane gets no shadow");
  edits.emplace_back(onLawn, "@ shade(2, {0, 0, 1, 5}, lamp, drawCasters);");
  checkGrade(mark("2_wall", answered("2_wall", "planar.inc", edits), 5), WrongShadows,
             "a caster casts nothing");
  edits.emplace_back(onLawn, "@ shade(1, {0, 1, 0, 0}, lamp, drawWall);");
  checkGrade(mark("2_wall", answered("2_wall", "planar.inc", edits)), Right, "PASS");
}

TEST_CASE("3: neither one map nor planar shadows will do for the lantern") {
  checkGrade(mark("3_lantern", answered("3_lantern", "volumes.inc")), Right, "PASS");
  const Grade oneMap = mark("3_lantern", answered("3_lantern", "one_map.inc"), 1);
  checkGrade(oneMap, WrongShadows, "outside the light's view");
  CHECK(oneMap.method == "depth texture");
  checkGrade(mark("3_lantern", answered("3_lantern", "planar.inc"), 1), WrongShadows, "FAIL");
}

TEST_CASE("4: z-pass will not do in the shade, wherever its count starts") {
  checkGrade(mark("4_shade", answered("4_shade", "volumes.inc")), Right, "PASS");
  Edits zPass = {{"GL_INCR_WRAP, GL_KEEP", "GL_KEEP, GL_DECR_WRAP"},
                 {"GL_DECR_WRAP, GL_KEEP", "GL_KEEP, GL_INCR_WRAP"}};
  checkGrade(mark("4_shade", answered("4_shade", "volumes.inc", zPass), 1), WrongShadows,
             "inversion");
  const Edits stopsAtZero = {{"GL_INCR_WRAP, GL_KEEP", "GL_KEEP, GL_INCR"},
                             {"GL_DECR_WRAP, GL_KEEP", "GL_KEEP, GL_DECR"},
                             {"glEnable(GL_CULL_FACE);", "@ glFrontFace(GL_CW);"}};
  checkGrade(mark("4_shade", answered("4_shade", "volumes.inc", stopsAtZero), 1), WrongShadows,
             "inversion");
  zPass.emplace_back("GL_EQUAL, 0", "GL_EQUAL, 255");
  checkGrade(mark("4_shade", answered("4_shade", "volumes.inc", zPass), 4), WrongShadows, "FAIL");
}

TEST_SUITE_END();
