#include "tests/drivers/comparison.h"

#include <cstdio>
#include <glm/glm.hpp>

namespace {

namespace fs = std::filesystem;

struct View {
  const char* keys;  // They follow those of the view before.
  int milliseconds;
};

const View kViews[] = {{"", 1500},                       // the start
                       {"s", 1500},                      // no shadows
                       {"s<left 3><drag 40 10>", 4000},  // another camera and light
                       {"b", 6500},                      // the textbook's method
                       {"bv", 9000}};                    // the hidden thing, often drawn in lines

bool isStray(const Image& image, glm::ivec2 pixel, const Image& other, const Bound& bound) {
  glm::ivec3 low(255);
  glm::ivec3 high(0);
  for (int y = pixel.y - bound.reach; y <= pixel.y + bound.reach; ++y) {
    for (int x = pixel.x - bound.reach; x <= pixel.x + bound.reach; ++x) {
      if (!other.contains(x, y)) continue;
      low = glm::min(low, glm::ivec3(other(x, y)));
      high = glm::max(high, glm::ivec3(other(x, y)));
    }
  }
  const glm::ivec3 colour = image.at(pixel);
  return difference(colour, glm::clamp(colour, low, high)) > bound.levels;
}

double shareThatDiffers(const Image& a, const Image& b, const Bound& bound) {
  if (a.width != b.width || a.height != b.height) return 1;
  int count = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      count += isStray(a, {x, y}, b, bound) || isStray(b, {x, y}, a, bound);
    }
  }
  return double(count) / double(a.values.size());
}

}  // namespace

std::vector<Program> allPrograms() {
  const fs::path lessons = SOURCE_DIR "/lessons";
  std::vector<Program> programs;
  for (const std::string& name : allLessons()) {
    const fs::path folder = lessons / name;
    programs.push_back({name, folder, true});
    if (fs::exists(folder / "one_page/main.cpp")) {
      programs.push_back({name.substr(0, 2) + "_one_page", folder / "one_page", false});
    }
    const std::string starter = "with" + name.substr(2);
    if (fs::exists(lessons / "your_scene" / (starter + ".cpp"))) {
      programs.push_back({starter, folder, false});
    }
  }
  return programs;
}

Album photograph(const Program& program, const std::string& file, Launch launch) {
  launch.isLesson = program.isLesson;
  launch.arguments = {"-geometry", "400x300"};
  Lesson running(file, launch);
  Album album{running.driver(), {}};
  for (const auto& [keys, milliseconds] : kViews) {
    running.input(keys);
    running.setClock(milliseconds);
    album.pictures.push_back(running.frame());
  }
  return album;
}

bool agree(const Album& album, const Album& reference, const Bound& bound,
           const std::string& name) {
  bool allAgree = true;
  std::printf("%-36s", name.c_str());
  for (size_t view = 0; view < album.pictures.size(); ++view) {
    const double share = shareThatDiffers(album.pictures[view], reference.pictures[view], bound);
    std::printf(" %6.2f%%", 100 * share);
    if (share <= bound.share) continue;
    allAgree = false;
    const std::string start = BUILD_DIR "/failures/" + name + "." + std::to_string(view + 1);
    fs::create_directories(BUILD_DIR "/failures");
    album.pictures[view].save(start + ".png");
    reference.pictures[view].save(start + ".expected.png");
  }
  std::puts(allAgree ? "" : "  FAILS: see " BUILD_DIR "/failures");
  std::fflush(stdout);
  return allAgree;
}

bool noticesShadows(const Album& album, const Bound& bound) {
  return shareThatDiffers(album.pictures[0], album.pictures[1], bound) > bound.share;
}
