#include "tests/lessons/your_scene/habits.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace {

constexpr int kMoment = 1500;
constexpr int kPlainToSee = 12;

Launch with(const std::string& habit) { return {{"-geometry", "480x360"}, {"HABIT=" + habit}}; }

Image photograph(const std::string& program, const Launch& launch) {
  Lesson running(prebuilt(program, "habits"), launch);
  running.setClock(kMoment);
  running.frame();  // What a first frame spoils shows in the second.
  return running.frame();
}

void checkRefused(const std::string& program, const Launch& launch, const std::string& lack) {
  try {
    photograph(program, launch);
    FAIL_CHECK("nothing was said of the ", lack);
  } catch (const Ended& ended) {
    const std::string& errors = ended.outcome.errors;
    CHECK(ended.outcome.status == 1);
    CHECK_MESSAGE(errors.find(lack) != std::string::npos, errors);
    CHECK(std::count(errors.begin(), errors.end(), '\n') == 1);
  }
}

}  // namespace

void checkHabits(const std::string& program, const Rules& rules) {
  for (const std::string habit : {"none", "flat", "billboard", "cut", "callers_plane"}) {
    INFO(habit);
    Lesson running(prebuilt(program, "habits"), with(habit));
    running.setClock(kMoment);
    const Verdict verdict = checkRays(running, rules);
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, program + habit));
  }

  const Image usual = photograph(program, with("none"));
  for (const std::string habit : {"reload", "state", "vertex_buffer"}) {
    INFO(habit);
    CHECK(countDifferent(usual, photograph(program, with(habit))) == 0);
  }

  // The scene aborts if its read framebuffer is not given back.
  Lesson running(prebuilt(program, "habits"), with("read_framebuffer"));
  running.timeFrame();
  running.press('s');
  CHECK_NOTHROW(running.timeFrame());
}

void checkSteady(const std::string& program, const std::string& floor) {
  constexpr int kFrames = 20;
  Lesson running(prebuilt(program, "habits"), with(floor));
  running.setClock(kMoment);
  const Image first = running.frame();
  int flashes = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    flashes += countDifferent(first, running.frame(), kPlainToSee) > 0;
  }
  CHECK_MESSAGE(flashes == 0, floor);
}

void checkMessages(const std::string& program, bool needsStencil) {
  checkRefused(program, with("no_depth_test"), "depth test");
  if (needsStencil) checkRefused(program, {{}, {"HARNESS_NO_STENCIL=1"}}, "GLUT_STENCIL");
}

// A driver's buffers come and go a megabyte at a time, but a leak grows in every stretch of frames.
void checkMemoryIsSteady(const std::string& program) {
  constexpr int kMostStretches = 16;
  constexpr int kFrames = 50;
  constexpr long kLevelKilobytes = 128;
  Lesson running(program, {{"-geometry", "64x48"}});
  running.timeFrame();
  long growth = kLevelKilobytes;
  for (int stretch = 0; stretch < kMostStretches && growth >= kLevelKilobytes; ++stretch) {
    const long before = running.kilobytes("VmRSS");
    for (int frame = 0; frame < kFrames; ++frame) running.timeFrame();
    growth = running.kilobytes("VmRSS") - before;
  }
  CHECK(growth < kLevelKilobytes);
}
