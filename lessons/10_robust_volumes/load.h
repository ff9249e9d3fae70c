// The steps from a file to a Shape. Each throws std::runtime_error with the cause, in one line.
#pragma once

#include <cstddef>
#include <filesystem>

#include "model.h"

constexpr std::size_t kMaxFileMegabytes = 500;
constexpr std::size_t kMaxTriangles = 5'000'000;

Shape readShape(const std::filesystem::path& file);
