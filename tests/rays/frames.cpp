#include "tests/rays/frames.h"

TracedPose tracePose(Lesson& lesson, bool cutOutsCastWhole) {
  TracedPose pose;
  pose.frames.shadows = lesson.frame();
  lesson.press('s');
  pose.frames.shadowless = lesson.frame();
  pose.frames.unlit = lesson.frameWithoutLight();
  pose.recording = lesson.record();
  lesson.press('s');
  pose.truth = traceTruth(pose.recording, lesson.size(), cutOutsCastWhole);
  return pose;
}
