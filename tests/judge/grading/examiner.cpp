#include "tests/judge/grading/examiner.h"

#include <algorithm>
#include <utility>

namespace {

// Where a changed pixel lies beside an unchanged one, the frame with the shadow has a step between
// them and the other is smooth. Positive if `other` has more such steps.
long stepsInFavourOf(const Image& one, const Image& other) {
  long votes = 0;
  if (one.values.size() != other.values.size()) return votes;
  const auto gap = [](glm::u8vec4 a, glm::u8vec4 b) {
    return difference(glm::ivec3(a), glm::ivec3(b));
  };
  for (size_t i = 1; i < one.values.size(); ++i) {
    const bool isChanged = gap(one.values[i], other.values[i]) > 2;
    const bool lastIsChanged = gap(one.values[i - 1], other.values[i - 1]) > 2;
    if (isChanged == lastIsChanged) continue;
    const int inOne = gap(one.values[i], one.values[i - 1]);
    const int inOther = gap(other.values[i], other.values[i - 1]);
    votes += int(inOther > 2 * inOne) - int(inOne > 2 * inOther);
  }
  return votes;
}

bool areSame(const Image& one, const Image& other) {
  return one.width == other.width && one.values == other.values;
}

std::string suggestMenu(const Strings& entries) {
  for (const std::string& entry : entries) {
    if (entry.find("hadow") != std::string::npos || entry.find("HADOW") != std::string::npos) {
      return ". Its menu has the entry '" + entry + "'";
    }
  }
  return "";
}

}  // namespace

Examiner::Examiner(const Subject& subject, const Options& options, Image& firstFrame)
    : subject_(subject), options_(options) {
  for (const int state : {0, 1}) {
    const std::unique_ptr<Run> run = start(state);
    firstFrame = opening_;
    for (int pose = 0; pose < options.poses; ++pose) frames_[state].push_back(run->nextFrame());
    drawCalls_[state] = run->drawCalls();
  }
  for (const int state : {0, 1}) recorders_[state] = start(state);
}

std::unique_ptr<Run> Examiner::start(int state) {
  auto run = std::make_unique<Run>(subject_, options_, state);
  if (opening_.values.empty()) opening_ = run->opening();
  if (!areSame(opening_, run->opening())) {
    throw cannotJudge(
        "it draws another picture each time that it starts, as a random seed from outside, a "
        "thread "
        "or a variable with no first value would make it");
  }
  return run;
}

// Shadows take a stencil, a projected texture or more drawing. Which frame is darker says nothing.
int Examiner::findShadowedState(const std::array<Recording, 2>& recordings) const {
  const bool hasScene[] = {findCamera(recordings[0]) != nullptr,
                           findCamera(recordings[1]) != nullptr};
  if (hasScene[0] != hasScene[1]) return hasScene[0];
  const int means[] = {countMeansOfShadow(recordings[0]), countMeansOfShadow(recordings[1])};
  if ((means[0] > 0) != (means[1] > 0)) return means[1] > 0;
  if (drawCalls_[0] != drawCalls_[1]) return drawCalls_[1] > drawCalls_[0];
  if (means[0] != means[1]) return means[1] > means[0];
  if (std::equal(frames_[0].begin(), frames_[0].end(), frames_[1].begin(), areSame)) {
    throw wrongSwitch(options_, "changes nothing", suggestMenu(recorders_[0]->menuEntries()));
  }
  long votes = 0;
  for (size_t i = 0; i < frames_[0].size(); ++i)
    votes += stepsInFavourOf(frames_[0][i], frames_[1][i]);
  return votes > 0;
}

std::unique_ptr<Scene> Examiner::makeScene(Recording shadowless) const {
  const Recording::Batch* found = findCamera(shadowless);
  if (!found) throw cannotJudge("with shadows off, it draws no polygon under GL_LIGHTING");
  const Recording::Batch camera = *found;
  auto scene = std::make_unique<Scene>(std::move(shadowless), camera, options_.light);
  if (!scene->recording.lightIsOn) {
    const std::string light = "GL_LIGHT" + std::to_string(options_.light.value_or(0));
    throw cannotJudge(light +
                      " is off, or black. One of GL's lights must light the scene from "
                      "where the shadows are cast");
  }
  for (int i = 0; i < int(scene->roles.size()); ++i) {
    const Recording::Batch& batch = scene->recording.batchOf(i);
    const bool isSolid = batch.lit && batch.leavesDepth && batch.projection[2].w != 0;
    if (scene->roles[i] == Role::Overlay && isSolid && batch.viewport == camera.viewport) {
      throw cannotJudge(
          "it draws the scene under several projection matrices. Move objects with "
          "GL_MODELVIEW");
    }
  }
  return scene;
}

Image Examiner::matteFrame(int light) {
  if (!matte_) matte_ = start(1 - on_);
  Image frame;
  for (; mattePose_ < pose_; ++mattePose_) frame = matte_->nextMatteFrame(light);
  return frame;
}

Exam Examiner::next() {
  std::array<Recording, 2> recordings = {recorders_[0]->nextRecording(),
                                         recorders_[1]->nextRecording()};
  const Strings used = features();
  if (std::count(used.begin(), used.end(), "shaders")) throw cannotJudge("it uses shaders");
  if (pose_ == 0) on_ = findShadowedState(recordings);
  const int off = 1 - on_;

  Exam exam;
  exam.scene = makeScene(std::move(recordings[off]));
  exam.withShadows = std::move(recordings[on_]);
  if (pose_ == 0) unlit_ = start(off);
  exam.frames = {std::move(frames_[on_][pose_]), std::move(frames_[off][pose_]),
                 unlit_->nextFrameWithoutLight(exam.scene->light)};
  ++pose_;
  for (const Image* frame : {&exam.frames.shadowless, &exam.frames.unlit}) {
    if (frame->width != exam.frames.shadows.width || frame->height != exam.frames.shadows.height) {
      throw cannotJudge("its switch changes the window's size");
    }
  }
  exam.expectations = expect(*exam.scene, exam.withShadows, exam.frames, options_);
  exam.comparison = compare(*exam.scene, exam.frames, exam.expectations);
  // A dim pass may have no highlights, and keep what the full light loses by saturating.
  if (exam.comparison.verdict.shadeError() > options_.maxError) {
    const Image matte = matteFrame(exam.scene->light);
    exam.comparison = compare(*exam.scene, exam.frames, exam.expectations, matte);
  }
  return exam;
}

Strings Examiner::features() {
  Strings all = recorders_[0]->features();
  for (const std::string& feature : recorders_[1]->features()) all.push_back(feature);
  return all;
}
