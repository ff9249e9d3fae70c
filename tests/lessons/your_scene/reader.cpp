#include "tests/lessons/your_scene/reader.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>

#include "tests/course/files.h"

namespace {

namespace fs = std::filesystem;

const fs::path kFolder = SOURCE_DIR "/lessons/your_scene";

std::string compileLine(const std::string& program) {
  std::istringstream chapter(readFile(kFolder / "README.md"));
  for (std::string line; std::getline(chapter, line);) {
    if (line.rfind("g++ ", 0) == 0 && line.find(" " + program + ".cpp ") != std::string::npos) {
      return line;
    }
  }
  throw std::runtime_error("the chapter has no g++ line for " + program);
}

// with_shadow_map's technique lies in 07_shadow_map.
fs::path lessonOf(const std::string& program) {
  for (const std::string& lesson : allLessons()) {
    if ("with" + lesson.substr(2) == program) return kFolder.parent_path() / lesson;
  }
  throw std::runtime_error(program + " is named after no lesson");
}

// A name that ends in *.cpp stands for all the technique's files that start alike.
void copySource(const std::string& program, const std::string& name, const fs::path& folder) {
  const fs::path home = fs::exists(kFolder / name) ? kFolder : lessonOf(program);
  const std::string stem = fs::path(name).stem();
  const std::string start = stem.back() == '*' ? stem.substr(0, stem.size() - 1) : stem + ".";
  for (const fs::path& file : fs::directory_iterator(home)) {
    if (file.filename().string().rfind(start, 0) == 0) fs::copy(file, folder);
  }
}

void putInScene(const std::string& scene, const fs::path& folder) {
  const std::string include = "lessons/your_scene/";
  std::string code = readFile(SOURCE_DIR "/tests/lessons/your_scene/scenes/" + scene + ".cpp");
  code.erase(code.find(include), include.size());
  std::ofstream(folder / "scene.cpp") << code;
}

}  // namespace

std::string buildAsReader(const std::string& program, const std::string& scene) {
  const fs::path folder = scratchPath(program + " " + scene);
  fs::remove_all(folder);
  fs::create_directories(folder);
  const std::string line = compileLine(program);
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    if (fs::path(word).extension() == ".cpp") copySource(program, word, folder);
  }
  if (scene != "garden") putInScene(scene, folder);

  const std::string harness = "@" BUILD_DIR "/harness/link.txt";
  const Outcome outcome = run({"sh", "-c", "cd \"$0\" && " + line + " \"$1\"", folder, harness});
  if (outcome.status != 0) throw std::runtime_error(line + "\n" + outcome.errors);
  return folder / program;
}

void checkAgainstRays(const std::string& path, const Rules& rules) {
  constexpr int kPoses = 6;
  Lesson program(path);
  for (int pose = 0; pose < kPoses; ++pose) {
    INFO(path, ", pose ", pose);
    program.resize(640 - 50 * pose, 360 + 20 * pose);
    program.setClock(1500 + 5300 * pose);
    const Verdict verdict = checkRays(program, rules);
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    const std::string name = fs::path(path).filename();
    CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, name));
  }
}

double cutOutError(const std::string& program) {
  constexpr int kPlainToSee = 12;
  Lesson cutOut(prebuilt(program, "lattice"));
  Lesson twin(prebuilt(program, "lattice_twin"));
  const Image expected = twin.frame();
  twin.press('s');
  const int shadowed = countDifferent(expected, twin.frame(), kPlainToSee);
  REQUIRE(shadowed > Verdict::kEnoughShadow);
  return double(countDifferent(expected, cutOut.frame(), kPlainToSee)) / shadowed;
}
