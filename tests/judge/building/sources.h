// Finds a submission's files, and makes copies of them that GCC on Linux will take.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

using Paths = std::vector<std::filesystem::path>;

struct Submission {
  Paths sources;
  Paths others;                  // where an #include may find its file
  std::filesystem::path folder;  // where the program runs, and has its images
};

std::string readText(const std::filesystem::path& file);
bool isSource(const std::filesystem::path& file);
bool isArchive(const std::filesystem::path& file);
bool isLitter(const std::filesystem::path& path);  // what editors, archivers and build tools leave

// Each path is a source file, a header, or a folder to take whole.
Submission findSubmission(const Paths& given);

// Copies the sources, and the headers that they reach, into `into`: as UTF-8, with each #include
// naming its file as Linux must, and with `int main` for `void main`. Returns those to compile.
Paths adaptSources(const Submission& submission, const std::filesystem::path& into);
