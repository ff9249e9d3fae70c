// What the judge writes. Whatever came from a student stays text in all of it.
#pragma once

#include <filesystem>

#include "tests/judge/grading/grade.h"

// One student's line in a class's table.
struct Row {
  std::string name;
  Status status = Right;
  std::string errorPercent;
  std::string causes;
  std::string message;
  std::string page;  // a file's name, beside the table
};

// table.cpp
Row rowFor(const std::string& name, const Grade& grade);
std::string statusInWords(Status status);
void writeTable(const std::filesystem::path& csvFile, const std::vector<Row>& rows);

// pages.cpp. A page holds its own pictures, so that it can be sent on alone.
void writePage(const std::filesystem::path& htmlFile, const std::string& name, const Grade& grade);
void writeIndex(const std::filesystem::path& htmlFile, const std::vector<Row>& rows);
void setCourseAddress(const std::string& address);  // where a page's links lead

// text.cpp
std::string printable(const std::string& text);  // valid UTF-8, with no control codes but newlines
std::string shortened(const std::string& text);  // to its start and its end
void writeText(const std::filesystem::path& file, const std::string& text);
