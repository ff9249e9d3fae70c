#include "common/texture.h"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#define STB_IMAGE_IMPLEMENTATION
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

namespace texture {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxFileMB = 128;
constexpr int kMaxSide = 8192;

[[noreturn]] void fail(const fs::path& file, const std::string& cause) {
  std::fprintf(stderr, "%s: %s\n", file.u8string().c_str(), cause.c_str());
  std::exit(EXIT_FAILURE);
}

fs::path programFile() {
#if defined(_WIN32)
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
  return path;
#elif defined(__APPLE__)
  char path[4096];
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return fs::canonical(path);
#else
  return fs::read_symlink("/proc/self/exe");
#endif
}

// A lesson compiled by hand lies beside textures/. One built or installed by CMake lies in bin/.
fs::path textureFolder() {
  const fs::path folder = programFile().parent_path();
  if (fs::is_directory(folder / "textures")) return folder / "textures";
  return folder.parent_path() / "share" / "shadow-course" / "textures";
}

std::string readFile(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) fail(file, error.message());
  if (size == 0) fail(file, "the file is empty");
  if (size > kMaxFileMB << 20) fail(file, "larger than " + std::to_string(kMaxFileMB) + " MB");
  std::string bytes(size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(bytes.data(), std::streamsize(size))) fail(file, "the file cannot be read");
  return bytes;
}

// stb_image pads some short files in silence, so it reads through this, which notices.
struct Reader {
  std::string_view rest;
  bool ranOut = false;
};

int readBytes(void* from, char* to, int wanted) {
  Reader& reader = *static_cast<Reader*>(from);
  if (reader.rest.empty()) reader.ranOut = true;
  const size_t count = reader.rest.copy(to, wanted);
  reader.rest.remove_prefix(count);
  return int(count);
}

void skipBytes(void* from, int count) {
  std::string_view& rest = static_cast<Reader*>(from)->rest;
  rest.remove_prefix(std::min(size_t(count), rest.size()));
}

int isAtEnd(void* from) { return static_cast<Reader*>(from)->rest.empty(); }

constexpr stbi_io_callbacks kCallbacks = {readBytes, skipBytes, isAtEnd};

bool isPowerOfTwo(int side) { return (side & (side - 1)) == 0; }

// GLU makes mipmaps on any driver, but loses rows when it resizes. Other sizes are left to GL.
GLuint upload(const stbi_uc* pixels, int width, int height) {
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  if (isPowerOfTwo(width) && isPowerOfTwo(height)) {
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  } else {
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  }
  return id;
}

// Why an image of this size cannot be a texture, or nothing if it can.
std::string sizeProblem(int width, int height) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  limit = std::min(limit, kMaxSide);
  if (width > limit || height > limit) {
    return "the image is too large: over " + std::to_string(limit) + " pixels a side";
  }
  const int glVersion = std::atoi(reinterpret_cast<const char*>(glGetString(GL_VERSION)));
  if (glVersion < 2 && !(isPowerOfTwo(width) && isPowerOfTwo(height))) {
    return "this OpenGL driver needs sides that are powers of two";
  }
  return {};
}

}  // namespace

GLuint decode(std::string_view bytes, std::string& whyNot) {
  int width = 0;
  int height = 0;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  if (!stbi_info_from_memory(data, int(bytes.size()), &width, &height, nullptr)) {
    whyNot = "not an image that stb_image reads, or truncated, or far too large";
    return 0;
  }
  whyNot = sizeProblem(width, std::abs(height));  // A top-down BMP has a negative height.
  if (!whyNot.empty()) return 0;

  Reader reader{bytes};
  stbi_set_flip_vertically_on_load(1);  // GL counts rows from the bottom.
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&kCallbacks, &reader, &width, &height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (reader.ranOut) {
    whyNot = "the image is truncated";
  } else if (!pixels) {
    whyNot = std::string("the image is damaged or truncated: ") + stbi_failure_reason();
  }
  return whyNot.empty() ? upload(pixels.get(), width, height) : 0;
}

GLuint load(const std::string& name) {
  const fs::path file = textureFolder() / fs::u8path(name);
  std::string whyNot;
  const GLuint id = decode(readFile(file), whyNot);
  if (id == 0) fail(file, whyNot);
  return id;
}

}  // namespace texture
