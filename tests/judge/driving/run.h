// One run of a program through the judge's poses.
//
// A program may step its animation whenever it draws, so no pose can be drawn twice. Instead there
// is a run for each thing that is wanted of a pose. All get the same input at the same times and
// draw the same number of frames, and so they go alike, but for the switch.
#pragma once

#include "tests/judge/grading/options.h"
#include "tests/support/lesson.h"
#include "tests/support/random.h"

struct Subject {
  std::string program;
  Launch launch;
};

class Run {
 public:
  // `state` is 0 or 1: which way the switch is to be. With one switch, 0 is as the program starts.
  Run(const Subject& subject, const Options& options, int state);

  // A frame from before the switch, which must be the same in every run.
  const Image& opening() const { return opening_; }

  // Each of these goes on to the next pose.
  Image nextFrame(const std::string& request = "colour", int light = 0);  // or "dark", or "matte"
  Recording nextRecording();

  long long drawCalls() const { return drawCalls_; }  // of polygons, in all the poses' frames
  Strings menuEntries();
  Strings features();  // those used so far that rays do not model
  Strings methods();   // likewise, those that shadows are made with

 private:
  void findHowItMoves();
  void hold(const std::string& verb, int code);
  void operate(const Switch& which);
  void resize();
  void strikeNextPose();
  std::string draw(const std::string& verb, double number = 0);
  Image picture(const std::string& verb, int number = 0);

  Lesson program_;
  Random random_{1};
  Image opening_;
  glm::ivec2 ownSize_{};
  bool isResizable_ = false;
  bool stepsWhenDrawn_ = false;
  int poses_ = 0;
  long long drawCalls_ = 0;
};
