// Runs each program's Windows build under Wine, and compares its pictures with the Linux build's.
// Usage: compare_windows WINDOWS_BUILD_FOLDER
#include <iostream>

#include "tests/drivers/comparison.h"

namespace {

// The two C libraries round sines differently, which may move a few edge pixels.
constexpr Bound kBound{2, 0, 0.001};

bool drawsAlike(const Program& program, const std::filesystem::path& build) {
  Launch underWine;
  underWine.launcher = {"wine"};
  const Album windows = photograph(program, build / "harness" / (program.name + ".exe"), underWine);
  windows.pictures.front().save(build / (program.name + ".png"));
  return agree(windows, photograph(program, program.name), kBound, program.name + ".windows");
}

bool runsWithoutHarness(const Program& program, const std::filesystem::path& build) {
  constexpr int kStillRunning = 124;
  const Outcome outcome = run({"timeout", "3", "wine", build / "bin" / (program.name + ".exe")});
  if (outcome.status == kStillRunning) return true;
  std::cout << program.name << " FAILS without the harness: " << outcome.errors << std::endl;
  return false;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("name the Windows build folder");
  const std::filesystem::path build = std::filesystem::absolute(argv[1]);
  // Wine's server is kept up, or it would stop and start again between programs.
  run({"sh", "-c", R"(mkdir -p "$WINEPREFIX"; { wineserver -p30; wineboot; } >/dev/null)"});
  bool allRight = true;
  for (const Program& program : allPrograms()) {
    allRight &= drawsAlike(program, build);
    allRight &= runsWithoutHarness(program, build);
  }
  return allRight ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "compare_windows: " << error.what() << "\n";
  return 1;
}
