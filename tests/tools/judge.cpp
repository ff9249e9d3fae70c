// Judges the shadows of a student's GLUT program against rays, or those of a whole class.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <thread>

#include "tests/judge/grading/apart.h"
#include "tests/judge/grading/classroom.h"
#include "tests/judge/reporting/report.h"

namespace {

namespace fs = std::filesystem;

struct Command {
  Options options;
  Strings paths;
  std::string picture = BUILD_DIR "/judge.png";
  std::string page;
  std::string submissions;
  std::string report = BUILD_DIR "/class";
  int jobs = int(std::max(1U, std::thread::hardware_concurrency()));
};

Switch keyNamed(const std::string& name) {
  if (name.size() == 1) return {Switch::Key, static_cast<unsigned char>(name[0]), name};
  if (name == "space") return {Switch::Key, ' ', name};
  for (int number = 1; number <= 12; ++number) {
    if (name == "F" + std::to_string(number)) return {Switch::SpecialKey, number, name};
  }
  throw CLI::ValidationError("--key", "'" + name + "' is not one character, space, or F1 to F12");
}

void addJudgingOptions(CLI::App& app, Options& options) {
  app.add_flag("--planes", options.planesOnly, "Ask for shadows on large flat receivers only");
  app.add_flag("--solid-cut-outs", options.solidCutOuts, "Let a cut-out's shadow lack its holes");
  const auto setMaxError = [&](double percent) { options.maxError = percent / 100; };
  app.add_option_function<double>("--max-error", setMaxError, "The largest error that passes (1)")
      ->option_text("PERCENT")
      ->check(CLI::Range(0.0, 100.0) & !CLI::IsMember({"nan"}, CLI::ignore_case));
  const auto setSeconds = [&](double seconds) { options.seconds = int(seconds); };
  app.add_option_function<double>("--seconds", setSeconds, "How long one frame may take (10)")
      ->option_text("N")
      ->check(CLI::Range(1.0, 3600.0));
  app.add_option("--light", options.light, "GL_LIGHTN casts (the first that is on)")
      ->option_text("N")
      ->check(CLI::Range(0, 7));
  app.add_option("--first", options.firstKeys, "Keys to type at the start")->option_text("KEYS");
  app.add_option("--starter", options.starter, "With shadows off, require this program's frames")
      ->option_text("FOLDER")
      ->check(CLI::ExistingPath);

  const auto setSwitches = [&](const Strings& names, bool inMenu) {
    if (names.size() > 2) throw CLI::ValidationError("there can be two switches at most");
    options.switches.clear();
    for (const std::string& name : names) {
      options.switches.push_back(inMenu ? Switch{Switch::MenuEntry, 0, name} : keyNamed(name));
    }
  };
  CLI::Option* key = app.add_option_function<Strings>(
      "--key", [=](const Strings& names) { setSwitches(names, false); },
      "The key that switches the shadows (s); twice, if off and on have one each");
  key->option_text("KEY")->allow_extra_args(false);
  app.add_option_function<Strings>(
         "--menu", [=](const Strings& names) { setSwitches(names, true); },
         "The menu entry that does so instead; twice likewise")
      ->option_text("WORDS")
      ->allow_extra_args(false)
      ->excludes(key);
}

void addPlaces(CLI::App& app, Command& command) {
  const auto exists = [](const std::string& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable) ? "" : "'" + path + "' is neither a file nor an option";
  };
  CLI::Option* paths =
      app.add_option("FILE", command.paths, "One program's sources, or its folder");
  paths->option_text("...")->check(exists);
  CLI::Option* all = app.add_option("--class", command.submissions,
                                    "Judge each source file and each folder in this one");
  all->option_text("FOLDER")->check(CLI::ExistingDirectory)->excludes(paths);
  app.add_option("--picture", command.picture, "The worst pose's errors (build/judge.png)")
      ->option_text("FILE.png")
      ->excludes(all);
  app.add_option("--page", command.page, "The student's page (beside the picture)")
      ->option_text("FILE.html")
      ->excludes(all);
  app.add_option("--out", command.report, "A class's pages, index and CSV (build/class)")
      ->option_text("FOLDER")
      ->needs(all);
  app.add_option("--jobs", command.jobs, "How many to judge at once (one for each core)")
      ->option_text("N")
      ->check(CLI::Range(1, 1024));
  app.add_option_function<std::string>("--course", setCourseAddress,
                                       "Where the pages' links find the course (this copy)")
      ->option_text("URL");
}

fs::path pageOf(const Command& command) {
  if (!command.page.empty()) return command.page;
  fs::path picture = command.picture;
  return picture.extension() == ".png" ? picture.replace_extension(".html")
                                       : BUILD_DIR "/judge.html";
}

Status judgeOne(const Command& command) {
  const Grade grade = gradeSources({command.paths.begin(), command.paths.end()}, command.options);
  for (const std::string& pose : grade.poses) std::cout << pose << "\n";
  if (!grade.difference.values.empty()) {
    grade.difference.save(command.picture);
    std::cout << "false shadow is red, missed shadow blue and a wrong shade yellow in "
              << command.picture << "\n";
  }
  const fs::path page = pageOf(command);
  writePage(page, fs::canonical(command.paths.front()).filename(), grade);
  std::cout << "the page is " << page.string() << "\n";
  if (!grade.method.empty()) std::cout << "method: " << grade.method << "\n";
  for (const Cause cause : grade.causes) {
    std::cout << "cause: " << explain(cause).name << ". " << explain(cause).advice << "\n";
  }
  for (const std::string& note : grade.notes) std::cout << "note: " << note << "\n";
  std::cout << std::flush;
  std::cerr << printable(shortened(grade.details));
  (grade.isVerdict() ? std::cout : std::cerr) << printable(grade.message) << "\n" << std::flush;
  return grade.status;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Judges a GLUT program's shadows against rays. tests/judge/README.md is the manual.",
               "judge");
  Command command;
  addPlaces(app, command);
  addJudgingOptions(app, command.options);
  try {
    app.parse(argc, argv);
    if (command.paths.empty() && command.submissions.empty()) throw CLI::RequiredError("FILE");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Right : BadUsage;
  }
  if (command.submissions.empty()) {
    const int status = runApart(1, 1, [&](int) { return judgeOne(command); }).front();
    if (status > Hangs) throw std::runtime_error(kJudgeFailed);
    return status;
  }
  gradeClass(command.submissions, command.report, command.options, command.jobs);
  std::cout << "the index is " << (fs::path(command.report) / "index.html").string() << "\n";
  return Right;
} catch (const Interrupted& interrupted) {
  return 128 + interrupted.signal;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return BadUsage;
}
