// Chooses a model file's reader, and reports to the user.
#include "load.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <new>
#include <utility>

#include "load_text.h"

namespace {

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

Shape readShape(const std::filesystem::path& file) {
  const std::string format = lowerCase(file.extension().u8string());
  if (format == ".obj") return readObj(readBytes(file), file);
  if (format == ".off") return readOff(readBytes(file), file);
  if (format == ".ply") return readPly(readBytes(file), file);
  if (format == ".stl") return readStl(readBytes(file), file);
  return readWithAssimp(readBytes(file), file);
}

std::string oneLine(const std::filesystem::path& file, const std::string& message) {
  std::string line = file.u8string() + ": " + message;
  const auto isControl = [](unsigned char letter) { return letter < ' '; };
  std::replace_if(line.begin(), line.end(), isControl, ' ');
  return line + '\n';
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
