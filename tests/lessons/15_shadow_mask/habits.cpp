// The mask in a program with the habits of real ones: programs/habits.cpp.
#include <doctest/doctest.h>

#include <algorithm>
#include <glm/common.hpp>
#include <sstream>
#include <utility>

#include "tests/rays/check.h"

namespace {

constexpr int kPlainToSee = 12;
constexpr int kStrayPixels = 30;  // Matrices that differ in their last bits may move an edge.

// Untidy programs leave errors and unbalanced stacks, so it is not held to a lesson's rules.
struct Program : Lesson {
  std::string habits;

  explicit Program(const std::string& chosen, const std::string& keys = "",
                   const std::string& name = "mask_habits")
      : Lesson(name, {{"-geometry", "400x300"}, {"HABITS=" + chosen}, {}, false}), habits(chosen) {
    setClock(1500);
    input(keys);
  }

  // Ends it, and gives all that it wrote to standard error.
  std::string said() {
    try {
      press('q');
    } catch (const Ended& ended) {
      return ended.outcome.errors;
    }
    return "it did not quit";
  }
};

// Of its second frame, which starts from what the first one left. It must have nothing to say.
Image photograph(const std::string& habits, const std::string& keys = "") {
  Program program(habits, keys);
  program.frame();
  Image image = program.frame();
  CHECK(program.said() == "");
  return image;
}

// Where the two pictures of `habits` differ from their shadowless selves.
Grid<char> shadowsOf(const std::string& habits) {
  const Image with = photograph(habits);
  const Image without = photograph(habits, "s");
  Grid<char> shadows(with.width, with.height);
  for (size_t i = 0; i < with.values.size(); ++i) {
    shadows.values[i] = difference(glm::ivec3(with.values[i]), glm::ivec3(without.values[i])) > 0;
  }
  return shadows;
}

}  // namespace

TEST_SUITE_BEGIN("habits");

TEST_CASE("any light, camera and ground agree with rays") {
  Rules rules;
  rules.maxError = 0.005;
  for (const std::string habits : {"",
                                   "sun",
                                   "spot",
                                   "among",
                                   "orthographic",
                                   "orthographic sun",
                                   "wide",
                                   "wide sun",
                                   "viewport",
                                   "close_up",
                                   "close_up sun",
                                   "near_tiny",
                                   "light_before_camera",
                                   "camera_in_projection",
                                   "fog",
                                   "light_map",
                                   "list",
                                   "culls",
                                   "offsets",
                                   "clips",
                                   "clips sun",
                                   "light_ambient",
                                   "colours_lights spot light_ambient",
                                   "water"}) {
    INFO("habits: ", habits);
    Program program(habits);
    program.resize(560, 420);
    const Verdict verdict = checkRays(program, rules);
    CHECK(verdict.shadowed >= Verdict::kEnoughShadow);
    CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, "mask " + habits));
    CHECK(program.said() == "");
  }
}

TEST_CASE("habits that change nothing in the program's picture change nothing in its shadows") {
  const Image usual = photograph("");
  for (const std::string habits :
       {"clears", "reloads places_lights", "colours_lights", "switches_lights", "not_light0",
        "colours_lights switches_lights", "extra_push", "extra_pop", "leaves_state", "pixel_state",
        "sets_draw_buffer", "error", "bulb", "globe", "alpha", "black_light", "size_nan"}) {
    INFO("habits: ", habits);
    CHECK(countDifferent(usual, photograph(habits), 2) <= kStrayPixels);
  }
  CHECK(countDifferent(photograph("", "23"), photograph("colours_lights", "23"), 2) == 0);
  CHECK(countDifferent(photograph("", "23"), photograph("globe", "23"), 2) <= kStrayPixels);
  CHECK(countDifferent(photograph("every_light"), photograph("every_light colours_lights"), 2) ==
        0);
  CHECK(countDifferent(photograph("fog"), photograph("enables_late")) == 0);
}

TEST_CASE("what is left out of the casters, or drawn before the call, casts nothing") {
  const Grid<char> usual = shadowsOf("sun");
  for (const std::string habits : {"sun sky own_casters", "sun sky_before"}) {
    INFO("habits: ", habits);
    CHECK(shadowsOf(habits).values == usual.values);
  }
  photograph("sun sky_before distant");  // An unlit sky that fills the view is no cause for advice.
}

TEST_CASE("what hides the scene keeps its own colour, and the rest has the usual shadows") {
  const Image usual = photograph("");
  const Image usualWithout = photograph("", "s");
  for (const std::string habits : {"panel", "ball_before", "stencil"}) {
    INFO("habits: ", habits);
    Image expected = photograph(habits, "s");
    const Image without = expected;
    for (size_t i = 0; i < expected.values.size(); ++i) {
      if (without.values[i] == usualWithout.values[i]) expected.values[i] = usual.values[i];
    }
    CHECK(countDifferent(expected, usual) > 500);
    CHECK(countDifferent(expected, without) > 500);
    // The maps fit themselves to less, so an edge may move by a texel.
    CHECK(countDifferent(expected, photograph(habits), kPlainToSee) <
          countDifferent(usual, usualWithout) / 12);
  }
}

TEST_CASE("two lights are the sum of each") {
  for (const std::string edges : {"", "p"}) {
    const Image none = photograph("dim_ambient", edges + "1s");
    const Image first = photograph("dim_ambient", edges);
    const Image second = photograph("dim_ambient", edges + "12");
    Image sum = first;
    for (size_t i = 0; i < sum.values.size(); ++i) {
      sum.values[i] = glm::min(
          glm::ivec4(first.values[i]) + glm::ivec4(second.values[i]) - glm::ivec4(none.values[i]),
          255);
    }
    CHECK(countDifferent(sum, photograph("dim_ambient", edges + "2"), 3) <= kStrayPixels);
    CHECK(countDifferent(sum, photograph("dim_ambient", edges + "2s"), kPlainToSee) > 3000);
  }
}

TEST_CASE("darken halves an unlit scene where a lit one has its shadows") {
  const Grid<char> shadows = shadowsOf("");
  for (const std::string habits : {"unlit darken", "unlit darken sky_before"}) {
    INFO("habits: ", habits);
    const Image with = photograph(habits);
    const Image without = photograph(habits, "s");
    int halved = 0;
    int neither = 0;
    int missed = 0;
    for (size_t i = 0; i < with.values.size(); ++i) {
      const glm::ivec3 own(without.values[i]);
      const bool isHalved = difference(glm::ivec3(with.values[i]), own / 2) == 0;
      halved += isHalved;
      neither += glm::clamp(glm::ivec3(with.values[i]), own / 2, own) != glm::ivec3(with.values[i]);
      missed += shadows.values[i] && glm::ivec3(with.values[i]) == own;
    }
    const int expected = int(std::count(shadows.values.begin(), shadows.values.end(), 1));
    CHECK(neither == 0);
    CHECK(missed < expected / 20);
    CHECK(halved > 3 * expected / 4);
    CHECK(halved < 3 * expected / 2);  // Faces that are turned from the light get the film too.
  }
}

TEST_CASE("when it can't, it says why once, and leaves the program's own picture") {
  const std::pair<std::string, std::string> cases[] = {
      {"no_depth_test", "glEnable(GL_DEPTH_TEST)"},
      {"no_depth_clear", "clear GL_DEPTH_BUFFER_BIT"},
      {"no_depth_clear no_depth_test", "glEnable(GL_DEPTH_TEST)"},
      {"unlit", "darken"},
      {"bright_ambient", "the lights change nothing"},
      {"light_unplaced", "GL_LIGHT0 is at the eye"},
      {"light_on_eye not_light0", "GL_LIGHT4 is at the eye"},
      {"light_unplaced orthographic", "GL_LIGHT0 is at the eye"},
      {"ceiling", "GL_LIGHT0 reaches nothing"},
      {"sun sky", "GL_LIGHT0 reaches nothing"},
      {"unlit darken ceiling", "darken's light reaches nothing"},
      {"only_bookcase light_behind", "GL_LIGHT0 lights only surfaces that face away"},
      {"sets_projection", "the drawing sets the projection"},
      {"pushes_projection", "the drawing sets the projection"},
      {"sets_viewport", "the drawing sets the viewport"},
      {"projection_in_modelview", "the projection is in the modelview"},
      {"near_zero", "near distance"},
      {"light_on_eye darken", "darken's light is at the eye"},
      {"far_away", "near distance"}};
  for (const auto& [habits, cause] : cases) {
    Program program(habits);
    INFO("habits: ", program.habits);
    const Image first = program.frame();
    const Image second = program.frame();
    program.press('s');
    const Image own = program.frame();
    CHECK(countDifferent(own, first) + countDifferent(own, second) == 0);
    const std::string said = program.said();
    CHECK_MESSAGE(said.find(cause) != std::string::npos, said);
    CHECK(std::count(said.begin(), said.end(), '\n') == 1);
  }
}

TEST_CASE("when its shadows will hardly show, it says why, and casts them all the same") {
  const std::pair<std::string, std::string> cases[] = {
      {"unlit_ground", "the lights change nothing in most"},
      {"rug", "on much of its ground"},
      {"light_edge_on bookcase", "GL_LIGHT0 lies in the very plane"},
      {"awning", "GL_LIGHT0 reaches little"},
      {"near_minute", "the depth buffer is too coarse"},
      {"light_near_eye", "GL_LIGHT0 is at the eye"}};
  for (const auto& [habits, cause] : cases) {
    Program program(habits);
    INFO("habits: ", program.habits);
    const Image with = program.frame();
    program.press('s');
    CHECK(countDifferent(with, program.frame(), kPlainToSee) > 100);
    const std::string said = program.said();
    CHECK_MESSAGE(said.find(cause) != std::string::npos, said);
    CHECK(std::count(said.begin(), said.end(), '\n') == 1);
  }
}

TEST_CASE("a light under the ground is named") {
  Program program("light_below");
  program.frame();
  CHECK(program.said().find("GL_LIGHT0 is under the ground") != std::string::npos);
}

TEST_CASE("no light leaks to the far side of a board") {
  const std::pair<std::string, std::string> cases[] = {
      {"light_behind bookcase", "p"}, {"light_behind bookcase sheet unlit darken", ""}};
  for (const auto& each : cases) {
    const std::string& habits = each.first;
    INFO("habits: ", habits);
    const Image with = photograph(habits, each.second);
    const Image without = photograph(habits, "s");
    const int column = with.width / 2;
    const glm::ivec3 shadowed(with(column, 0));
    CHECK(difference(shadowed, glm::ivec3(without(column, 0))) > kPlainToSee);
    int leaks = 0;
    for (int y = 0; y < with.height / 2; ++y) {
      leaks += difference(shadowed, glm::ivec3(with(column, y))) > 0;
    }
    CHECK(leaks == 0);
  }
}

TEST_CASE("darken leaves alone a sky that faces away, if it is not among the casters") {
  const std::string habits = "sun sky own_casters unlit darken";
  Program program(habits);
  program.setClock(21000);  // The sun is ahead, beyond the sky.
  const Image with = program.frame();
  program.press('s');
  const Image without = program.frame();
  CHECK(countDifferent(with, without, kPlainToSee) > 3000);
  CHECK(with.values.back() == without.values.back());
}

TEST_CASE("a drawing that moves its own animation on is told so, and then called once a frame") {
  Program program("animates");
  CHECK(countDifferent(program.frame(), Program("animates", "s").frame()) == 0);
  program.press('c');
  program.frame();
  program.press('c');
  const std::string said = program.said();
  CHECK(said.rfind("shadow_mask: the drawing differs between calls", 0) == 0);
  CHECK(std::count(said.begin(), said.end(), '\n') == 3);
  CHECK(said.substr(said.size() - 9) == "\n1 calls\n");
}

TEST_CASE("a speck that moves is an animation, but one that only flickers is not") {
  Program moving("speck_moves");
  moving.frame();
  CHECK(moving.said().find("the drawing differs between calls") != std::string::npos);
  const Image flickering = photograph("speck_flickers");
  CHECK(countDifferent(flickering, photograph("speck_flickers", "s"), kPlainToSee) > 3000);
}

TEST_CASE("a light that can't cast leaves the others to do so") {
  Program program("light_on_eye", "2");
  const Image with = program.frame();
  program.press('s');
  CHECK(countDifferent(with, program.frame(), kPlainToSee) > 1000);
  CHECK(program.said().find("GL_LIGHT0 is at the eye") != std::string::npos);
}

TEST_CASE("in the garden, a frame calls the drawing three times") {
  Program program("", "p");
  program.frame();
  program.press('c');
  program.frame();
  program.press('c');
  const std::string said = program.said();
  CHECK(said.substr(said.size() - 9) == "\n3 calls\n");
}

TEST_CASE("the chapter's pond gains shadows, on its water too, and keeps its own pace") {
  Program before("", "", "pond_before");
  Program after("", "", "pond_after");
  for (int frame = 0; frame < 3; ++frame) {
    const Image own = before.frame();
    const Image shadowed = after.frame();
    int brighter = 0;
    int darkerWater = 0;
    for (size_t i = 0; i < own.values.size(); ++i) {
      const glm::ivec3 loss = glm::ivec3(own.values[i]) - glm::ivec3(shadowed.values[i]);
      brighter += loss != glm::abs(loss);
      darkerWater += own.values[i].b > own.values[i].r + 60 && loss.b > kPlainToSee;
    }
    CHECK(brighter == 0);
    CHECK(darkerWater > 2000);
    CHECK(darkerWater < 12000);
  }
  CHECK(after.said() == "");
}

TEST_CASE("the header leaves a program its own names") {
  const std::string script = R"(
    echo 'float time, clock, pause, index, y1, gamma, read, GL_LIGHT0;' |
      "$0" -std=c++17 -fsyntax-only -include "$1" -x c++ -)";
  const std::string header = SOURCE_DIR "/lessons/15_shadow_mask/shadow_mask.h";
  const Outcome outcome = run({"sh", "-c", script, CXX_COMPILER, header});
  CHECK_MESSAGE(outcome.status == 0, outcome.errors);
}

TEST_CASE("a multisampled window has the usual shadows") {
  const Grid<char> usual = shadowsOf("");
  const Grid<char> smoothed = shadowsOf("multisample");
  int differing = 0;
  for (size_t i = 0; i < usual.values.size(); ++i)
    differing += usual.values[i] != smoothed.values[i];
  CHECK(differing < std::count(usual.values.begin(), usual.values.end(), 1) / 10);
}

TEST_CASE("in a multisampled window, unlit lines keep their smooth edges") {
  const Image bare = Program("multisample awning").frame();
  const Image without = Program("multisample awning orbits", "s").frame();
  const Image with = Program("multisample awning orbits").frame();
  const glm::u8vec4 sky = bare.values.back();
  int onLines = 0;
  int changed = 0;
  for (size_t i = 0; i < bare.values.size(); ++i) {
    if (bare.values[i] != sky) continue;
    onLines += without.values[i] != sky;
    changed += with.values[i] != without.values[i];
  }
  CHECK(onLines > 1000);
  CHECK(changed <= kStrayPixels);
}

TEST_CASE("one mask serves two windows") {
  const Outcome outcome = run({BUILD_DIR "/tests/mask_two_windows"});
  int byShared = 0;
  int byFresh = 0;
  std::istringstream(outcome.output) >> byShared >> byFresh;
  CHECK(byFresh > 1000);
  CHECK(byShared == byFresh);
}

TEST_CASE("at noon a wall has no stripes, and is wholly dark under its eaves") {
  for (const std::string edges : {"", "p"}) {
    INFO("keys: ", edges);
    const Image with = Program("hut noon unlit darken", edges).frame();
    const Image without = Program("hut noon unlit darken", "s").frame();
    int wrong = 0;
    for (int y = 40; y < 130; ++y) {
      for (int x = 0; x < 80; ++x) {
        wrong += difference(with.at({100 + x, y}), without.at({100 + x, y}) / 2) > kPlainToSee;
        wrong += difference(with.at({240 + x, y}), without.at({240 + x, y})) > kPlainToSee;
      }
    }
    CHECK(wrong <= kStrayPixels);
  }
}

TEST_CASE("a mirror's image, drawn by a call of its own, has its shadows too") {
  Program program("mirror");
  const Image both = program.frame();
  Image expected = photograph("mirror real_half_only");
  const Image reflection = photograph("mirror reflected_half_only");
  const glm::u8vec4 sky = expected.values.back();
  int reflected = 0;
  for (size_t i = 0; i < expected.values.size(); ++i) {
    if (expected.values[i] != sky || reflection.values[i] == sky) continue;
    expected.values[i] = reflection.values[i];
    ++reflected;
  }
  CHECK(reflected > 3000);
  CHECK(countDifferent(reflection, photograph("mirror reflected_half_only", "s"), kPlainToSee) >
        500);
  CHECK(countDifferent(expected, both, kPlainToSee) <= kStrayPixels);
}

TEST_CASE("a light that has worked stays dark while it is hidden, and nothing is said") {
  Program program("sun");
  program.frame();
  program.press('r');
  const Image underRoof = program.frame();
  program.input("1s");
  CHECK(countDifferent(underRoof, program.frame(), kPlainToSee) <= kStrayPixels);
  CHECK(program.said() == "");
}

TEST_CASE("a bare lawn that a wide lamp grazes does not shadow itself") {
  const Image own = photograph("grazing", "s");
  CHECK(countDifferent(own, photograph("grazing"), kPlainToSee) <= kStrayPixels);
  CHECK(countDifferent(own, photograph("grazing", "p"), kPlainToSee) <= kStrayPixels);
}

TEST_CASE("no patch of the lawn misses the thinnest caster") {
  constexpr int kStretch = 8;
  const Grid<char> shadows = shadowsOf("wire");
  std::vector<int> inStretch(shadows.width / kStretch);
  for (int y = 0; y < shadows.height; ++y) {
    for (int x = 0; x < shadows.width; ++x) inStretch[x / kStretch] += shadows(x, y);
  }
  CHECK(std::count(inStretch.begin(), inStretch.end(), 0) == 0);
}

TEST_CASE("a light whose position is not a number casts nothing") {
  CHECK(countDifferent(Program("light_nan darken", "p").frame(),
                       Program("light_nan darken", "s").frame()) == 0);
}

TEST_CASE("a lamp of absurd width still casts, and nothing is said") {
  CHECK(countDifferent(photograph("size_huge"), photograph("size_huge", "s")) > 1000);
}

TEST_CASE("a drawing with a polygon offset has no acne, even under a low lamp") {
  CHECK(countDifferent(photograph("grazing offsets", "s"), photograph("grazing offsets"),
                       kPlainToSee) <= kStrayPixels);

  // The offset moves a shadow's edge a little.
  const Image usual = photograph("wide sun");
  const int shadowed = countDifferent(usual, photograph("wide sun", "s"), kPlainToSee);
  CHECK(countDifferent(usual, photograph("wide sun offsets"), kPlainToSee) < shadowed / 3);
}

TEST_SUITE_END();
