// Reads the formats that hold whole scenes through Assimp, if the lesson was built with it.
#include "load.h"

namespace fs = std::filesystem;

#ifdef HAVE_ASSIMP

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "load_text.h"

namespace {

// The disk as Assimp sees it: the model is bytes in memory, and what it names is searched for.
class Disk : public Assimp::DefaultIOSystem {
 public:
  Disk(fs::path model, std::string bytes) : model_(std::move(model)), bytes_(std::move(bytes)) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (fs::u8path(name) != model_) {
      return DefaultIOSystem::Open(findNeighbour(model_, name).u8string().c_str(), mode);
    }
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                      bytes_.size());
  }

 private:
  fs::path model_;
  std::string bytes_;
};

// Assimp leaves out a glTF face with a bad index, and tells only its log.
class LogWatch : public Assimp::LogStream {
 public:
  LogWatch() {
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(this, Assimp::Logger::Warn);
  }
  ~LogWatch() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
    Assimp::DefaultLogger::kill();
  }

  void write(const char* message) override {
    if (contains(message, "out-of-range indices")) sawBadIndex_ = true;
  }
  bool sawBadIndex() const { return sawBadIndex_; }

 private:
  bool sawBadIndex_ = false;
};

// Some files crash Assimp, sound ones too. While this lives, a crash is a refusal.
class CrashWatch {
 public:
  explicit CrashWatch(const fs::path& file) {
    static std::string line;
    line = oneLine(file, "Assimp crashed on this file: export it in another format");
    previous_ = std::signal(SIGSEGV, [](int) {
      std::fputs(line.c_str(), stderr);
      std::_Exit(EXIT_FAILURE);
    });
  }
  ~CrashWatch() { std::signal(SIGSEGV, previous_); }

 private:
  void (*previous_)(int);
};

// When no reader takes a file, Assimp tries them all, and reports whichever failed last.
std::string causeOfFailure(const Assimp::Importer& importer, const fs::path& file) {
  const std::string extension = file.extension().u8string();
  if (!importer.IsExtensionSupported(extension)) {
    return "the format \"" + extension + "\" is not supported: export glTF or OBJ";
  }
  const std::string said = importer.GetErrorString();
  return contains(said, "No suitable reader") ? "the file is damaged, or is not " + extension
                                              : said;
}

}  // namespace

Shape readWithAssimp(std::string bytes, const fs::path& file) {
  const fs::path model = fs::absolute(file);
  LogWatch log;
  Assimp::Importer importer;
  importer.SetIOHandler(new Disk(model, prepare(std::move(bytes), file)));  // which it deletes
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION  // Only some versions would turn the model.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
#endif
  const aiScene* scene = nullptr;
  {
    const CrashWatch crashes(file);
    scene = importer.ReadFile(model.u8string(), 0);
  }
  if (log.sawBadIndex()) refuse("a vertex index is out of range");
  if (scene == nullptr) refuse(causeOfFailure(importer, file));
  return shapeOf(*scene, file);
}

#else

Shape readWithAssimp(std::string, const fs::path&) {
  refuse("all but OBJ, STL, PLY and OFF need Assimp: install it (libassimp-dev) and rebuild");
}

#endif
