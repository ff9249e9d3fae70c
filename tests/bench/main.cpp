// Times every lesson, for the tables and the plot of lessons/speed.md.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/bench/growth.h"
#include "tests/bench/measure.h"

namespace {

const glm::ivec2 kSizes[] = {{320, 240}, kUsualSize, {1920, 1080}};

// Two methods, each as the keys that lead to it from the start.
struct Rivalry {
  std::string lesson;
  std::string title;
  std::string ours;
  std::string rival;
  bool shadowsAlone = false;  // compare the cost of shadows: a frame with them, less one without
};

const Rivalry kRivalries[] = {
    {"04", "skipping lit blocks, against 25 whole frames", "1", "b"},
    {"07", "one pass, against the copy and two passes", "1", "b"},
    {"07", "one pass, against a framebuffer object and two passes", "1", ""},
    {"10", "silhouette against a volume for each polygon, both with the shortcuts", "o", "ob"},
    {"10", "shortcuts against the tutorial method, 70,000 triangles, shadows alone", "]]o", "]]bb",
     true},
    {"12", "against all pairs, 1,000 polygons", "nn", "nnb"},
    {"13", "against one map of 8192, the smallest with as little error", "", "b]]]]]]"},
    {"15", "against the mean of 25 frames with hard shadows", "", "b"}};

// Each value of a key that cycles, and one step of a key that has a partner.
void timeEveryMode(const std::string& lesson) {
  for (const ReadoutLine& line : Lesson(lesson).readout()) {
    if (line.group != "Settings") continue;
    Strings scripts = line.keys;
    if (line.keys.size() == 1) {
      scripts.clear();
      for (const Choice& choice : choicesOf(lesson, line.keys)) {
        if (!choice.keys.empty()) scripts.push_back(choice.keys);
      }
    }
    for (const glm::ivec2& size : kSizes) timeFrames(lesson, scripts, size, 0.1);
  }
}

// A frame's time over the same frame's without shadows. No method can go below 1.
std::string overShadowless(const std::vector<FrameCost>& costs) {
  return fixed(costs[0].milliseconds / costs[1].milliseconds, 1) + "×";
}

std::string lessonRow(const std::string& lesson) {
  std::string row = "| " + lesson + " |";
  for (const glm::ivec2& size : kSizes) {
    row += " " + fixed(timeFrames(lesson, {""}, size, 1)[0].milliseconds, 1) + " ms |";
  }
  const std::vector<FrameCost> costs = timeFrames(lesson, {"", "s"}, kUsualSize, 1);
  const bool hasShadows = lesson != lessonNamed("06");
  row += " " + (hasShadows ? overShadowless(costs) : "") + " |";

  const Load load = measureLoad(lesson);
  row += " " + fixed(load.animating, 0) + "% |";
  row += " " + fixed(std::max(load.paused, load.minimised), 1) + "% |";

  const double warm = timeStart(lesson).milliseconds;
  const double cold = timeStart(lesson, {{}, {"MESA_SHADER_CACHE_DISABLE=true"}}).milliseconds;
  row += " " + fixed(warm / 1000, 2) + " s (" + fixed(cold / 1000, 2) + ") |";
  return row + " " + fixed(costs[0].peakMegabytes, 0) + " MB |\n";
}

std::string loadingRow(const std::string& lesson, int thousands) {
  const FrameCost cost = timeStart(lesson, {{writeModel(1000 * thousands)}});
  return "| ↳ with an OBJ file of " + std::to_string(thousands) + "k triangles | | | | | | | " +
         fixed(cost.milliseconds / 1000, 2) + " s | " + fixed(cost.peakMegabytes, 0) + " MB |\n";
}

std::string rivalryRow(const std::string& lesson, const Rivalry& rivalry) {
  Strings scripts = {rivalry.ours, rivalry.rival};
  if (rivalry.shadowsAlone) scripts.push_back(rivalry.ours + "s");
  std::string row = "| ↳ " + rivalry.title + " |";
  for (const glm::ivec2& size : kSizes) {
    const std::vector<FrameCost> costs = timeFrames(lesson, scripts, size, 4);
    const double base = rivalry.shadowsAlone ? costs[2].milliseconds : 0;
    const double ratio = (costs[1].milliseconds - base) / (costs[0].milliseconds - base);
    row += " **" + fixed(ratio, 1) + "×** |";
  }
  return row + " | | | | |\n";
}

// A program of lessons/your_scene, on its garden and on a hundred copies of it.
std::string yourSceneRow(const std::string& program) {
  std::string row = "| " + program + " |";
  for (const char* scene : {"", "_crowd"}) {
    const std::vector<FrameCost> costs = timeFrames(program + scene, {"", "s"}, kUsualSize, 2);
    row += " " + fixed(costs[0].milliseconds, 1) + " ms | " + overShadowless(costs) + " |";
  }
  return row + "\n";
}

std::string yourSceneTable() {
  std::string table =
      "\n| Your scene, at 800×600 | Garden | Over no shadows | A hundred gardens | Over no shadows "
      "|\n"
      "|---|--:|--:|--:|--:|\n";
  for (const std::string& lesson : allLessons()) {
    const std::string program = "with" + lesson.substr(2);
    if (!std::filesystem::exists(SOURCE_DIR "/lessons/your_scene/" + program + ".cpp")) continue;
    table += yourSceneRow(program);
  }
  return table;
}

// The shadow mask's test program, built with no optimiser, as a reader's g++ line does.
std::string buildUnoptimised() {
  std::string program = BUILD_DIR "/harness/mask_habits_O0";
  const std::string harness = "@" BUILD_DIR "/harness/link.txt";
  const std::string script = R"(
    cd "$0" && "$1" -std=c++17 -I. tests/lessons/15_shadow_mask/programs/habits.cpp \
      lessons/your_scene/scene.cpp lessons/15_shadow_mask/shadow_mask*.cpp "$2" -o "$3")";
  const Outcome outcome = run({"sh", "-c", script, SOURCE_DIR, CXX_COMPILER, harness, program});
  if (outcome.status != 0) throw std::runtime_error(outcome.errors);
  return program;
}

// The time of `frames` of the first program's frames, over one of the second's.
std::string ratioRow(const std::string& title, const Entrant& over, const Entrant& under,
                     int frames = 1) {
  constexpr double kSeconds = 10;  // A turn of the slowest pair takes more than one.
  std::string row = "| " + title + " |";
  for (const glm::ivec2& size : {kSizes[1], kSizes[2]}) {
    const std::vector<FrameCost> costs = race({over, under}, size, kSeconds);
    row += " " + fixed(frames * costs[0].milliseconds / costs[1].milliseconds, 2) + "× |";
  }
  return row + "\n";
}

// With no habit chosen, mask_habits is with_shadow_mask with keys for the penumbra and the lights.
std::string shadowMaskTable() {
  const Entrant hard{"mask_habits"};
  const Entrant soft{"with_shadow_mask"};
  const std::string unoptimised = buildUnoptimised();
  std::string table = "\n| The shadow mask, in the garden | 800×600 | 1920×1080 |\n|---|--:|--:|\n";
  table += ratioRow("Hard, over with_shadow_map", hard, {"with_shadow_map"});
  table += ratioRow("25 frames of with_shadow_map, over soft", {"with_shadow_map"}, soft, 25);
  table += ratioRow("with_soft_shadow over soft, in a hundred gardens", {"with_soft_shadow_crowd"},
                    {"with_shadow_mask_crowd"});
  table += ratioRow("Three lights over one, hard", {"mask_habits", "23"}, hard);
  table += ratioRow("Three lights over one, soft", {"mask_habits", "23p"}, soft);
  table += ratioRow("-O0 over optimised, hard", {unoptimised}, hard);
  return table + ratioRow("-O0 over optimised, soft", {unoptimised, "p"}, soft);
}

void publish(const std::string& table) {
  const std::string file = SOURCE_DIR "/lessons/speed.md";
  const std::string begin = "<!-- bench -->\n";
  const std::string end = "<!-- end -->";
  std::string page;
  std::getline(std::ifstream(file), page, '\0');
  const size_t from = page.find(begin);
  const size_t to = page.find(end, from);
  if (to == std::string::npos) throw std::runtime_error(file + " has no place for the table");
  std::ofstream(file) << page.substr(0, from) << begin << table << "\n" << page.substr(to);
}

std::string heading() {
  std::ifstream processors("/proc/cpuinfo");
  std::string model;
  for (std::string line; std::getline(processors, line);) {
    if (line.rfind("model name", 0) == 0) model = " of an " + line.substr(line.find(':') + 2);
  }
  return "Measured by `make bench` on " + Lesson(allLessons()[0]).driver() + ", with " +
         std::to_string(std::stoi(run({"nproc"}).output)) + " cores" + model +
         ".\n\n"
         "| Lesson | 320×240 | 800×600 | 1920×1080 | Over no shadows | CPU | CPU at rest | Start "
         "(first ever) | Peak "
         "memory |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
}

}  // namespace

// With a lesson's number as its argument, it prints that lesson's rows and publishes nothing. With
// "mask", it prints the shadow mask's table alone.
int main(int argc, char** argv) try {
  const bool whole = argc < 2 || !*argv[1];
  std::string table;
  const auto add = [&](const std::string& text) {
    std::cout << text << std::flush;
    table += text;
  };
  if (!whole && argv[1] == std::string("mask")) {
    add(shadowMaskTable());
    return 0;
  }
  add(heading());
  for (const std::string& lesson : whole ? allLessons() : Strings{lessonNamed(argv[1])}) {
    add(lessonRow(lesson));
    for (const Rivalry& rivalry : kRivalries) {
      if (lessonNamed(rivalry.lesson) == lesson) add(rivalryRow(lesson, rivalry));
    }
    if (lesson == lessonNamed("10")) add(loadingRow(lesson, 100) + loadingRow(lesson, 1000));
    if (whole) timeEveryMode(lesson);
  }
  if (whole) {
    add(yourSceneTable());
    add(shadowMaskTable());
    plotGrowth();
    publish(table);
  }
  std::cout << "Every mode's figures are in " BUILD_DIR "/bench.tsv\n";
} catch (const std::exception& error) {
  std::cerr << "bench: " << error.what() << "\n";
  return 1;
}
