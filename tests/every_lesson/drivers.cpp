// On a poorer driver a lesson draws the same picture another way, or names what it lacks and exits.
#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>

#include "tests/every_lesson/profile.h"

namespace {

// Every GLEW_ARB_name and the like in the lesson's code, as GL_ARB_name.
std::set<std::string> extensionsMentioned() {
  std::set<std::string> names;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SOURCE_DIR "/lessons/" + thisLesson())) {
    if (entry.path().extension() != ".cpp") continue;
    std::string code;
    std::getline(std::ifstream(entry.path()), code, '\0');
    for (size_t at = 0; (at = code.find("GLEW_", at)) != std::string::npos;) {
      const size_t start = at += 5;
      while (std::isalnum(code[at]) || code[at] == '_') ++at;
      if (std::islower(code[at - 1]) || code.compare(start, 4, "ARB_") == 0) {
        names.insert("GL_" + code.substr(start, at - start));
      }
    }
  }
  return names;
}

Image photograph(Launch launch) {
  launch.arguments = {"-geometry", "400x300"};
  Lesson lesson(thisLesson(), launch);
  lesson.setClock(1500);
  return lesson.frame();
}

// Another method may round differently and move an edge by a pixel, but no more.
void checkSamePictureOrMessage(const Launch& launch, const Image& usual, const std::string& lack) {
  try {
    CHECK(countDifferent(photograph(launch), usual, 12) < 400 * 300 / 200);
  } catch (const Ended& ended) {
    CHECK(ended.outcome.status == 1);
    CHECK_MESSAGE(ended.outcome.errors.find(lack) != std::string::npos, ended.outcome.errors);
  }
}

}  // namespace

TEST_CASE("with extensions hidden, the picture is the same or a message names one") {
  const Image usual = photograph({});
  const std::set<std::string> names = extensionsMentioned();
  for (const std::string& name : names) {
    INFO("without ", name);
    checkSamePictureOrMessage({{}, {}, {name}}, usual, "needs " + name);
    // Mesa takes it away for real, though sometimes with others.
    checkSamePictureOrMessage({{}, {"MESA_EXTENSION_OVERRIDE=-" + name}}, usual, "needs GL_");
  }
  INFO("on OpenGL 1.1");
  const Strings oldDriver = {"MESA_GL_VERSION_OVERRIDE=1.1", "MESA_EXTENSION_MAX_YEAR=1997"};
  checkSamePictureOrMessage({{}, oldDriver, {names.begin(), names.end()}}, usual, "needs GL_");
}

TEST_CASE("a lesson that needs a stencil refuses to run without one") {
  const Launch noStencil{{}, {"HARNESS_NO_STENCIL=1"}};
  if (profile().usesStencil) {
    CHECK_THROWS_WITH_AS(photograph(noStencil), doctest::Contains("stencil buffer"), Ended);
  } else {
    CHECK(countDifferent(photograph(noStencil), photograph({})) == 0);
  }
}

// Such a context seems to lack everything else too, which must not get the blame.
TEST_CASE("a context with no GL behind it gets one line that names indirect GLX") {
  const Outcome outcome =
      run({BUILD_DIR "/harness/" + thisLesson()}, {"HARNESS_NO_GL=1", "HARNESS_NO_STENCIL=1"});
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.find("indirect GLX") != std::string::npos);
  CHECK(std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 1);
}
