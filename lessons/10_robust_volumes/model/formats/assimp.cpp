// Reads the formats that hold whole scenes through Assimp, if the lesson was built with it.
#include "../messages.h"
#include "readers.h"

namespace fs = std::filesystem;

#ifdef HAVE_ASSIMP

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <csignal>
#include <cstdlib>

#include "assimp_steps.h"
#include "files.h"
#include "text.h"

namespace {

// The disk as Assimp sees it: the model is bytes in memory, and what it names is searched for.
class Disk : public Assimp::IOSystem {
 public:
  Disk(fs::path model, std::string bytes) : model_(std::move(model)), bytes_(std::move(bytes)) {}

  bool Exists(const char* name) const override { return real_.Exists(name); }
  char getOsSeparator() const override { return real_.getOsSeparator(); }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (fs::u8path(name) == model_) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                        bytes_.size());
    }
    const fs::path neighbour = findNeighbour(model_, name);
    announceIfLarge(neighbour);
    return real_.Open(neighbour.u8string().c_str(), mode);
  }

 private:
  Assimp::DefaultIOSystem real_;
  fs::path model_;
  std::string bytes_;
};

// Assimp leaves out a glTF face with a bad index, and tells only its log.
struct LogWatch : Assimp::LogStream {
  void write(const char* message) override {
    sawBadIndex |= contains(message, "out-of-range indices");
  }
  bool sawBadIndex = false;
};

// Some files crash Assimp, sound ones too. Here a crash is a refusal.
const aiScene* readUnderWatch(Assimp::Importer& importer, const fs::path& file) {
  static std::string crashLine;
  crashLine = oneLine(file, "Assimp crashed on this file: export it in another format");
  const auto usualHandler = std::signal(SIGSEGV, [](int) {
    std::fputs(crashLine.c_str(), stderr);
    std::_Exit(EXIT_FAILURE);
  });
  LogWatch log;
  Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(&log);
  const aiScene* scene = importer.ReadFile(fs::absolute(file).u8string(), 0);
  Assimp::DefaultLogger::get()->detachStream(&log);
  Assimp::DefaultLogger::kill();
  std::signal(SIGSEGV, usualHandler);
  if (log.sawBadIndex) refuse("a vertex index is out of range");
  return scene;
}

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
  const bool isZip64 = bytes.rfind("PK", 0) == 0 && contains(bytes, "PK\6\6");
  Assimp::Importer importer;
  bytes = prepare(std::move(bytes), file);
  importer.SetIOHandler(new Disk(fs::absolute(file), std::move(bytes)));  // which it deletes
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION  // Only some versions would turn the model.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
#endif
  const aiScene* scene = readUnderWatch(importer, file);
  if (isZip64 && (scene == nullptr || !scene->HasMeshes())) {
    refuse("no mesh came out of this ZIP64 archive, which older Assimps cannot unpack: export STL");
  }
  if (scene == nullptr) refuse(causeOfFailure(importer, file));
  return shapeOf(*scene, file);
}

#else

Shape readWithAssimp(std::string, const fs::path&) {
  refuse("all but OBJ, STL, PLY and OFF need Assimp: install it (libassimp-dev) and rebuild");
}

#endif
