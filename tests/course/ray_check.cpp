// The ray check is itself checked: against the closed-form shadow of a sphere.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "tests/rays/check.h"
#include "tests/rays/truth.h"

TEST_SUITE_BEGIN("rays");

TEST_CASE("rays agree with the closed-form shadow of a sphere on a plane") {
  Lesson ball("ball", {{}, {}, {}, false});
  ball.press('s');
  const Grid<Truth> truth = traceTruth(ball.record(), ball.size());

  // Each pixel's ray is met with the plane here, so nothing comes from the recording.
  const glm::vec3 eye(0, 6, 8);
  const glm::vec3 centre(0, 1.5f, 0);
  const glm::vec3 sun(std::cos(0.8f), std::sin(0.8f), 0);
  const glm::mat4 view = glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));
  const glm::mat4 projection = glm::perspective(glm::radians(45.f), 4.f / 3, 1.f, 50.f);
  const auto missesCentreBy = [&](glm::vec3 from, glm::vec3 along) {
    return glm::length(glm::cross(centre - from, glm::normalize(along)));
  };
  int shadowed = 0;
  int wrong = 0;
  float worstPosition = 0;
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const glm::vec3 pixel(x + 0.5f, y + 0.5f, 0.9f);
      const glm::vec3 ray =
          glm::unProject(pixel, view, projection, glm::vec4(0, 0, 640, 480)) - eye;
      const glm::vec3 point = eye - eye.y / ray.y * ray;
      const bool onGround = std::max(std::abs(point.x), std::abs(point.z)) < 5.99f;
      const float offAxis = missesCentreBy(point, sun);
      // The sphere's facets lie up to 0.0011 inside it.
      if (!onGround || missesCentreBy(eye, ray) < 1.002f || std::abs(offAxis - 1) < 0.002f)
        continue;
      shadowed += offAxis < 1;
      wrong += truth(x, y).kind != (offAxis < 1 ? Truth::Shadowed : Truth::Lit);
      const glm::vec3 inEyeSpace = view * glm::vec4(point, 1);
      worstPosition = std::max(worstPosition, glm::distance(truth(x, y).point, inEyeSpace));
    }
  }
  CHECK(shadowed > 5000);
  CHECK(wrong == 0);
  CHECK(worstPosition < 1e-3f);
}

TEST_CASE("poses with no shadow do not pass") {
  Lesson lesson("03_planar_shadow");
  const auto shrink = [](Lesson& posed, Random&) { posed.resize(20, 20); };
  CHECK(checkPoses(lesson, "no_shadow", Rules{}, 2, shrink).failure ==
        "only 0 poses had enough shadow to check");
}

TEST_CASE("a renderer other than the one asked for is refused") {
  // Not every Mesa has a second renderer, so the name is changed, and the driver is not.
  const std::string usual = Lesson("03_planar_shadow").driver();
  const std::string name = usual.substr(0, usual.find_first_of(" ,"));
  setenv("SHADOW_RENDERER", "another", 1);
  CHECK_THROWS_WITH(Lesson("03_planar_shadow", {{}, {"GALLIUM_DRIVER=" + name}}),
                    doctest::Contains("the renderer is"));
  setenv("SHADOW_RENDERER", name.c_str(), 1);
}

TEST_CASE("a ray that is not finite meets nothing") {
  const Tracer tracer({{glm::vec3(-9, 1, -9), glm::vec3(9, 1, -9), glm::vec3(0, 1, 9)}});
  CHECK(tracer.isBlocked({0, 0, 0}, {0, 1, 0}, 0, INFINITY));
  for (const float absurd : {INFINITY, NAN, 1e30f}) {
    CHECK_FALSE(tracer.isBlocked({0, 0, 0}, {0, absurd, 0}, 0, 1));
    CHECK_FALSE(tracer.firstHit({0, -absurd, 0}, {0, 1, 0}, 0, INFINITY));
  }
  CHECK_FALSE(tracer.isBlocked({0, 0, 0}, {0, 1, 0}, 0, NAN));
}

TEST_CASE("a request that the harness does not know fails") {
  Lesson ball("ball", {{}, {}, {}, false});
  CHECK_THROWS_WITH(ball.ask("color"), doctest::Contains("there is no request 'color'"));
}

TEST_SUITE_END();
