#include "tests/judge/grading/examiner.h"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <utility>

namespace {

long long brightness(const std::vector<Image>& frames) {
  long long sum = 0;
  for (const Image& frame : frames) {
    for (const glm::u8vec4& pixel : frame.values) sum += pixel.r + pixel.g + pixel.b;
  }
  return sum;
}

std::string suggestMenu(const Strings& entries) {
  for (const std::string& entry : entries) {
    if (strcasestr(entry.c_str(), "shadow")) return ". Its menu has the entry '" + entry + "'";
  }
  return "";
}

// An array of three floats leaves GL to read w from whatever follows it.
void refuseIfSenseless(glm::vec4 position, const std::string& light) {
  const float distance = glm::length(glm::vec3(position));
  const float w = std::abs(position.w);
  if (distance < 1e9f && (w == 0 ? distance > 1e-9f : w > 1e-6f && w < 1e6f)) return;
  std::ostringstream reason;
  reason << light << "'s position makes no sense: in eye space it is (" << position.x << ", "
         << position.y << ", " << position.z << ", " << position.w
         << "). GL_POSITION takes four floats, and the last is 1 for a lamp or 0 for a sun";
  throw cannotJudge(reason.str());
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
  if (opening_.values != run->opening().values) {
    throw cannotJudge(
        "it draws another picture each time that it starts, as a random seed from outside, a "
        "thread or a variable with no first value would make it");
  }
  return run;
}

// Shadows take a stencil, a projected texture or more drawing. Darkness comes last, since an
// opaque shadow may be lighter than its floor.
int Examiner::findShadowedState(const std::array<Recording, 2>& recordings) const {
  const bool hasScene[] = {findCamera(recordings[0]) != nullptr,
                           findCamera(recordings[1]) != nullptr};
  if (hasScene[0] != hasScene[1]) return hasScene[0];
  const int means[] = {countMeansOfShadow(recordings[0]), countMeansOfShadow(recordings[1])};
  if ((means[0] > 0) != (means[1] > 0)) return means[1] > 0;
  if (drawCalls_[0] != drawCalls_[1]) return drawCalls_[1] > drawCalls_[0];
  if (means[0] != means[1]) return means[1] > means[0];
  const long long dimming = brightness(frames_[0]) - brightness(frames_[1]);
  if (dimming == 0) {
    throw wrongSwitch(options_, "changes nothing", suggestMenu(recorders_[0]->menuEntries()));
  }
  return dimming > 0;
}

std::unique_ptr<Scene> Examiner::makeScene(Recording shadowless) const {
  const Recording::Batch* found = findCamera(shadowless);
  if (!found) throw cannotJudge("with shadows off, it draws no polygon under GL_LIGHTING");
  const Recording::Batch camera = *found;
  auto scene = std::make_unique<Scene>(std::move(shadowless), camera, options_.light);
  const std::string light = "GL_LIGHT" + std::to_string(scene->light);
  if (!scene->recording.lightIsOn) {
    throw cannotJudge(light +
                      " is off, or black. One of GL's lights must be where the shadows come from");
  }
  refuseIfSenseless(scene->recording.light, light);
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
  for (; mattePose_ < pose_; ++mattePose_) frame = matte_->nextFrame("matte", light);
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
                 unlit_->nextFrame("dark", exam.scene->light)};
  ++pose_;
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
