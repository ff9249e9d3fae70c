#include "readers.h"

#include "files.h"
#include "text.h"

Shape readShape(const std::filesystem::path& file) {
  const std::string format = lowerCase(file.extension().u8string());
  if (format == ".obj") return readObj(readBytes(file), file);
  if (format == ".off") return readOff(readBytes(file), file);
  if (format == ".ply") return readPly(readBytes(file), file);
  if (format == ".stl") return readStl(readBytes(file), file);
  return readWithAssimp(readBytes(file), file);
}
