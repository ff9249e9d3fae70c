// Runs a program on both sides of its switch, learns which side has the shadows, and examines one
// pose after another.
#pragma once

#include <array>

#include "tests/judge/comparing/exam.h"
#include "tests/judge/driving/run.h"

class Examiner {
 public:
  // Sets `firstFrame` as soon as there is one.
  Examiner(const Subject& subject, const Options& options, Image& firstFrame);

  Exam next();  // Throws a Refusal if the program lacks what the judge needs.
  bool switchDrawsMore() const { return drawCalls_[on_] > drawCalls_[1 - on_]; }
  Strings methods() { return recorders_[on_]->methods(); }
  Strings features();

 private:
  std::unique_ptr<Run> start(int state);
  int findShadowedState(const std::array<Recording, 2>& recordings) const;
  std::unique_ptr<Scene> makeScene(Recording shadowless) const;
  Image matteFrame(int light);

  const Subject& subject_;
  const Options& options_;
  Image opening_;
  // Each of these has one for each state of the switch.
  std::array<std::vector<Image>, 2> frames_;
  std::array<long long, 2> drawCalls_{};
  std::array<std::unique_ptr<Run>, 2> recorders_;
  std::unique_ptr<Run> unlit_;
  std::unique_ptr<Run> matte_;  // started only if it is needed
  int mattePose_ = 0;
  int on_ = 0;
  int pose_ = 0;
};
