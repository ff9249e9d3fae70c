// Photographs every program of the course in the same few views, and compares two sets of pictures.
#pragma once

#include <filesystem>

#include "tests/support/lesson.h"

struct Program {
  std::string name;            // in the build's harness folder
  std::filesystem::path code;  // the folder that holds its technique
  bool isLesson;
};

// The lessons, the one-page programs and the programs of your_scene.
std::vector<Program> allPrograms();

struct Album {
  std::string driver;
  std::vector<Image> pictures;  // one for each view
};

// `file` is the program's name, or the path of another build of it.
Album photograph(const Program& program, const std::string& file, Launch launch = {});

// A pixel differs if it is more than `levels` outside the range of the colours that the other
// picture has within `reach` pixels of it. Two pictures agree if no more than `share` of them do.
struct Bound {
  int levels;
  int reach;
  double share;
};

// Prints the share of pixels that differ in each view. Where that is too many, it saves both
// pictures in build/failures, under names that start with `name`.
bool agree(const Album& album, const Album& reference, const Bound& bound, const std::string& name);

// Whether the bound would notice that the album's shadows were missing.
bool noticesShadows(const Album& album, const Bound& bound);
