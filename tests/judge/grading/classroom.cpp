#include "tests/judge/grading/classroom.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <set>

#include "tests/judge/reporting/report.h"

namespace fs = std::filesystem;

namespace {

// An archive gets a row too, so that no student is left out in silence.
bool isArchive(const fs::path& file) {
  static const std::set<fs::path> endings = {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz"};
  return endings.count(file.extension()) > 0;
}

Paths findSubmissions(const fs::path& folder, const fs::path& report) {
  Paths found;
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    std::error_code unreadable;
    if (isLitter(entry) || fs::equivalent(entry, report, unreadable)) continue;
    const bool isWork = isSource(entry) || isArchive(entry);
    if (isWork || fs::is_directory(entry, unreadable)) found.push_back(entry);
  }
  std::sort(found.begin(), found.end());
  if (found.empty()) throw Refusal(BadUsage, folder.string() + " holds no submission");
  return found;
}

Grade gradeOne(const fs::path& path, const Options& options, const Display& display) {
  if (!isArchive(path) || fs::is_directory(path)) return gradeSources({path}, options, display);
  Grade grade;
  grade.status = DoesNotCompile;
  grade.message = "it is an archive: unpack it into a folder";
  return grade;
}

}  // namespace

void gradeClass(const fs::path& submissions, const fs::path& into, const Options& options,
                int jobs) {
  const Paths paths = findSubmissions(submissions, into);
  fs::create_directories(into);
  std::vector<Row> rows(paths.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    const Display display;  // A server draws for one client at a time.
    for (size_t i = next++; i < paths.size(); i = next++) {
      const std::string name = paths[i].filename();
      const Grade grade = gradeOne(paths[i], options, display);
      rows[i] = rowFor(name, grade);
      writePage(into / rows[i].page, name, grade);
      std::cout << printable(name + ": " + grade.message) + "\n" << std::flush;
    }
  };
  std::vector<std::future<void>> workers(std::min(size_t(jobs), paths.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  writeTable(into / "grades.csv", rows);
  writeIndex(into / "index.html", rows);
}
