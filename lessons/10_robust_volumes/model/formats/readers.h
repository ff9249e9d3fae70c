// From a file to a Shape. Each of these throws std::runtime_error with the cause.
#pragma once

#include <filesystem>

#include "../shape.h"

// Chooses one of the readers below by the file's extension.
Shape readShape(const std::filesystem::path& file);

Shape readObj(std::string bytes, const std::filesystem::path& file);
Shape readOff(std::string bytes, const std::filesystem::path& file);
Shape readPly(std::string bytes, const std::filesystem::path& file);
Shape readStl(std::string bytes, const std::filesystem::path& file);
Shape readWithAssimp(std::string bytes, const std::filesystem::path& file);
