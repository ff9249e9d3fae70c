// The ray check, over seeded poses.
#include <doctest/doctest.h>

#include "tests/every_lesson/profile.h"

TEST_CASE(
    "the profile gives the ray check its rules, or says in whyNoRayCheck why there are none") {
  CHECK(profile().rules.has_value() == profile().whyNoRayCheck.empty());
}

TEST_CASE("shadows agree with rays in every pose" * doctest::skip(!profile().rules)) {
  const Profile known = profile();
  Lesson lesson(thisLesson());
  const auto pressSomeKeys = [&](Lesson& posed, Random& random) {
    for (const char key : known.poseKeys) {
      if (random.chance(0.5)) posed.press(key);
    }
  };
  const int poses = amount("SHADOW_POSES", 20);
  const Trial trial = checkPoses(lesson, thisLesson(), *known.rules, poses, pressSomeKeys);
  CHECK(trial.failure == "");
  CHECK(trial.posesWithEyeInShadow >= known.posesWithEyeInShadow * poses / 20);
  MESSAGE("largest error ", 100 * trial.worstError, "% in ", trial.poses, " poses, ",
          trial.posesWithEyeInShadow, " with the eye in shadow");
}
