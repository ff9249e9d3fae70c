// Grades a folder of submissions, each in a process of its own.
#pragma once

#include <filesystem>

#include "tests/judge/grading/options.h"

// Each source file or folder in `submissions` is one student's. Writes a page for each into `into`,
// with index.html and grades.csv, and prints a line as each is done.
void gradeClass(const std::filesystem::path& submissions, const std::filesystem::path& into,
                const Options& options, int jobs);
