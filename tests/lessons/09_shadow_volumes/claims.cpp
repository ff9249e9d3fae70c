#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

#include "lessons/09_shadow_volumes/scene.h"
#include "lessons/09_shadow_volumes/shadow_volumes.h"
#include "tests/every_lesson/profile.h"
#include "tests/rays/tracer.h"
#include "tests/support/camera.h"

using namespace shadow_volumes;

Profile profile() {
  Profile lesson;
  lesson.costlyKeys = "r";
  lesson.usesStencil = true;
  lesson.tabStops = 3;
  lesson.rules = Rules{};
  lesson.poseKeys = "e";
  lesson.posesWithEyeInShadow = 5;
  return lesson;
}

namespace {

constexpr float kLampDistance = 5.5f;
constexpr int kAfterCounting = 3;  // the pass

Launch smallWindow() { return {{"-geometry", "400x300"}}; }

const Camera kCamera = orbiting({0, 0.6f, 0}, 11.5f, 9, 30);

glm::vec3 firstLamp() { return kLampDistance * direction(-42, 54); }
glm::vec3 secondLamp() { return kLampDistance * direction(48, 54); }

// Where the cube's centre throws its shadow on the floor.
glm::vec3 cubeShadow(const glm::vec3& lamp) {
  return lamp + (kCubeCentre - lamp) * lamp.y / (lamp.y - kCubeCentre.y);
}

void checkShades(Lesson& lesson, glm::ivec2 litPixel, glm::ivec2 shadowedPixel) {
  const Image shadows = lesson.frame();
  lesson.press('s');
  const Image lit = lesson.frame();
  const Image ambient = lesson.frameWithoutLight();
  CHECK(difference(shadows.at(litPixel), lit.at(litPixel)) <= 2);
  CHECK(difference(shadows.at(shadowedPixel), ambient.at(shadowedPixel)) <= 1);
  for (const glm::ivec2 pixel : {litPixel, shadowedPixel}) {
    CHECK(difference(lit.at(pixel), ambient.at(pixel)) > 60);
  }
}

Verdict checkAgainstRays(Lesson& lesson) {
  Verdict verdict = checkRays(lesson, Rules{});
  CHECK_MESSAGE(verdict.passes(Rules{}), reportFailure(verdict, thisLesson() + "_claim"));
  return verdict;
}

// Right-clicks a pixel, and returns the readout's lines that list a face.
std::vector<ReadoutLine> facesCrossed(Lesson& lesson, glm::ivec2 pixel) {
  lesson.click(2, pixel.x, lesson.size().y - 1 - pixel.y);
  std::vector<ReadoutLine> faces;
  for (const ReadoutLine& line : lesson.readout()) {
    if (line.value[0] == '+' || line.value[0] == '-') faces.push_back(line);
  }
  return faces;
}

std::vector<Tracer::Triangle> trianglesOf(const Quads& quads) {
  std::vector<Tracer::Triangle> triangles;
  for (const Quad& quad : quads) {
    const auto& [a, b, c, d] = quad.corners;
    triangles.insert(triangles.end(), {{a, b, c}, {a, c, d}});
  }
  return triangles;
}

Casters castersOf(const Quads& quads) {
  Casters casters;
  for (const Quad& quad : quads) {
    casters.push_back({{quad.corners.begin(), quad.corners.end()}, quad.isSheet});
  }
  return casters;
}

}  // namespace

TEST_CASE("with the eye outside, the floor behind the cube is ambient and the open floor is lit") {
  Lesson lesson(thisLesson());
  checkShades(lesson, kCamera.pixelOf({1.5f, 0, 3.5f}), kCamera.pixelOf(cubeShadow(firstLamp())));
}

TEST_CASE("with the eye inside the cube's volume, the same holds") {
  Lesson lesson(thisLesson());
  lesson.input("e<drag 0 90>");
  CHECK(checkRays(lesson, Rules{}).eyeInShadow);
  const glm::vec3 eye = kCubeCentre + 0.77f * glm::normalize(kCubeCentre - firstLamp());
  const glm::vec3 ahead = glm::vec3(0, 0.15f, 0) - direction(9, 66);
  const Camera camera{eye, eye + ahead, 80};
  checkShades(lesson, camera.pixelOf({-1.5f, 0, 1.3f}), camera.pixelOf(cubeShadow(firstLamp())));
}

TEST_CASE("each fault fails the ray check whenever it is pressed, and its pose passes without it") {
  Lesson lesson(thisLesson(), smallWindow());
  for (int milliseconds = 0; milliseconds < 16000;
       milliseconds += 16000 / amount("SHADOW_CASES", 3)) {
    lesson.setClock(milliseconds);
    for (const char key : std::string("pticdkn")) {
      INFO("key ", std::string(1, key), " at ", milliseconds, " ms");
      lesson.press(key);
      const Verdict faulty = checkRays(lesson, Rules{});
      CHECK_FALSE(faulty.passes(Rules{}));
      CHECK(faulty.falseShadow + faulty.missedShadow > 200);
      lesson.press(key);
      CHECK(checkAgainstRays(lesson).shadowed > Verdict::kEnoughShadow);
    }
  }
}

TEST_CASE("an eye exactly on a volume's side sees right shadows") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.setClock(1500);
  // Lamp, eye and an edge of the arch all lie in the plane x = z.
  lesson.input("<right 29><down 9><drag 360 -100>");
  for (int pose = 0; pose < 4; ++pose) {
    lesson.input("<down>");
    CHECK(checkAgainstRays(lesson).shadowed > Verdict::kEnoughShadow);
  }
}

TEST_CASE("the shadows are right all the way in, on the orbit and from behind the cube") {
  for (const char* pose : {"<out 40>", "<out 40>e<drag 70 0>"}) {
    Lesson lesson(thisLesson(), smallWindow());
    lesson.input(pose);
    for (int steps = 0; steps <= 40; steps += 5) {
      INFO(std::string(pose), "<in ", steps, ">");
      lesson.setClock(400LL * steps);
      checkAgainstRays(lesson);
      lesson.input("<in 5>");
    }
  }
}

TEST_CASE("the technique works alone, on any polygons and light, whatever state it finds") {
  Launch launch;
  launch.isLesson = false;
  for (const std::string keys : {"", "p", "e", "pe", "o", "em", "ec", "r"}) {
    INFO("keys ", keys);
    Lesson program("pyramid", launch);
    program.input(keys);
    const Verdict verdict = checkAgainstRays(program);
    CHECK(verdict.shadowed > Verdict::kEnoughShadow);
    if (keys == "e") CHECK(verdict.eyeInShadow);
    const Image usual = program.frame();
    program.press('x');
    CHECK(countDifferent(usual, program.frame()) == 0);
    CHECK(countDifferent(usual, program.frame()) == 0);  // The first frame left nothing behind.
  }
}

TEST_CASE("alone, it keeps a floor of quads steady, and names what it lacks") {
  Launch launch;
  launch.isLesson = false;
  Lesson program("pyramid", launch);
  program.press('t');
  const Image first = program.frame();
  for (int frame = 0; frame < 20; ++frame) CHECK(countDifferent(first, program.frame(), 12) == 0);

  program.press('i');
  CHECK_THROWS_WITH_AS(program.frame(), doctest::Contains("needs a perspective"), Ended);
  CHECK_THROWS_WITH_AS(Lesson("pyramid", {{}, {"HARNESS_NO_STENCIL=1"}}).frame(),
                       doctest::Contains("GLUT_STENCIL"), Ended);
}

TEST_CASE("parity goes wrong just where the count is even and not zero") {
  Lesson lesson(thisLesson());
  lesson.setClock(1500);
  // A plain frame takes the lamp from GL, whose rounding may move an edge's pixel. With `c`, which
  // does no harm while the eye is lit, both frames are drawn as faults are.
  lesson.press('c');
  lesson.input("pp");  // to the fault's pose
  const Grid<float> counts = lesson.stencil(kAfterCounting);
  const Image right = lesson.frame();
  lesson.press('p');
  const Image parity = lesson.frame();
  int inOverlaps = 0;
  int elsewhere = 0;
  for (size_t i = 0; i < counts.values.size(); ++i) {
    const int count = int(counts.values[i]);
    (count > 0 && count % 2 == 0 ? inOverlaps : elsewhere) += right.values[i] != parity.values[i];
  }
  CHECK(inOverlaps > 1000);
  CHECK(elsewhere == 0);
}

TEST_CASE("the extremes agree with rays") {
  for (const char* pose : {"<down 99>", "<up 99>", "<down 99>e", "<up 99>e<drag 0 999>",
                           "<right 17><down 8>",  // the lamp straight ahead of the eye
                           "<drag 0 999>", "rr", "rre"}) {
    INFO(std::string(pose));
    Lesson lesson(thisLesson(), smallWindow());
    lesson.input(pose);
    checkAgainstRays(lesson);
  }
}

TEST_CASE("the panel casts away from the lamp only, as the lamp goes round through its plane") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("<left 8><down 11>");
  int mostShadow = 0;
  for (int step = 0; step < 20; ++step) {
    INFO("step ", step);
    lesson.input("<left 2>");
    mostShadow = std::max(mostShadow, checkAgainstRays(lesson).shadowed);
  }
  CHECK(mostShadow > 400 * 300 / 4);
}

TEST_CASE("a second lamp throws its own shadows, and all light adds up") {
  Lesson lesson(thisLesson());
  lesson.press('l');
  const Image shadows = lesson.frame();
  lesson.press('s');
  const Image both = lesson.frame();
  const Image secondOnly = lesson.frameWithoutLight();
  lesson.press('l');
  const Image ambient = lesson.frameWithoutLight();

  const glm::ivec2 open = kCamera.pixelOf({1.5f, 0, 3.5f});
  const glm::ivec2 a = kCamera.pixelOf(cubeShadow(firstLamp()));
  const glm::ivec2 b = kCamera.pixelOf(cubeShadow(secondLamp()));
  CHECK(difference(shadows.at(open), both.at(open)) <= 3);
  CHECK(difference(shadows.at(a), secondOnly.at(a)) <= 3);
  CHECK(difference(shadows.at(b), both.at(b) - secondOnly.at(b) + ambient.at(b)) <= 3);
  CHECK(difference(shadows.at(b), both.at(b)) > 20);
}

TEST_CASE("the readout counts five polygons for each polygon that faces each lamp") {
  Lesson lesson(thisLesson(), {{"-geometry", "40x30"}});
  const auto facing = [](const Quads& quads, glm::vec3 lamp) {
    return std::count_if(quads.begin(), quads.end(), [&](const Quad& quad) {
      return quad.isSheet || glm::dot(quad.normal, lamp - quad.corners[2]) > 0;
    });
  };
  std::string chapter;
  std::getline(std::ifstream(SOURCE_DIR "/lessons/09_shadow_volumes/README.md"), chapter, '\0');
  for (const int ringSides : {4, 8, 16, 32}) {
    const Quads quads = quadsAt(0, ringSides);
    const long first = facing(quads, firstLamp());
    const long second = facing(quads, secondLamp());
    CHECK(std::stoul(lesson.value("caster polygons")) == quads.size());
    CHECK(std::stol(lesson.value("volume polygons")) == 5 * first);
    lesson.press('l');
    CHECK(std::stol(lesson.value("volume polygons")) == 5 * (first + second));
    const std::string row = "| " + lesson.value("r") + " | " + std::to_string(quads.size()) +
                            " | " + std::to_string(5 * first) + " | " +
                            lesson.value("volume polygons") + " |";
    CHECK_MESSAGE(chapter.find(row) != std::string::npos, "the chapter's table lacks ", row);
    lesson.input("lr");
  }
}

TEST_CASE("a right click on the cube's shadow finds the cube's volume, and the floor behind it") {
  Lesson lesson(thisLesson());
  const glm::vec3 point = cubeShadow(firstLamp());
  const std::vector<ReadoutLine> faces = facesCrossed(lesson, kCamera.pixelOf(point));
  REQUIRE_FALSE(faces.empty());
  CHECK(faces.front().value == "+1 cube side");
  CHECK(lesson.value("count for lamp 1") == "1");
  for (const ReadoutLine& line : lesson.readout()) {
    if (line.value != "the surface") continue;
    CHECK(std::abs(std::stof(line.label) - glm::distance(kCamera.eye, point)) < 0.05f);
    CHECK(std::stof(faces.back().label) < std::stof(line.label));
  }
  CHECK(facesCrossed(lesson, {400, 595}).empty());
  CHECK_THROWS(lesson.value("count for lamp 1"));
}

TEST_CASE("the faces that a right click lists are in order, and add up to the stencil's count") {
  Lesson lesson(thisLesson(), {{"-geometry", "160x120"}});
  Random random(amount("SHADOW_SEED", 1));
  int sides = 0;
  int caps = 0;
  for (const char* pose : {"", "e", "kk"}) {
    lesson.input(pose);
    const Grid<float> counts = lesson.stencil(kAfterCounting);
    const Grid<float> depths = lesson.depth(1);
    for (int i = 0; i < amount("SHADOW_CASES", 30); ++i) {
      const int x = random.integer(40, 150);
      const int y = random.integer(20, 90);
      if (depths(x, y) == 1) continue;
      const std::vector<ReadoutLine> faces = facesCrossed(lesson, {x, y});
      int count = std::stoi(lesson.value("  at the eye"));
      float distance = 0;
      for (const ReadoutLine& face : faces) {
        count += std::stoi(face.value);
        if (face.label.find("more") != std::string::npos) continue;
        CHECK(std::stof(face.label) >= distance);
        distance = std::stof(face.label);
        ++(face.value.find("cap") == std::string::npos ? sides : caps);
      }
      CHECK(count == counts(x, y));
      CHECK(count == std::stoi(lesson.value("count for lamp 1")));
    }
  }
  CHECK(sides > 50);
  CHECK(caps > 0);
}

TEST_CASE("a point lies in some volume exactly where its ray to the light is blocked") {
  Random random(amount("SHADOW_SEED", 1));
  const auto real = [&](double low, double high) { return float(random.real(low, high)); };
  int blocked = 0;
  for (int scene = 0; scene < amount("SHADOW_CASES", 50); ++scene) {
    const Quads quads = quadsAt(real(0, 6.3), 4);
    const Tracer tracer(trianglesOf(quads));
    const float azimuth = real(0, 360);
    const glm::vec3 lamp = kLampDistance * direction(azimuth, real(3, 89));
    const bool isSun = scene % 2 == 1;
    const Volumes volumes = shadowVolumes(castersOf(quads), {lamp, isSun ? 0 : 1});
    for (int i = 0; i < 200; ++i) {
      const glm::vec3 point = nudgedClear(volumes, {real(-7, 7), real(0, 3), real(-7, 7)});
      const bool isBlocked = tracer.isBlocked(point, isSun ? 10.f * lamp : lamp - point, 0, 1);
      CHECK((countHolding(volumes, point) > 0) == isBlocked);
      blocked += isBlocked;
    }
  }
  CHECK(blocked > 500);
}

// Inside a solid the lamp would face no polygon of it, and shine straight through.
TEST_CASE("the lamp's orbit passes through no solid") {
  float reach = 0;
  for (int step = 0; step < 63; ++step) {
    for (const Quad& quad : quadsAt(0.1f * step, 8)) {
      if (quad.isSheet) continue;
      for (const glm::vec3& corner : quad.corners) reach = std::max(reach, glm::length(corner));
    }
  }
  CHECK(reach < kLampDistance);
}

TEST_CASE("two volumes cut the side that they share along the same diagonal") {
  const Volumes volumes = shadowVolumes(castersOf(quadsAt(1, 4)), {firstLamp(), 1});
  std::vector<Face> sides;
  for (const Volume& volume : volumes) {
    sides.insert(sides.end(), volume.sides.begin(), volume.sides.end());
  }
  int shared = 0;
  for (const Face& one : sides) {
    for (const Face& other : sides) {
      const auto& a = one.corners;
      const auto& b = other.corners;
      if (&one == &other || !std::is_permutation(a.begin(), a.end(), b.begin())) continue;
      ++shared;
      CHECK((a[0] == b[0] || a[0] == b[2]));
    }
  }
  CHECK(shared > 20);
}

TEST_CASE("a polygon with no area casts nothing, and a repeated corner does no harm") {
  const glm::vec4 lamp(0, 5, 0, 1);
  const CasterPolygon line{{{-1, 1, 0}, {0, 1, 0}, {1, 1, 0}}};
  CHECK(shadowVolumes({line}, lamp).empty());
  const CasterPolygon triangle{{{-1, 1, -1}, {-1, 1, -1}, {1, 1, -1}, {0, 1, 1}}};
  const Volumes volumes = shadowVolumes({triangle}, lamp);
  CHECK(countHolding(volumes, {0, 0, 0}) == 1);
  CHECK(countHolding(volumes, {3, 0, 0}) == 0);
  CHECK(countHolding(volumes, {0, 2, 0}) == 0);
}

TEST_CASE("a right click's answer stays short, however many faces the ray crosses") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.input("rrl");
  const std::vector<ReadoutLine> faces =
      facesCrossed(lesson, kCamera.pixelOf({1.9f, 0.45f, 0.4f}) / 2);
  CHECK(faces.size() <= 22);
  CHECK(std::any_of(faces.begin(), faces.end(), [](const ReadoutLine& line) {
    return line.label.find("more") != std::string::npos;
  }));
}

TEST_CASE("the shadows are right as the ring sweeps through the eye") {
  Lesson lesson(thisLesson(), {{"-geometry", "240x180"}});
  lesson.input("<in 24>");
  for (int milliseconds = 0; milliseconds < 8000; milliseconds += 500) {
    INFO(milliseconds, " ms");
    lesson.setClock(milliseconds);
    checkAgainstRays(lesson);
  }
}

// Seen through a culled wall, a fold in the ring would have a line of false shadow.
TEST_CASE("where the near plane cuts the cube open, its far walls show, and are ambient") {
  Lesson lesson(thisLesson(), smallWindow());
  lesson.setClock(1500);
  lesson.input("e<down 12><drag -350 0>");
  const glm::ivec2 pixel(300, 200);
  const Grid<float> depths = lesson.depth(1);
  CHECK(depths(pixel.x, pixel.y) < 0.7f);  // nearer than 1.7 units
  CHECK(lesson.frame().at(pixel) == lesson.frameWithoutLight().at(pixel));
}
