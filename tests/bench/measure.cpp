#include "tests/bench/measure.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <deque>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <thread>

#include "tests/support/desktop.h"

namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

double peakMegabytes(const Lesson& program) { return double(program.kilobytes("VmHWM")) / 1024; }

double percentOfCore(const Process& program, std::chrono::milliseconds window) {
  clockid_t clock = 0;
  clock_getcpuclockid(program.id(), &clock);
  const auto used = [&] {
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
  };
  std::this_thread::sleep_for(std::chrono::milliseconds(500));  // to settle
  const double before = used();
  const Clock::time_point start = Clock::now();
  std::this_thread::sleep_for(window);
  return 100 * (used() - before) / secondsSince(start);
}

std::ofstream& details() {
  static std::ofstream file(BUILD_DIR "/bench.tsv");
  if (file.tellp() == 0) file << "lesson\tkeys\tsize\tms\tpeak MB\n";
  return file;
}

}  // namespace

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::vector<Choice> choicesOf(const std::string& lesson, const Strings& keys) {
  std::vector<Choice> choices;
  for (const std::string& key : keys) {
    Lesson program(lesson, {{"-geometry", "64x48"}});
    if (choices.empty()) choices.push_back({"", program.value(key)});
    for (std::string script = key;; script += key) {
      program.input(key);
      const std::string value = program.value(key);
      const auto same = [&](const Choice& choice) { return choice.value == value; };
      if (std::any_of(choices.begin(), choices.end(), same)) break;
      choices.push_back({script, value});
    }
  }
  return choices;
}

std::vector<FrameCost> timeFrames(const std::string& lesson, const Strings& scripts,
                                  glm::ivec2 size, double seconds) {
  std::vector<Entrant> entrants;
  for (const std::string& script : scripts) entrants.push_back({lesson, script});
  return race(entrants, size, seconds);
}

std::vector<FrameCost> race(const std::vector<Entrant>& entrants, glm::ivec2 size, double seconds) {
  constexpr int kFewestTurns = 3;
  constexpr double kTurnSeconds = 0.05;
  constexpr int kClockStep = 1370;  // so that a few turns sample the whole animation
  constexpr int kFrameStep = 16;
  std::deque<Lesson> programs;
  for (const Entrant& entrant : entrants) {
    Lesson& program = programs.emplace_back(entrant.program);
    program.resize(size.x, size.y);
    program.input(entrant.keys + "h");  // with the readout, as users see it
    program.timeFrame();                // The driver compiles its code in the first frame.
  }
  std::vector<std::vector<double>> times(programs.size());
  const Clock::time_point start = Clock::now();
  for (int turns = 0; turns < kFewestTurns || secondsSince(start) < seconds; ++turns) {
    for (size_t i = 0; i < programs.size(); ++i) {
      // All are timed at the same moments of the animation, however many frames they fit in.
      programs[i].setClock(turns * kClockStep);
      // A turn lasts a few frames, since the first finds the caches full of the other's data.
      const Clock::time_point turn = Clock::now();
      do {
        programs[i].runFor(kFrameStep);
        times[i].push_back(programs[i].timeFrame());
      } while (secondsSince(turn) < kTurnSeconds);
    }
  }
  std::vector<FrameCost> costs;
  for (size_t i = 0; i < programs.size(); ++i) {
    costs.push_back({median(times[i]), peakMegabytes(programs[i])});
    details() << entrants[i].program << "\t" << entrants[i].keys << "\t" << size.x << "x" << size.y
              << "\t" << fixed(costs[i].milliseconds, 2) << "\t" << fixed(costs[i].peakMegabytes, 0)
              << std::endl;
  }
  return costs;
}

FrameCost timeStart(const std::string& lesson, const Launch& launch) {
  std::vector<double> times;
  double peak = 0;
  for (int i = 0; i < 5; ++i) {
    const Clock::time_point start = Clock::now();
    Lesson program(lesson, launch);
    program.readout();
    times.push_back(1000 * secondsSince(start));
    peak = peakMegabytes(program);
  }
  return {median(times), peak};
}

std::string writeModel(int triangles) {
  const int cells = int(std::lround(std::sqrt(triangles / 2.0))), row = cells + 1;
  std::string path = BUILD_DIR "/tests/sheet.obj";
  std::ofstream file(path);
  for (int i = 0; i < row * row; ++i) {
    const int column = i % row, line = i / row;
    const double x = double(column) / cells, z = double(line) / cells;
    file << "v " << x << " " << 0.1 * std::sin(9 * x) * std::cos(7 * z) << " " << z << "\n";
  }
  for (int i = 0; i < cells * cells; ++i) {
    const int first = 1 + i + i / cells;
    file << "f " << first << " " << first + row << " " << first + 1 << "\n";
    file << "f " << first + 1 << " " << first + row << " " << first + row + 1 << "\n";
  }
  return path;
}

Load measureLoad(const std::string& lesson) {
  using std::chrono::milliseconds;
  const Process program({BUILD_DIR "/bin/" + lesson}, rendererEnvironment());
  const std::string window = findWindow(lesson);
  Load load{};
  load.animating = percentOfCore(program, milliseconds(3000));
  pressRealKey(window, "space");
  load.paused = percentOfCore(program, milliseconds(1000));
  pressRealKey(window, "space");
  xdotool({"windowunmap", "--sync", window});  // what a window manager does to minimise it
  load.minimised = percentOfCore(program, milliseconds(1000));
  return load;
}
