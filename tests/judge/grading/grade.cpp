#include "tests/judge/grading/grade.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <sstream>
#include <utility>

#include "tests/judge/building/program.h"
#include "tests/judge/diagnosing/diagnosis.h"
#include "tests/judge/diagnosing/doubts.h"
#include "tests/judge/grading/examiner.h"

namespace {

std::string percent(double share, bool fixed) {
  std::ostringstream text;
  if (fixed) text << std::fixed;
  text.precision(3);
  text << 100 * share << "%";
  return text.str();
}

// How far some corners lie from the light and from each other, which the camera cannot change.
std::vector<float> layoutOf(const Recording& recording) {
  constexpr size_t kCorners = 256;
  const glm::vec3 first = recording.triangles.front().corners[0];
  const glm::vec4 light = recording.light;
  std::vector<float> distances;
  for (size_t i = 0; i < kCorners; ++i) {
    const size_t index = i * (recording.triangles.size() - 1) / (kCorners - 1);
    if (recording.batchOf(int(index)).projection != recording.projection) continue;
    const glm::vec3 corner = recording.triangles[index].corners[i % 3];
    distances.push_back(glm::distance(corner, first));
    distances.push_back(light.w == 0 ? glm::dot(corner - first, glm::normalize(glm::vec3(light)))
                                     : glm::distance(corner, glm::vec3(light) / light.w));
  }
  return distances;
}

bool areAlike(const std::vector<float>& one, const std::vector<float>& other, float reach) {
  return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                    [&](float a, float b) { return std::abs(a - b) < 1e-4f * reach; });
}

constexpr double kPlainlyMissed = 0.1;

double missedShare(const Exam& exam) {
  const Verdict& verdict = exam.comparison.verdict;
  return double(verdict.missedShadow) / std::max(verdict.shadowed, Verdict::kEnoughShadow);
}

void refuseIfDoubtful(const Evidence& evidence, Examiner& examiner, const Options& options) {
  if (const auto deed = doubtTheSwitch(evidence.exam, examiner.switchDrawsMore())) {
    throw wrongSwitch(options, *deed);
  }
  for (const std::string& feature : examiner.features()) throw cannotJudge("it uses " + feature);
  if (const auto reason = doubtTheModel(evidence)) throw cannotJudge(*reason);
}

// Fills `grade` as it goes, so that a refusal keeps what was found before it.
void examine(const Subject& subject, const Options& options, Grade& grade) {
  Examiner examiner(subject, options, grade.seen);
  std::shared_ptr<const Exam> worst;
  std::shared_ptr<const Exam> fullest;  // of the poses that plainly miss shadow, the least bare
  std::vector<float> firstLayout;
  bool sawShadow = false;
  bool moved = false;
  for (int pose = 1; pose <= options.poses; ++pose) {
    const auto exam = std::make_shared<const Exam>(examiner.next());
    const Verdict& verdict = exam->comparison.verdict;
    grade.poses.push_back("pose " + std::to_string(pose) + ", " +
                          std::to_string(verdict.picture.width) + "x" +
                          std::to_string(verdict.picture.height) + ": " + verdict.summary());
    sawShadow |= verdict.shadowed >= Verdict::kEnoughShadow;
    const std::vector<float> layout = layoutOf(exam->scene->recording);
    if (pose == 1) firstLayout = layout;
    moved |= !areAlike(firstLayout, layout, exam->scene->recording.reach);
    if (pose == 1 || exam->comparison.error() > worst->comparison.error()) worst = exam;
    const double missed = missedShare(*exam);
    if (missed > kPlainlyMissed && (!fullest || missed < missedShare(*fullest))) fullest = exam;
  }
  grade.seen = worst->frames.shadows;

  const double error = worst->comparison.error();
  const bool isRight = error <= options.maxError;
  if (!isRight || !sawShadow) {
    const Evidence evidence(*worst);
    refuseIfDoubtful(evidence, examiner, options);
    if (!isRight) grade.causes = diagnose(evidence, options.maxError);
  }
  // A caster or a plane that has no shadow in one pose may have some in another, which tells more.
  if (blamesAbsence(grade.causes) && fullest && fullest != worst) {
    const std::vector<Cause> causes = diagnose(Evidence(*fullest), options.maxError);
    if (!causes.empty() && causes != grade.causes) {
      grade.causes = causes;
      grade.seen = fullest->frames.shadows;
      worst = fullest;
    }
  }
  grade.expected = worst->comparison.expected;
  grade.difference = worst->comparison.verdict.picture;
  if (isRight && !sawShadow) {
    throw cannotJudge(
        "rays find almost no shadow in view, or it is too faint to see. Draw the casters with "
        "GL_LIGHTING on, opaque and not glowing, place the light after the camera, and show the "
        "shadow large");
  }
  grade.error = error;
  grade.status = isRight ? Right : WrongShadows;
  grade.message = std::string(isRight ? "PASS" : "FAIL") + ": the largest error is " +
                  percent(error, true) + ", and " + percent(options.maxError, false) +
                  " is allowed";
  if (!moved && options.poses > 1) {
    grade.notes.emplace_back(
        "Neither the light nor the casters moved between poses, so this is a verdict on one "
        "arrangement. A shadow painted by hand for it would pass.");
  }
}

Refusal refusalFor(const Ended& ended) {
  const std::string& errors = ended.outcome.errors;
  const size_t start = errors.rfind(protocol::kRefusal);
  if (start == std::string::npos) {
    const std::string message = ended.what();
    return {Crashes, message.substr(0, message.find('\n')), errors};
  }
  const std::string reason = errors.substr(start + std::string(protocol::kRefusal).size());
  return {CannotBeJudged, cannotJudge(reason.substr(0, reason.find('\n'))).what(),
          errors.substr(0, start)};
}

Grade gradeBy(const std::function<void(Grade&)>& steps) {
  Grade grade;
  const auto accept = [&](const Refusal& refusal) {
    grade.status = refusal.status;
    grade.message = refusal.what();
    grade.details = refusal.details;
  };
  try {
    steps(grade);
  } catch (const Refusal& refusal) {
    accept(refusal);
  } catch (const Ended& ended) {
    accept(refusalFor(ended));
  } catch (const Hang& hang) {
    accept({Hangs, hang.what() +
                       std::string(". It must reach glutMainLoop, and each callback must return")});
  } catch (const std::exception& error) {
    accept({BadUsage, std::string("the judge failed: ") + error.what()});
  }
  return grade;
}

}  // namespace

Grade gradeProgram(const Subject& subject, const Options& options) {
  return gradeBy([&](Grade& grade) { examine(subject, options, grade); });
}

Grade gradeSources(const Paths& paths, const Options& options, const Display& display) {
  return gradeBy([&](Grade& grade) {
    const Submission submission = findSubmission(paths);
    const Program program(submission);
    Subject subject{program.file(), {}};
    subject.launch.isLesson = false;
    subject.launch.patienceSeconds = options.seconds;
    subject.launch.folder = submission.folder;
    // With small frames, llvmpipe's threads cost more than they save.
    subject.launch.environment = {display.setting(), "LP_NUM_THREADS=0"};
    subject.launch.launcher = {"prlimit", "--data=2000000000", "--fsize=64000000", "--core=0"};
    examine(subject, options, grade);
  });
}
