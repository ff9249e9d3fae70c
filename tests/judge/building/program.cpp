#include "tests/judge/building/program.h"

#include <glib.h>

#include "tests/judge/building/allowances.h"
#include "tests/judge/grading/options.h"
#include "tests/support/process.h"

namespace fs = std::filesystem;

namespace {

Outcome compile(const Submission& submission, const Paths& copies, const fs::path& program,
                const Strings& options) {
  const std::string standIns = SOURCE_DIR "/tests/judge/building/include";
  Strings command = {"prlimit", "--as=4000000000", CXX_COMPILER, "-o", program};
  command.insert(command.end(), options.begin(), options.end());
  // Other compilers take much that GCC calls an error.
  command.insert(command.end(), {"-fpermissive", "-fcommon", "-fno-strict-aliasing", "-fwrapv",
                                 "-Wno-narrowing", "-Wno-write-strings", "-fmax-errors=20"});
  command.insert(command.end(), {"-include", standIns + "/msvc.h", "-idirafter", standIns, "-I",
                                 SOURCE_DIR, "-I", STB_DIR});
  for (const fs::path& copy : copies) {
    command.insert(command.end(), {"-x", copy.extension() == ".c" ? "c" : "c++", copy});
  }
  command.insert(command.end(), {"-x", "none", "@" BUILD_DIR "/harness/homework.txt",
                                 "@" BUILD_DIR "/harness/link.txt"});
  try {
    return Process(command, {"LC_ALL=C"}, 120, submission.folder).finish();
  } catch (const Hang&) {
    throw Refusal(DoesNotCompile, "the program takes over two minutes to compile");
  }
}

}  // namespace

Program::Scratch::Scratch() {
  g_autoptr(GError) error = nullptr;
  g_autofree char* name = g_dir_make_tmp("judge-XXXXXX", &error);
  if (error) throw std::runtime_error(error->message);
  path = name;
}

Program::Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

Program::Program(const Submission& submission) {
  fs::create_directory(file().parent_path());
  fs::create_directory_symlink(BUILD_DIR "/share", scratch_.path / "share");  // for common/texture
  const Paths copies = adaptSources(submission, scratch_.path);
  Strings options = {"-O1"};
  Outcome outcome = compile(submission, copies, file(), options);
  const Strings allowances = outcome.status == 0 ? Strings() : allowancesFor(outcome.errors);
  if (!allowances.empty()) {
    options.insert(options.end(), allowances.begin(), allowances.end());
    outcome = compile(submission, copies, file(), options);
  }
  // A function that lacks its `return` works in a student's debug build, but not once optimised.
  if (outcome.status == 0 && outcome.errors.find("[-Wreturn-type]") != std::string::npos) {
    options.front() = "-O0";
    outcome = compile(submission, copies, file(), options);
  }
  if (outcome.status != 0) {
    throw Refusal(DoesNotCompile, "the program does not compile", outcome.errors);
  }
}
