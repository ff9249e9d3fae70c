#include "tests/judge/grading/classroom.h"

#include <algorithm>
#include <iostream>

#include "tests/judge/building/scratch.h"
#include "tests/judge/grading/apart.h"
#include "tests/judge/reporting/report.h"

namespace fs = std::filesystem;

namespace {

Paths findSubmissions(const fs::path& folder, const fs::path& report) {
  Paths found;
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    std::error_code unreadable;
    if (isLitter(entry) || fs::equivalent(entry, report, unreadable)) continue;
    const bool isWork = isSource(entry) || isArchive(entry);  // No student is left out in silence.
    if (isWork || fs::is_directory(entry, unreadable)) found.push_back(entry);
  }
  std::sort(found.begin(), found.end());
  if (found.empty()) throw Refusal(BadUsage, folder.string() + " holds no submission");
  return found;
}

}  // namespace

void gradeClass(const fs::path& submissions, const fs::path& into, const Options& options,
                int jobs) {
  const Paths paths = findSubmissions(submissions, into);
  fs::create_directories(into);
  const Scratch rows;  // where each process leaves its row of the table, and of the index
  const auto rowFile = [&](int student, const char* ending) {
    return rows.path + "/" + std::to_string(student) + ending;
  };
  const auto report = [&](int student, const Grade& grade) {
    const std::string name = paths[student].filename();
    writePage(into / pageName(name), name, grade);
    writeText(rowFile(student, ".csv"), tableRow(name, grade));
    writeText(rowFile(student, ".html"), indexRow(name, grade));
    std::cout << printable(name + ": " + grade.message) + "\n" << std::flush;
  };
  const std::vector<int> endings = runApart(int(paths.size()), jobs, [&](int student) {
    report(student, gradeSources({paths[student]}, options));
    return 0;
  });

  Grade lost;
  lost.status = BadUsage;
  lost.message = kJudgeFailed;
  std::string table;
  std::string index;
  for (int student = 0; student < int(paths.size()); ++student) {
    if (endings[student] != 0) report(student, lost);
    table += readText(rowFile(student, ".csv"));
    index += readText(rowFile(student, ".html"));
  }
  writeTable(into / "grades.csv", table);
  writeIndex(into / "index.html", index);
}
