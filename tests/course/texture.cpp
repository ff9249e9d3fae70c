// common/texture, on files that ImageMagick writes in each of their usual kinds.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/course/files.h"
#include "tests/support/lesson.h"

namespace {

// 37 by 21 pixels: `top` above, and `left` and `right` below. `format` is as in "PNG48:".
std::string paint(const std::string& format, const Strings& colours, const Strings& options = {}) {
  Strings command = {"convert", "-size", "37x21", "xc:" + colours[0], "-alpha", "set"};
  for (const int i : {1, 2}) {
    const std::string place = i == 1 ? "+0+11" : "+19+11";
    command.insert(command.end(), {"(", "-size", "19x10", "xc:" + colours[i], ")", "-geometry",
                                   place, "-compose", "Copy", "-composite"});
  }
  command.insert(command.end(), options.begin(), options.end());
  command.push_back(format + "-");
  const Outcome outcome = run(command);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

void checkLook(const std::string& bytes, glm::ivec3 top, glm::ivec3 left, glm::ivec3 right) {
  const Image image = Lesson("show_texture", {{writeFile("look", bytes)}}).frame();
  CHECK(difference(image.at({32, 96}), top) <= 4);
  CHECK(difference(image.at({32, 32}), left) <= 4);
  CHECK(difference(image.at({96, 32}), right) <= 4);
}

void checkRefusal(const std::string& file, const std::string& cause) {
  const Outcome outcome = run({BUILD_DIR "/harness/show_texture", file}, rendererEnvironment());
  INFO(outcome.errors);
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.rfind(file + ": ", 0) == 0);
  CHECK(outcome.errors.find(cause) != std::string::npos);
  CHECK(std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 1);
}

const Strings kColours = {"#C86432", "#32C864", "#FFFFFF"},
              kGreys = {"#404040", "#A0A0A0", "#FFFFFF"};

}  // namespace

TEST_SUITE_BEGIN("texture");

TEST_CASE("colour images load as they look") {
  const std::pair<const char*, Strings> kinds[] = {
      {"PNG8:", {}},
      {"PNG24:", {}},
      {"PNG24:", {"-interlace", "PNG"}},
      {"PNG32:", {}},
      {"PNG48:", {}},
      {"PNG64:", {}},
      {"BMP:", {}},
      {"BMP3:", {}},
      {"BMP3:", {"-type", "Palette", "-compress", "None"}},
      {"TGA:", {"-orient", "TopLeft"}},
      {"TGA:", {"-orient", "TopLeft", "-compress", "RLE"}},
      {"GIF:", {}},
      {"PPM:", {"-depth", "8"}},
      {"JPEG:", {"-quality", "100"}},
      {"JPEG:", {"-quality", "100", "-interlace", "JPEG"}},
      {"JPEG:", {"-quality", "100", "-colorspace", "CMYK"}}};
  for (const auto& kind : kinds) {
    INFO(std::string(kind.first), " with ", kind.second.size(), " options");
    checkLook(paint(kind.first, kColours, kind.second), {200, 100, 50}, {50, 200, 100},
              {255, 255, 255});
  }
}

TEST_CASE("grey images load as they look") {
  const glm::ivec3 dark(64), light(160), white(255);
  for (const std::string depth : {"8", "16"}) {
    const Strings grey = {"-define", "png:color-type=0", "-define", "png:bit-depth=" + depth};
    checkLook(paint("PNG:", kGreys, grey), dark, light, white);
  }
  checkLook(paint("JPEG:", kGreys, {"-type", "Grayscale", "-quality", "100"}), dark, light, white);
}

TEST_CASE("transparency is kept, with two channels, four, or a palette") {
  const Strings hole = {kGreys[0], kGreys[1], "none"};
  for (const std::string type : {"4", "6"}) {
    checkLook(paint("PNG:", hole, {"-define", "png:color-type=" + type}), glm::ivec3(64),
              glm::ivec3(160), {0, 0, 255});
  }
  checkLook(paint("PNG8:", hole), glm::ivec3(64), glm::ivec3(160), {0, 0, 255});
}

TEST_CASE("no row is lost where only the height is a power of two") {
  const std::string red = run({"convert", "-size", "127x128", "xc:red", "PNG24:-"}).output;
  const Image image = Lesson("show_texture", {{writeFile("red.png", red)}}).frame();
  for (int y = 0; y < image.height; ++y) CHECK(image.at({64, y}) == glm::ivec3(255, 0, 0));
}

TEST_CASE("a disc keeps its transparent corners") {
  const Outcome disc = run({"convert", "-size", "64x64", "xc:none", "-fill", "#C85A3C", "-draw",
                            "circle 32,32 32,4", "PNG:-"});
  const Image image = Lesson("show_texture", {{writeFile("disc.png", disc.output)}}).frame();
  CHECK(image.at({4, 4}) == glm::ivec3(0, 0, 255));
  CHECK(image.at({64, 64}) == glm::ivec3(200, 90, 60));
}

TEST_CASE("a photo's pixels are used as stored, whatever its Exif tag says") {
  using namespace std::string_literals;
  const std::string upsideDown = "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\3\0\0"s;
  std::string photo = paint("JPEG:", kColours, {"-quality", "100"});
  photo.insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + upsideDown + "\0\0\0\0"s);
  checkLook(photo, {200, 100, 50}, {50, 200, 100}, {255, 255, 255});
}

TEST_CASE("a bad file gets one line with its name and the cause") {
  checkRefusal(scratchPath("missing.png"), "No such file");
  checkRefusal(scratchPath("."), "Is a directory");
  checkRefusal(writeFile("empty.png", ""), "empty");
  checkRefusal(writeFile("text.png", "<html>Not found</html>"), "not an image");

  for (const char* format : {"PNG24:", "JPEG:", "BMP3:"}) {
    const std::string whole = paint(format, kColours);
    for (const size_t kept : {size_t(10), whole.size() / 2, whole.size() - 14}) {
      checkRefusal(writeFile("cut", whole.substr(0, kept)), "truncated");
    }
  }
  const std::string tga = paint("TGA:", kColours);
  checkRefusal(writeFile("cut", tga.substr(0, tga.size() / 2)), "truncated");

  const std::string png = paint("PNG24:", kColours);
  std::string wide = png;
  wide[18] = '\x40';  // The width's third byte: 16,421 pixels.
  checkRefusal(writeFile("wide.png", wide), "too large");

  const std::string huge = writeFile("huge.png", png);
  std::filesystem::resize_file(huge, 129 << 20);
  checkRefusal(huge, "larger than 128 MB");
  std::filesystem::remove(huge);
}

TEST_SUITE_END();
