// Compiles a submission, and links it with the harness.
#pragma once

#include "tests/judge/building/sources.h"

// Returns the program, which lies in `into`. Throws a Refusal if it does not compile.
std::filesystem::path buildProgram(const Submission& submission, const std::filesystem::path& into);
