// Reads a model file through Assimp, if the lesson was built with it, and reports to the user.
#include "load.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <new>
#include <utility>

#ifdef HAVE_ASSIMP

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/Importer.hpp>
#include <map>

namespace {

// The disk as Assimp sees it: some files are replaced by bytes in memory.
class Overlay : public Assimp::DefaultIOSystem {
 public:
  void replace(const std::filesystem::path& file, std::string bytes) {
    files_[file] = std::move(bytes);
  }

  bool Exists(const char* name) const override {
    return files_.count(std::filesystem::u8path(name)) > 0 || DefaultIOSystem::Exists(name);
  }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const auto found = files_.find(std::filesystem::u8path(name));
    if (found == files_.end()) return DefaultIOSystem::Open(name, mode);
    const std::string& bytes = found->second;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

 private:
  std::map<std::filesystem::path, std::string> files_;
};

}  // namespace

Shape readShape(const std::filesystem::path& file) {
  Prepared prepared = prepare(file);
  std::filesystem::path standIn = std::filesystem::absolute(file);
  standIn.replace_extension(std::filesystem::u8path(prepared.extension));
  Overlay* overlay = new Overlay;
  Assimp::Importer importer;
  importer.SetIOHandler(overlay);  // which the importer deletes
  overlay->replace(standIn, std::move(prepared.bytes));
  overlay->replace(standIn.parent_path() / kMaterialsFile, std::move(prepared.materials));

  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION  // Only some versions would turn the model.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
#endif
  const aiScene* scene = importer.ReadFile(standIn.u8string(), 0);
  if (scene == nullptr) refuse(importer.GetErrorString());
  return shapeOf(*scene, file);
}

#else

Shape readShape(const std::filesystem::path&) {
  refuse("reading a model needs Assimp: install it (libassimp-dev) and rebuild");
}

#endif

namespace {

std::string oneLine(const std::filesystem::path& file, const std::string& message) {
  std::string line = file.u8string() + ": " + message;
  const auto isControl = [](unsigned char letter) { return letter < ' '; };
  std::replace_if(line.begin(), line.end(), isControl, ' ');
  return line + '\n';
}

// It stays in force, since whatever the caller builds from the model needs memory too.
void explainLackOfMemory(const std::filesystem::path& file) {
  static std::string line;
  line = oneLine(file, "there is not enough memory for this model");
  std::set_new_handler([] {
    std::fputs(line.c_str(), stderr);
    std::_Exit(EXIT_FAILURE);
  });
}

// Once it has lived for a second, it prints each step that it is told of.
class Progress {
 public:
  Progress(const std::filesystem::path& file, const char* firstStep)
      : step_(firstStep), watcher_(std::async(std::launch::async, &Progress::watch, this, file)) {}
  ~Progress() { finished_.set_value(); }

  void begin(const char* step) { step_ = step; }

 private:
  void watch(const std::filesystem::path& file) {
    const char* printed = nullptr;
    while (finish_.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
      if (printed == step_) continue;
      printed = step_;
      std::fputs(oneLine(file, printed).c_str(), stdout);
      std::fflush(stdout);
    }
  }

  std::atomic<const char*> step_;
  std::promise<void> finished_;
  std::future<void> finish_ = finished_.get_future();
  std::future<void> watcher_;
};

}  // namespace

void checkTriangleCount(std::size_t count) {
  if (count <= kMaxTriangles) return;
  refuse("the model is over the limit of " + std::to_string(kMaxTriangles) + " triangles");
}

void complain(const std::filesystem::path& file, const std::string& message) {
  std::fputs(oneLine(file, message).c_str(), stderr);
}

Model loadModel(const std::filesystem::path& file) try {
  explainLackOfMemory(file);
  Progress progress(file, "reading the file...");
  Shape shape = readShape(file);
  progress.begin("joining its triangles...");
  return makeModel(std::move(shape));
} catch (const std::exception& error) {
  complain(file, error.what());
  std::exit(EXIT_FAILURE);
}
