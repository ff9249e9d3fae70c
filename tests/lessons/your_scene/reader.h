// Does with a program of lessons/your_scene what its chapter tells a reader to do.
#pragma once

#include "tests/rays/check.h"

// "garden" is the chapter's own scene. The others are in scenes/.
inline const Strings kScenes = {"garden", "workshop"};

// Copies the files that the chapter's g++ line for `program` names, with their headers and nothing
// else, into an empty folder, and runs that line there. Returns the path of the harnessed program.
std::string buildAsReader(const std::string& program, const std::string& scene);

// The same program as CMake built it, which costs a test no time.
inline std::string prebuilt(const std::string& program, const std::string& scene) {
  return scene == "garden" ? program : program + "_" + scene;
}

// Checks the program at several moments of its lamp's circuit, in windows of several sizes.
void checkAgainstRays(const std::string& path, const Rules& rules);

// The pixels that a cut-out's picture gets wrong, as a share of those in its twin's shadow.
double cutOutError(const std::string& program);
