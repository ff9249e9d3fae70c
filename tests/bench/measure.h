// The benchmark's measurements. All times are in milliseconds.
#pragma once

#include "tests/support/lesson.h"

inline const glm::ivec2 kUsualSize(800, 600);

std::string fixed(double value, int decimals);

// A value in a lesson's readout, and the keys that lead to it from the start.
struct Choice {
  std::string keys, value;
};

// Every value that any one of `keys` reaches when it is pressed again and again.
std::vector<Choice> choicesOf(const std::string& lesson, const Strings& keys);

struct FrameCost {
  double milliseconds, peakMegabytes;
};

// Runs one copy of the lesson for each of `scripts`, and lets them take turns at animated frames,
// so that whatever else the machine does slows them alike. Gives each one's median, and adds
// it to bench.tsv in the build folder.
std::vector<FrameCost> timeFrames(const std::string& lesson, const Strings& scripts,
                                  glm::ivec2 size, double seconds);

// The same for different programs.
struct Entrant {
  std::string program;
  std::string keys = {};
};
std::vector<FrameCost> race(const std::vector<Entrant>& entrants, glm::ivec2 size, double seconds);

// From starting the process to the end of its first frame; the median of five.
FrameCost timeStart(const std::string& lesson, const Launch& launch = {});

// Writes a rippled sheet of about that many triangles as an OBJ file, and returns its path.
std::string writeModel(int triangles);

// The plain program's use of the processor, in percent of one core.
struct Load {
  double animating, paused, minimised;
};
Load measureLoad(const std::string& lesson);
