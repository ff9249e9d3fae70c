// Reads a model's file, and finds the files that it names.
#pragma once

#include <filesystem>
#include <string>

// Says so if the file is large enough to keep the user waiting.
void announceIfLarge(const std::filesystem::path& file);

std::string readBytes(const std::filesystem::path& file);

// Finds a file that the model names. If there is none, it returns where that should have been.
std::filesystem::path findNeighbour(const std::filesystem::path& model, std::string name);

// Reads such a file. If it cannot, it warns, and returns nothing.
std::string readNeighbour(const std::filesystem::path& model, const std::string& name);
