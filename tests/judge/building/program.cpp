#include "tests/judge/building/program.h"

#include "tests/judge/building/allowances.h"
#include "tests/judge/grading/options.h"
#include "tests/support/process.h"

namespace fs = std::filesystem;

namespace {

Outcome compile(const Submission& submission, const Paths& copies, const fs::path& program,
                const Strings& options) {
  const std::string standIns = SOURCE_DIR "/tests/judge/building/include";
  // Unoptimised, as its author ran it: a missing `return` or a short array may work only so.
  Strings command = {"prlimit", "--as=4000000000", CXX_COMPILER, "-O0", "-o", program};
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

fs::path buildProgram(const Submission& submission, const fs::path& into) {
  fs::path program = into / "bin/program";
  fs::create_directories(program.parent_path());
  fs::create_directory_symlink(BUILD_DIR "/share", into / "share");  // for common/texture
  const Paths copies = adaptSources(submission, into);
  Outcome outcome = compile(submission, copies, program, {});
  if (outcome.status == 0) return program;
  const Strings allowances = allowancesFor(outcome.errors, into / "renamings.h");
  if (!allowances.empty()) outcome = compile(submission, copies, program, allowances);
  if (outcome.status != 0) {
    throw Refusal(DoesNotCompile, "the program does not compile", outcome.errors);
  }
  return program;
}
