// The homework judge's causes, proved on the faults that the lessons' keys bring back.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "tests/course/files.h"
#include "tests/judge/grading/grade.h"

namespace {

// By lesson and keys. Any other fault must get no name at all, unless it is in kAlsoTrue.
const std::map<std::string, std::map<std::string, Cause>> kCauses = {
    {"03",
     {{"d", Cause::DoubleDarkening},
      {"c", Cause::BehindReceiver},
      {"l", Cause::LightBeforeCamera}}},
    {"07",
     {{"--", Cause::Acne},
      {"+++", Cause::Detachment},
      {"[[[[", Cause::BlockyEdges},
      {"c", Cause::BeyondLight}}},
    {"08", {{"n", Cause::OutsideLightView}, {"z", Cause::Acne}}},
    {"09",
     {{"p", Cause::OverlapsCancel},
      {"t", Cause::SilentCaster},
      {"i", Cause::EndsEarly},
      {"c", Cause::Inversion}}},
    {"10", {{"z", Cause::Inversion}}},
    {"11", {}},
    {"12", {{"c", Cause::BehindReceiver}}},
    {"13", {{"a", Cause::SolidCutOut}, {"c", Cause::SilentCaster}, {"f", Cause::IgnoresFog}}},
};

// Names that are true of a fault's picture, and that it may or may not get.
const std::map<std::string, std::set<Cause>> kAlsoTrue = {
    {"03z", {Cause::DepthFight}},   {"03m", {Cause::Overhang, Cause::OverCaster}},
    {"07t", {Cause::Acne}},          // What moves shadows itself, in speckles.
    {"08c", {Cause::NoShadow}},      // Each face's pass lights the others' shadows.
    {"09n", {Cause::Inversion}},     // The eye is counted on the wrong side of a volume.
    {"10k", {Cause::Acne}},          // The caps fight with their own faces.
    {"13r", {Cause::SilentCaster}},  // The far ones cast nothing.
};

Grade gradeLesson(const std::string& number, const std::string& keys) {
  Subject subject{lessonNamed(number), {}};
  subject.launch.isLesson = false;
  subject.launch.arguments = {"-geometry", "640x480"};
  Options options;
  options.poses = 1;  // A fault's key moves the camera to where the fault shows.
  options.planesOnly = number == "03";
  options.firstKeys = keys + "h";
  return gradeProgram(subject, options);
}

std::set<std::string> faultKeys(const std::string& number) {
  std::set<std::string> keys;
  for (const ReadoutLine& line : Lesson(lessonNamed(number)).readout()) {
    if (line.group == "Faults") keys.insert(line.keys.begin(), line.keys.end());
  }
  return keys;
}

}  // namespace

TEST_SUITE_BEGIN("diagnosis");

TEST_CASE("the lessons pass as homework") {
  for (const auto& lesson : kCauses) {
    const Grade grade = gradeLesson(lesson.first, "");
    CHECK_MESSAGE(grade.status == Right, lesson.first, ": ", grade.message);
  }
}

TEST_CASE("the programs of your_scene pass, or are called soft, and their methods are told apart") {
  const auto check = [](const std::string& program, Status status, const std::string& method) {
    Subject subject{"with_" + program, {}};
    subject.launch.isLesson = false;
    Options options;
    options.poses = 2;
    if (status != Right) options.maxError = 0.002;  // A narrow penumbra may pass for hard at 1%.
    options.planesOnly = program == "planar_shadow" || program == "soft_shadow";
    options.solidCutOuts = program == "robust_volumes";
    const Grade grade = gradeProgram(subject, options);
    INFO(program, ": ", grade.message);
    CHECK(grade.status == status);
    CHECK(grade.method == method);
    if (status != Right) CHECK(grade.message.find("soft") != std::string::npos);
  };
  check("planar_shadow", Right, "stencil");
  check("soft_shadow", CannotBeJudged, "stencil");
  check("shadow_map", Right, "depth texture");
  check("point_shadow_map", Right, "depth texture");
  check("robust_volumes", Right, "stencil");
  check("cascaded_maps", Right, "depth texture; stencil");
  check("shadow_mask", CannotBeJudged, "pixels read back");
}

TEST_CASE("faults get their right names") {
  for (const auto& [number, causes] : kCauses) {
    for (const auto& [keys, cause] : causes) {
      const Grade grade = gradeLesson(number, keys);
      const std::string fault = number + keys + " is " + explain(cause).name;
      CHECK_MESSAGE(grade.causes == std::vector{cause}, fault, ": ", grade.message);
    }
  }
}

TEST_CASE("no fault gets a wrong name") {
  for (const auto& [number, causes] : kCauses) {
    for (const std::string& key : faultKeys(number)) {
      if (causes.count(key) > 0) continue;
      const std::string fault = number + key;
      const auto allowed = kAlsoTrue.find(fault);
      for (const Cause cause : gradeLesson(number, key).causes) {
        const bool isTrue = allowed != kAlsoTrue.end() && allowed->second.count(cause) > 0;
        CHECK_MESSAGE(isTrue, fault, " is called ", explain(cause).name);
      }
    }
  }
}

TEST_SUITE_END();

// The book's own test then proves that the links lead somewhere.
TEST_CASE("the manual has every cause's link" * doctest::test_suite("judge")) {
  const std::string manual = readFile(SOURCE_DIR "/tests/judge/README.md");
  const std::string own = "tests/judge/README.md";
  for (const Explanation& each : allExplanations()) {
    const bool isInManual = each.link.rfind(own, 0) == 0;
    const std::string target = isInManual ? each.link.substr(own.size()) : "../../" + each.link;
    CHECK_MESSAGE(manual.find("(" + target + ")") != std::string::npos, target);
  }
}
