#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "lessons/05_shadow_rays/faster.h"
#include "lessons/05_shadow_rays/shadow_rays.h"
#include "tests/every_lesson/profile.h"

using namespace shadow_rays;

Profile profile() {
  Profile lesson;
  lesson.quietKeys = "t";
  lesson.whyNoRayCheck = "it has several coloured lights: its own tests send rays to each";
  return lesson;
}

namespace {

using Vector = glm::dvec3;

// In doubles, unlike the one in tests/support/camera.h.
Vector preciseDirection(double azimuthDegrees, double elevationDegrees) {
  const double azimuth = glm::radians(azimuthDegrees);
  const double elevation = glm::radians(elevationDegrees);
  return {glm::cos(elevation) * glm::sin(azimuth), glm::sin(elevation),
          glm::cos(elevation) * glm::cos(azimuth)};
}

// A second account of the lesson, in doubles, which shares none of its code. It finds shadows by
// angle, not by ray: a ball hides the light if the light lies within its outline, and beyond it.
struct Model {
  glm::ivec2 eyeDegrees{0, 32};
  glm::ivec2 lightDegrees{-45, 48};
  glm::ivec2 size{800, 600};
  int milliseconds = 0;
  double eyeDistance = 11;

  Vector eye() const {
    return Vector(0, 1, 0) + eyeDistance * preciseDirection(eyeDegrees.x, eyeDegrees.y);
  }
  Vector light(int i) const {
    return 5.5 * preciseDirection(lightDegrees.x + 78 * i, lightDegrees.y);
  }
  glm::dmat4 view() const { return glm::lookAt(eye(), {0, 1, 0}, {0, 1, 0}); }
  glm::dmat4 lens() const {
    const double aspect = double(size.x) / size.y;
    const double halfHeight = std::tan(glm::radians(20.0)) * std::max(1.0, 4 / (3 * aspect));
    return glm::perspective(2 * std::atan(halfHeight), aspect, 0.5, 100.0);
  }
  glm::ivec2 pixelOf(const Vector& point) const {
    return glm::project(point, view(), lens(), glm::dvec4(0, 0, size));
  }

  std::vector<glm::dvec4> balls() const {
    const double phase = glm::radians(milliseconds * 0.03);
    return {{0, 1.2, 0, 1.2},
            {1.9 * glm::cos(phase), 2.1, 1.9 * glm::sin(phase), 0.42},
            {-2.6, 0.75, 1, 0.75},
            {2.7, 0.5 + 0.9 * glm::abs(glm::sin(3 * phase)), 1.5, 0.5},
            {-0.3, 0.45, 2.9, 0.45}};
  }

  // 1 or 0; or -1 if the light is too near an outline, or the horizon, to say.
  int visibility(const Vector& point, const Vector& normal, const Vector& lamp) const {
    const Vector towards = glm::normalize(lamp - point);
    const double cosine = glm::dot(normal, towards);
    if (cosine < 1e-3) return cosine < -1e-3 ? 0 : -1;
    int result = 1;
    for (const glm::dvec4& ball : balls()) {
      const Vector toBall = Vector(ball) - point;
      const double distance = glm::length(toBall);
      if (distance < ball.w + 1e-6 || glm::dot(Vector(ball) - lamp, towards) > 0) continue;
      const double outside =
          glm::acos(glm::dot(toBall, towards) / distance) - glm::asin(ball.w / distance);
      if (std::abs(outside) * distance < 0.005) return -1;
      if (outside < 0) result = 0;
    }
    return result;
  }

  int visibilityAt(glm::ivec2 pixel, int lightIndex) const {
    const Vector onFarPlane =
        glm::unProject(Vector(glm::dvec2(pixel) + 0.5, 1), view(), lens(), glm::dvec4(0, 0, size));
    const Vector from = eye();
    const Vector along = glm::normalize(onFarPlane - from);
    double nearest = along.y < 0 ? -from.y / along.y : 1e3;
    Vector normal(0, 1, 0);
    for (const glm::dvec4& ball : balls()) {
      const Vector offset = from - Vector(ball);
      const double b = glm::dot(offset, along);
      const double discriminant = b * b - glm::dot(offset, offset) + ball.w * ball.w;
      if (std::abs(discriminant) < 1e-3) return -1;
      if (discriminant < 0 || -b - std::sqrt(discriminant) > nearest) continue;
      nearest = -b - std::sqrt(discriminant);
      normal = (offset + nearest * along) / ball.w;
    }
    const Vector point = from + nearest * along;
    if (std::max(std::abs(point.x), std::abs(point.z)) > 6.99) return -1;
    return visibility(point, normal, light(lightIndex));
  }
};

// Where `g` goes.
const Model kHighlightPose{{-16, 20}, {-69, 9}};

// Moves the lesson from one model's pose to another's. Eye angles are even; light angles go in 3s.
void move(Lesson& lesson, const Model& from, const Model& to) {
  const glm::ivec2 drag = (to.eyeDegrees - from.eyeDegrees) * 5 / 2;
  const glm::ivec2 steps = (to.lightDegrees - from.lightDegrees) / 3;
  lesson.drag(-drag.x, drag.y);
  lesson.input((steps.x < 0 ? "<left " : "<right ") + std::to_string(std::abs(steps.x)) + ">");
  lesson.input((steps.y < 0 ? "<down " : "<up ") + std::to_string(std::abs(steps.y)) + ">");
  lesson.resize(to.size.x, to.size.y);
  lesson.setClock(to.milliseconds);
}

Model randomPose(Random& random) {
  const bool low = random.chance(0.3);
  return {{2 * random.integer(-89, 89), 2 * random.integer(2, 42)},
          {3 * random.integer(-59, 59), 3 * random.integer(1, low ? 5 : 30)},
          {random.integer(100, 260), random.integer(100, 200)},
          random.integer(0, 100000)};
}

struct Tally {
  int shadowed = 0;
  int wrong = 0;
};

// Compares each light's S, as `v` shows it, with the model's.
Tally compareVisibility(Lesson& lesson, const Model& model) {
  Tally tally;
  for (int i = 0; i < 3; ++i) {
    lesson.press('v');
    const Image seen = lesson.frame();
    for (int y = 0; y < seen.height; ++y) {
      for (int x = y % 2; x < seen.width; x += 2) {
        const glm::ivec3 colour = seen.at({x, y});
        const auto underLamp = [&](int lamp) {
          return glm::length(glm::vec2(model.pixelOf(model.light(lamp)) - glm::ivec2(x, y))) < 11;
        };
        const bool isGrey = colour.r == colour.g && colour.g == colour.b;
        if (!isGrey && (underLamp(0) || underLamp(1) || underLamp(2))) continue;
        const int expected = model.visibilityAt({x, y}, i);
        tally.shadowed += expected == 0;
        tally.wrong += expected >= 0 && !(isGrey && (colour.r > 128) == (expected == 1));
      }
    }
  }
  lesson.press('v');
  return tally;
}

void rightClick(Lesson& lesson, glm::ivec2 pixel) {
  lesson.click(2, pixel.x, lesson.size().y - 1 - pixel.y);
}

// The three numbers that end a line of the readout.
glm::ivec3 levelsIn(const std::string& value) {
  std::istringstream words(value.substr(value.find_last_not_of("0123456789 ") + 1));
  glm::ivec3 levels(0);
  words >> levels.r >> levels.g >> levels.b;
  return levels;
}

glm::vec3 randomPoint(Random& random, int reach) {
  glm::vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = random.integer(-reach, reach) / 100.f;
  return point;
}

// Spheres that overlap, sink into the floor and swallow lamps; and lamps below the floor too.
Scene randomScene(Random& random) {
  Scene scene{{}, {6.5f, glm::vec3(1), glm::vec3(0.5f)}, {}, glm::vec3(0.2f), {0, 0, 0.5f}};
  const glm::vec3 raised(0, 2, 0);
  for (int i = 0; i < 12; ++i) {
    const float radius = random.integer(10, 120) / 100.f;
    scene.spheres.push_back({raised + randomPoint(random, 400), radius, {1, 0.5f, 0.2f}, 0.5f});
  }
  for (int i = 0; i < 3; ++i) {
    scene.lights.push_back({2.f * raised + randomPoint(random, 600), glm::vec3(0.3f)});
  }
  return scene;
}

Camera randomCamera(Random& random, glm::ivec2 size) {
  const glm::vec3 eye = glm::vec3(0.005f, 7, 0) + randomPoint(random, 900);
  const glm::mat4 view = glm::lookAt(eye, randomPoint(random, 200), glm::vec3(0, 1, 0));
  return {view, glm::perspective(1.f, float(size.x) / size.y, 1.f, 100.f), size};
}

}  // namespace

TEST_CASE("a ray meets a sphere where Pythagoras says, from outside and from inside") {
  const Sphere ball{{0, 3, 10}, 5, {}, 0};  // 3 to the side, so half the chord is 4
  const auto distanceFrom = [&](const glm::vec3& origin) {
    return distanceToSphere({origin, glm::vec3(0, 0, 1)}, ball)[0];
  };
  CHECK(distanceFrom({0, 0, 0}) == 6);
  CHECK(distanceFrom({0, 0, 9}) == 5);
  CHECK(distanceFrom({0, 0, 15}) == kMiss);
  CHECK(distanceFrom({0, -3, 0}) == kMiss);
}

TEST_CASE("with the lamps overhead, pixels have the values worked out by hand") {
  // All three lamps are at (0, 5.5, 0), and their colours add up to (1.09, 1.06, 1.04).
  Lesson lesson(thisLesson());
  lesson.input("<up 14>");
  const Image frame = lesson.frame();
  const Model model;
  // (2.5, 0, 3.5) is on a dark tile, (0.76, 0.74, 0.70), and N.L = 5.5 / sqrt(48.75) = 0.788.
  // Red is 255 * 0.76 * (0.18 + 0.788 * 1.09) = 201.
  CHECK(difference(frame.at(model.pixelOf({2.5, 0, 3.5})), {201, 193, 189}) <= 1);
  // (0.5, 0, 0.9) is on a pale tile, in the white ball's shadow. Red is 255 * 0.86 * 0.18 = 39.
  CHECK(frame.at(model.pixelOf({0.5, 0, 0.9})) == glm::ivec3(39, 41, 49));
  // Below its equator the white ball faces away. Red is 255 * 0.88 * 0.18 = 40.
  CHECK(frame.at(model.pixelOf({0, 1, 1.183})) == glm::ivec3(40, 42, 50));
}

TEST_CASE("each light has its own S, as worked out by hand") {
  // (1.5, 0, 2.5) is on a dark tile, and sees all three lamps. They are 4.087 high:
  //   1 at x = -2.602, z =  2.602, so N.L = 4.087 / 5.792, and it adds (103, 40, 18);
  //   2 at x =  2.004, z =  3.086, so N.L = 4.087 / 4.160, and it adds (38, 96, 35);
  //   3 at x =  3.436, z = -1.319, so N.L = 4.087 / 5.919, and it adds (19, 31, 86).
  // (-1.5, 0, 0.5) is on a pale tile. Lamp 1 adds (142, 56, 25), and the white ball hides lamp 3.
  Lesson lesson(thisLesson());
  const Model model;
  const glm::ivec2 open = model.pixelOf({1.5, 0, 2.5});
  const glm::ivec2 hidden = model.pixelOf({-1.5, 0, 0.5});
  const glm::ivec3 ambient(35, 36, 43);
  const glm::ivec3 first(103, 40, 18);
  const glm::ivec3 second(38, 96, 35);
  const glm::ivec3 third(19, 31, 86);
  CHECK(difference(lesson.frame().at(open), ambient + first + second + third) <= 1);
  const glm::ivec3 withThree = lesson.frame().at(hidden);
  lesson.press('l');
  CHECK(difference(lesson.frame().at(open), ambient + first) <= 1);
  CHECK(difference(lesson.frame().at(hidden), {39 + 142, 41 + 56, 49 + 25}) <= 1);
  lesson.press('l');
  CHECK(difference(lesson.frame().at(open), ambient + first + second) <= 1);
  CHECK(lesson.frame().at(hidden) == withThree);
}

TEST_CASE("a highlight has the value worked out by hand, and vanishes in shadow") {
  // One lamp is at (4.613, 2.996, 0), and the eye at (0, 6.829, 9.329). At the point below, the
  // white ball's normal lies halfway between the two, so N.H = 1; and N.L = 0.682. Green is 255 *
  // (0.86 * (0.19 + 0.682 * 0.30) + 0.9 * 0.30) = 155.
  Lesson lesson(thisLesson());
  lesson.input("l<right 45><down 5>");
  const Vector onBall(0.768, 1.877, 0.627);
  glm::ivec2 pixel = Model().pixelOf(onBall);
  lesson.setClock(6000);
  CHECK(difference(lesson.frame().at(pixel), {255, 155, 102}) <= 1);
  lesson.setClock(12400);  // The yellow ball's centre is 0.11 from the ray to the lamp.
  CHECK(lesson.frame().at(pixel) == glm::ivec3(40, 42, 50));
  lesson.press('g');
  move(lesson, kHighlightPose, {{0, 32}, {90, 33}, {800, 600}, 12400});
  lesson.input("<out 20><in 6>");
  Model zoomed;
  zoomed.eyeDistance = 20 / std::pow(1.1, 6);
  pixel = zoomed.pixelOf(onBall);
  CHECK(difference(lesson.frame().at(pixel), {40 + 172, 42 + 69, 50 + 32}) <= 1);
}

TEST_CASE("in every pose each light's S is right, and the tiles change no pixel") {
  Lesson lesson(thisLesson());
  Random random(amount("SHADOW_SEED", 1));
  Model model;
  const int poses = amount("SHADOW_POSES", 20);
  int shadowed = 0;
  for (int pose = 0; pose < poses; ++pose) {
    INFO("pose ", pose);
    Model next = randomPose(random);
    move(lesson, model, next);
    const int steps = random.integer(0, 17);  // from the furthest to the nearest
    lesson.input("<out 20><in " + std::to_string(steps) + ">");
    next.eyeDistance = std::max(20 / std::pow(1.1, steps), 4.0);
    model = next;
    const Tally tally = compareVisibility(lesson, model);
    CHECK(tally.wrong == 0);
    shadowed += tally.shadowed;
    for (int epsilon = 0; epsilon < 3; ++epsilon) {
      const Image withTiles = lesson.frame();
      lesson.press('t');
      CHECK(countDifferent(withTiles, lesson.frame()) == 0);
      lesson.input("te");
    }
  }
  CHECK(shadowed > 1000 * poses);
  MESSAGE(shadowed, " shadowed pixels judged in ", poses, " poses");
}

TEST_CASE("lamps at the horizon, overhead and at the eye's back are right too") {
  for (const glm::ivec2 light : {glm::ivec2(0, 3), {0, 90}, {0, 33}, {180, 3}}) {
    Lesson lesson(thisLesson());
    const Model model{{0, 4}, light, {240, 180}, 1500};
    move(lesson, {}, model);
    const Tally tally = compareVisibility(lesson, model);
    CHECK(tally.shadowed > 100);
    CHECK(tally.wrong == 0);
  }
}

TEST_CASE("the lamps and the camera go all the way round") {
  Lesson lesson(thisLesson(), {{"-geometry", "200x150"}});
  const Image before = lesson.frame();
  lesson.input("<right 120>");
  for (int quarter = 0; quarter < 4; ++quarter) lesson.drag(225, 0);
  CHECK(countDifferent(before, lesson.frame()) == 0);
}

TEST_CASE("with no epsilon, too much, or rays that pass the lamp, S is wrong") {
  for (const std::string keys : {"", "e", "ee", "f"}) {
    INFO("keys ", keys);
    Lesson lesson(thisLesson());
    const Model model{{28, 50}, {-45, 6}, {320, 240}, 1500, 14};  // where `f` goes
    lesson.input("ff");
    move(lesson, model, model);
    lesson.input(keys);
    const int wrong = compareVisibility(lesson, model).wrong;
    CHECK((keys.empty() ? wrong == 0 : wrong > 100));
  }
}

TEST_CASE("a right click names the blocker, and a second one puts the answer away") {
  Lesson lesson(thisLesson());
  const size_t usualLines = lesson.readout().size();
  const glm::ivec2 pixel = Model().pixelOf({-1.5, 0, 0.5});
  rightClick(lesson, pixel);
  CHECK(lesson.value("pixel").find("(floor)") != std::string::npos);
  CHECK(lesson.value("ambient") == "39 41 49");
  CHECK(lesson.value("light 1") == "S=1, diffuse 142 56 25");
  CHECK(lesson.value("light 3") == "S=0, blocked by white ball");
  rightClick(lesson, pixel);
  CHECK(lesson.readout().size() == usualLines);

  rightClick(lesson, Model().pixelOf({0, 0.7, 1.09}));
  CHECK(lesson.value("light 3") == "S=0, faces away");
  rightClick(lesson, {400, 599});
  CHECK(lesson.value("pixel") == "400, 0 (nothing)");
  lesson.resize(100, 100);
  CHECK(lesson.readout().size() == usualLines);
}

TEST_CASE("the terms of an explanation add up to the pixel") {
  Lesson lesson(thisLesson(), {{"-geometry", "200x150"}});
  lesson.setClock(1500);
  const Image frame = lesson.frame();
  Random random(amount("SHADOW_SEED", 1));
  int highlights = 0;
  for (int i = 0; i < amount("SHADOW_CASES", 60); ++i) {
    // Every other click is among the white ball's highlights.
    const glm::ivec2 pixel = i % 2 ? glm::ivec2(random.integer(90, 110), random.integer(84, 92))
                                   : glm::ivec2(random.integer(0, 199), random.integer(0, 70));
    rightClick(lesson, pixel);
    glm::ivec3 sum(0);
    glm::ivec3 onScreen(-1);
    for (const ReadoutLine& line : lesson.readout()) {
      const bool isHighlight = line.label.rfind("specular", 0) == 0;
      const bool isDiffuse = line.value.rfind("S=1", 0) == 0;
      if (line.label == "ambient" || isDiffuse || isHighlight) sum += levelsIn(line.value);
      if (line.label == "on screen") onScreen = levelsIn(line.value);
      highlights += isHighlight;
    }
    CHECK(onScreen == frame.at(pixel));
    CHECK(difference(glm::min(sum, 255), onScreen) <= 3);  // Each of seven terms is rounded.
    rightClick(lesson, pixel);
  }
  CHECK(highlights > 5);
}

TEST_CASE("in any scene, the tiles' short lists give the colours that trace() does") {
  constexpr float kEpsilon = 0.001f;
  const glm::ivec2 size(10 * kBatch, 7 * kBatch);
  Random random(amount("SHADOW_SEED", 1));
  int skipped = 0;
  int emptyTiles = 0;
  for (int i = 0; i < amount("SHADOW_CASES", 30); ++i) {
    const Scene scene = randomScene(random);
    const Camera camera = randomCamera(random, size);
    Picture plain;
    Picture fast;
    plain.resize(size);
    fast.resize(size);
    plain.paint(camera, {{0, 0}, size},
                [&](const Ray& ray) { return trace(ray, scene, kEpsilon); });
    for (int index = 0; index < 10 * 7; ++index) {
      const glm::ivec2 low = kBatch * glm::ivec2(index % 10, index / 10);
      const Tile tile{low, low + kBatch};
      if (const auto few = faster::sceneFor(tile, scene, camera, kEpsilon)) {
        fast.paint(camera, tile, [&](const Ray& ray) { return trace(ray, *few, kEpsilon); });
        skipped += int(scene.spheres.size() - few->spheres.size());
      } else {
        fast.fill(tile, scene.background);
        ++emptyTiles;
      }
    }
    CHECK_MESSAGE(plain.pixels == fast.pixels, "scene ", i);
  }
  CHECK(skipped > 1000);
  CHECK(emptyTiles > 0);
}

TEST_CASE("a ray's colour does not depend on the other rays of its batch") {
  Random random(amount("SHADOW_SEED", 1));
  for (int i = 0; i < amount("SHADOW_CASES", 30); ++i) {
    const Scene scene = randomScene(random);
    const Camera camera = randomCamera(random, {100, 100});
    Floats x;
    Floats y;
    for (int lane = 0; lane < kBatch; ++lane) {
      x[lane] = random.integer(0, 99);
      y[lane] = random.integer(0, 99);
    }
    const Vectors together = trace(camera.rayThrough(x, y), scene, 0.001f);
    for (int lane = 0; lane < kBatch; ++lane) {
      const Vectors alone = trace(camera.rayThrough(x[lane], y[lane]), scene, 0.001f);
      CHECK(glm::distance(alone[0], together[lane]) < 1e-5f);
    }
  }
}

TEST_CASE("with S = 1 everywhere, a surface that turns from a lamp loses nothing") {
  Random random(amount("SHADOW_SEED", 1));
  const auto alwaysLit = [](const Surface&, const Path&, int) { return Floats(1); };
  for (int i = 0; i < amount("SHADOW_CASES", 300); ++i) {
    const Scene scene = randomScene(random);
    const Camera camera = randomCamera(random, {100, 100});
    const Ray ray = camera.rayThrough(random.real(0, 99), random.real(0, 99));
    const Surface surface = firstSurface(ray, scene.spheres, scene.floor);
    const glm::vec3 unshadowed = shade(surface, scene, alwaysLit)[0];
    CHECK(glm::all(glm::greaterThanEqual(unshadowed + 1e-5f, trace(ray, scene, 0.001f)[0])));
  }
}
