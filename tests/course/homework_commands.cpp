// The judge's command: its statuses, its page, and a class.
#include <doctest/doctest.h>

#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "tests/course/homework.h"
#include "tests/support/process.h"

namespace {

const std::string kJudge = BUILD_DIR "/tests/judge";

// With no display, which the judge must start for itself.
Outcome grade(Strings arguments) {
  arguments.insert(arguments.begin(),
                   {"env", "-u", "DISPLAY", kJudge, "--picture", scratchPath("j.png")});
  return run(arguments);
}

Outcome gradeBallWith(const std::string& before, const std::string& after, Strings options = {}) {
  options.push_back(writeFile("my homework.cpp", edited("ball.cpp", {{before, after}})));
  return grade(options);
}

bool has(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

void checkEnding(const Outcome& outcome, int status, const std::string& words) {
  INFO(outcome.output, outcome.errors);
  CHECK(outcome.status == status);
  CHECK(has(outcome.output + outcome.errors, words));
}

std::string emptyFolder(const std::string& name) {
  std::filesystem::remove_all(scratchPath(name));
  std::filesystem::create_directories(scratchPath(name));
  return scratchPath(name);
}

std::string asUtf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

}  // namespace

TEST_SUITE_BEGIN("homework");

TEST_CASE("programs in other styles pass") {
  checkEnding(gradeBallWith("key == 's'", "key == 't'", {"--max-error", "0", "--key", "t"}), 0,
              "PASS");
  checkEnding(grade({"--max-error", "0.2", kHomework + "leaves.c"}), 0, "PASS");
  checkEnding(grade({"--planes", kHomework + "teapot.cpp"}), 0, "PASS");
}

TEST_CASE("a folder from Windows is taken as it is") {
  const std::string folder = emptyFolder("project");
  emptyFolder("project/src");
  emptyFolder("project/Include");
  writeFile("project/Include/Lamp.H", "\xEF\xBB\xBFstatic GLfloat lamp[] = {3, 7, 2, 1};\r\n");
  writeFile("project/Include/unfinished.cpp", "static int noReturn() { glFlush(); } // caf\xE9");
  writeFile("project/src/._main.cpp", "litter");
  const std::string includes = R"(
    #include "stdafx.h"
    #include <Windows.h>
    #include <gl\GLUT.H>
    #include "..\include\lamp.h"
    #include "unfinished.cpp")";
  const Edits edits = {{"#include <GL/glut.h>", includes},
                       {"static GLfloat lamp[] = {3, 7, 2, 1};", ""},
                       {"glutGet(GLUT_ELAPSED_TIME)", "GetTickCount()"},
                       {"glutSwapBuffers();", "noReturn(); @"},
                       {"int main", "void main"},
                       {"glutMainLoop();", "@ return;"}};
  writeFile("project/src/Main.CPP", asUtf16(edited("film.cpp", edits)));
  checkEnding(grade({folder}), 0, "PASS");
}

TEST_CASE("wrong shadows fail, with a picture and a page") {
  checkEnding(gradeBallWith("0.002f, 0)", "0.002f, 0.2f)"), 1, "FAIL");
  const std::string colours =
      run({"convert", scratchPath("j.png"), "-unique-colors", "txt:"}).output;
  CHECK(has(colours, "#FF0000"));
  CHECK(has(colours, "#0040FF"));
  const std::string page = readFile(scratchPath("j.html"));
  for (const char* caption : {"Your frame", "What rays expect", "Red: false", "gallery.md"}) {
    CHECK(has(page, caption));
  }
}

TEST_CASE("each way of not being judgeable has its own status and message") {
  checkEnding(grade({"nowhere.cpp"}), 2, "'nowhere.cpp' is neither a file nor an option");
  checkEnding(grade({"--max-error", "1,5", kHomework + "ball.cpp"}), 2, "--max-error");
  checkEnding(grade({"--key", "shadow", kHomework + "ball.cpp"}), 2, "not one character");
  checkEnding(gradeBallWith("glutSwapBuffers();", "glutSwapBuffers()"), 3, "my homework.cpp:30");
  checkEnding(gradeBallWith("key == 's'", "key == 't'"), 4, "the 's' key changes nothing");
  checkEnding(gradeBallWith("glEnable(GL_LIGHT0)", "glEnable(GL_LIGHT1)"), 4, "GL_LIGHT0 is off");
  checkEnding(gradeBallWith("glEnable(GL_LIGHTING);", ""), 4, "no polygon under GL_LIGHTING");
  checkEnding(gradeBallWith("kRadius = 1", "kRadius = 0.05f"), 4, "almost no shadow");
  checkEnding(gradeBallWith("glutMainLoop();", ""), 5, "ended with status 0");
}

TEST_CASE("a class is graded whatever its programs do, and their words stay text") {
  const std::string folder = emptyFolder("class");
  const std::string swap = "glutSwapBuffers();";
  writeFile("class/=1+1,\"<b>.cpp", "#error <script>\n");
  writeFile("class/crash.cpp", edited("film.cpp", {{swap, "__builtin_trap();"}}));
  writeFile("class/hang.cpp", edited("film.cpp", {{swap, "for (;;) __builtin_puts(\"x\");"}}));
  // This one stands in for any program on which the judge itself would crash.
  writeFile("class/fatal.cpp", "#include <signal.h>\n#include <unistd.h>\n" +
                                   edited("film.cpp", {{swap, "kill(getppid(), SIGKILL);"}}));
  writeFile("class/late.zip", "");
  const std::string readsDepth =
      "float z[2]; glReadPixels(0, 0, 2, 1, GL_DEPTH_COMPONENT, GL_FLOAT, z); @";
  writeFile("class/red.cpp",
            edited("film.cpp", {{"0, 0, 0, 0.5f", "1, 0, 0, 1"}, {swap, readsDepth}}));
  writeFile("class/notes.txt", "");
  emptyFolder("class/wrong");
  writeFile("class/wrong/a.cpp", edited("film.cpp", {{"half = 8", "half = 1.8f"}}));
  const std::string report = folder + "/report";
  checkEnding(run({kJudge, "--class", folder, "--out", report, "--seconds", "4"}), 0, "index.html");

  const char* read = R"(
import csv, sys
for row in csv.DictReader(open(sys.argv[1], newline="")):
    errors = [kind for kind in ("placement", "shade") if float(row[kind + "_error_percent"] or 0) > 1]
    print(row["name"], row["status"], row["cause"], *errors, row["method"], sep="|"))";
  CHECK(run({"python3", "-c", read, report + "/grades.csv"}).output ==
        "'=1+1,\"<b>.cpp|3||\ncrash.cpp|5||\nfatal.cpp|2||\nhang.cpp|6||\nlate.zip|3||\n"
        "red.cpp|1|not a shadow's colour|shade|pixels read back; stencil\n"
        "wrong|1|overhang|placement|stencil\n");
  const std::string index = readFile(report + "/index.html");
  std::string pages;
  for (const auto& entry : std::filesystem::directory_iterator(report)) {
    const std::string name = entry.path().filename();
    if (name != "index.html") CHECK(has(index, "href=\"" + name + "\""));
    if (name != "grades.csv") pages += readFile(entry.path());
  }
  CHECK(has(pages, "#error &lt;script&gt;"));
  CHECK(has(pages, "&quot;&lt;b&gt;.cpp"));
  CHECK_FALSE(has(pages, "<script>"));
  CHECK(has(pages, "README.md#the-shadow-hangs-in-the-air"));
}

TEST_CASE("Ctrl-C leaves no temporary folder") {
  const std::string folder = emptyFolder("stuck");
  const std::string temporary = emptyFolder("temporary");
  const std::string program =
      writeFile("stuck/a.cpp",
                edited("film.cpp", {{"glutMainLoop();", R"(fopen("running", "w"); for (;;) {})"}}));
  for (const std::string& what : {program, "--class=" + folder}) {
    std::filesystem::remove(folder + "/running");
    Process judge({"env", "--default-signal=INT", kJudge, what}, {"TMPDIR=" + temporary});
    for (int tenths = 0; !std::filesystem::exists(folder + "/running"); ++tenths) {
      REQUIRE(tenths < 1200);
      usleep(100000);
    }
    CHECK_FALSE(std::filesystem::is_empty(temporary));
    kill(judge.id(), SIGINT);
    CHECK(judge.finish().status == 128 + SIGINT);
    CHECK(std::filesystem::is_empty(temporary));
  }
}

TEST_SUITE_END();
