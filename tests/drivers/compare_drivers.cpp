// Runs every program on other OpenGL drivers, and compares its pictures with llvmpipe's.
// Usage: compare_drivers FOLDER, where `make test-drivers` has put mesa11/ and mesa26/.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/drivers/comparison.h"

namespace {

namespace fs = std::filesystem;

// Drivers filter textures each in their own way, and may put an edge or a line one pixel aside.
constexpr int kLevels = 16;
constexpr int kReach = 1;

struct Driver {
  std::string name;
  std::string callsItself;  // in GL_RENDERER or GL_VERSION
  Strings environment;
  double share = 0;  // of the pixels, that may differ
};

std::vector<Driver> otherDrivers(const std::string& folder) {
  return {
      // The classic rasteriser shares no drawing code with llvmpipe, and has GL 2.1, as a Mac does.
      // The filtered edge of a coarse shadow comes out differently on it.
      {"mesa11",
       "Software Rasterizer, OpenGL 2.1 Mesa 11.",
       {"LIBGL_DRIVERS_PATH=" + folder + "/mesa11", "LD_LIBRARY_PATH=" + folder + "/mesa11/lib64",
        "LD_PRELOAD=libGL.so.1"},
       0.01},
      {"mesa26",
       "Mesa 26.",
       {"GALLIUM_DRIVER=llvmpipe", "LD_LIBRARY_PATH=" + folder + "/mesa26/lib"},
       0.002},
      // It keeps depth as floats. It ignores clip planes and line widths, and hangs in feedback.
      {"swiftshader",
       "SwiftShader",
       {"GALLIUM_DRIVER=zink", "VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json"},
       0.005}};
}

// Whether it makes a depth map, outside inspect*.cpp. Lesson 08's six need clip planes as well.
bool testsFloatDepth(const Program& program) {
  if (program.code.filename() == "08_point_shadow_map") return false;
  for (const fs::path& file : fs::directory_iterator(program.code)) {
    if (file.extension() != ".cpp" || file.stem().string().rfind("inspect", 0) == 0) continue;
    std::string code;
    std::getline(std::ifstream(file), code, '\0');
    if (code.find("GL_DEPTH_COMPONENT") != std::string::npos) return true;
  }
  return false;
}

Album photographOn(const Driver& driver, const Program& program) {
  Album album = photograph(program, program.name, {{}, driver.environment});
  if (album.driver.find(driver.callsItself) == std::string::npos) {
    throw std::runtime_error("the driver that answered is " + album.driver);
  }
  return album;
}

bool drawsAlike(const Program& program, const Driver& driver, const Album& reference) try {
  const Bound bound{kLevels, kReach, driver.share};
  if (program.name != "06_depth_texture" && !noticesShadows(reference, bound)) {
    throw std::runtime_error("it would pass with no shadows");
  }
  Album album = photographOn(driver, program);
  if (driver.name == "swiftshader") album.pictures.pop_back();  // the view with wide lines
  return agree(album, reference, bound, program.name + "." + driver.name);
} catch (const std::runtime_error& error) {
  std::cout << program.name << "." << driver.name << " FAILS: " << error.what() << std::endl;
  return false;
}

std::vector<Program> programsToCompare() {
  std::vector<Program> programs;
  for (const Program& program : allPrograms()) {
    programs.push_back(program);
    if (program.name.rfind("with_", 0) == 0 && testsFloatDepth(program)) {
      programs.push_back({program.name + "_cliff", program.code, false});
    }
  }
  return programs;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("name the folder that holds the drivers");
  setenv("SHADOW_RENDERER", "any", 1);
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  const Driver llvmpipe{"llvmpipe", "llvmpipe", {"GALLIUM_DRIVER=llvmpipe"}};
  bool allAlike = true;
  for (const Program& program : programsToCompare()) {
    const Album reference = photographOn(llvmpipe, program);
    for (const Driver& driver : otherDrivers(fs::absolute(argv[1]))) {
      if (driver.name == "swiftshader" && !testsFloatDepth(program)) continue;
      allAlike &= drawsAlike(program, driver, reference);
    }
  }
  return allAlike ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "compare_drivers: " << error.what() << "\n";
  return 1;
}
