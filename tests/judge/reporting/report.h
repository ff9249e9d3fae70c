// What the judge writes. Whatever came from a student stays text in all of it.
#pragma once

#include <filesystem>

#include "tests/judge/grading/grade.h"

// table.cpp
std::string tableRow(const std::string& name, const Grade& grade);
void writeTable(const std::filesystem::path& csvFile, const std::string& rows);

// pages.cpp. A page holds its own pictures, so that it can be sent on alone.
void writePage(const std::filesystem::path& htmlFile, const std::string& name, const Grade& grade);
std::string pageName(const std::string& name);  // the name of a student's page in a class's report
std::string indexRow(const std::string& name, const Grade& grade);
void writeIndex(const std::filesystem::path& htmlFile, const std::string& rows);
void setCourseAddress(const std::string& address);  // where a page's links lead

// text.cpp
std::string statusInWords(Status status);
std::string causesInWords(const Grade& grade);
std::string inPercent(double share);  // without the sign
std::string joined(const Strings& names);
std::string printable(const std::string& text);  // valid UTF-8, with no control codes but newlines
std::string shortened(const std::string& text);  // to its start and its end
void writeText(const std::filesystem::path& file, const std::string& text);
