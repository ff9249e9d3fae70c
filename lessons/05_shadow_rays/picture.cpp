#include "picture.h"

#include <GL/glew.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace shadow_rays {
namespace {

constexpr int kTileSide = 2 * kBatch;

// Red is the lowest byte, which on a little-endian CPU is the first.
void store(const Vectors& colour, std::uint32_t* run) {
  constexpr std::uint32_t kOpaque = 0xff000000;
  const Floats red = min(255 * colour.x + 0.5f, 255);
  const Floats green = min(255 * colour.y + 0.5f, 255);
  const Floats blue = min(255 * colour.z + 0.5f, 255);
  for (int i = 0; i < kBatch; ++i) {
    run[i] = int(red[i]) | int(green[i]) << 8 | int(blue[i]) << 16 | kOpaque;
  }
}

}  // namespace

Camera::Camera(const glm::mat4& view, const glm::mat4& projection, glm::ivec2 windowSize) {
  const glm::mat4 toWorld = glm::inverse(view);
  const glm::vec2 middle = glm::vec2(windowSize - 1) / 2.f;
  eye = toWorld[3];
  right = 2 / (projection[0][0] * windowSize.x) * toWorld[0];
  up = 2 / (projection[1][1] * windowSize.y) * toWorld[1];
  corner = -glm::vec3(toWorld[2]) - middle.x * right - middle.y * up;
}

Ray Camera::rayThrough(const Floats& x, const Floats& y) const {
  return {eye, normalize(corner + x * right + y * up)};
}

// No pixel depends on another, so each core takes the next row of tiles until none is left.
void forEachTile(glm::ivec2 windowSize, const std::function<void(const Tile&)>& work) {
  std::atomic<int> nextY = 0;
  const auto takeRows = [&] {
    for (int y = nextY.fetch_add(kTileSide); y < windowSize.y; y = nextY.fetch_add(kTileSide)) {
      for (int x = 0; x < windowSize.x; x += kTileSide) {
        const glm::ivec2 low(x, y);
        work({low, glm::min(low + kTileSide, windowSize)});
      }
    }
  };
  std::vector<std::future<void>> others(std::max(std::thread::hardware_concurrency(), 1U) - 1);
  for (std::future<void>& other : others) other = std::async(takeRows);
  takeRows();
  for (std::future<void>& other : others) other.get();
}

void Picture::resize(glm::ivec2 windowSize) {
  size = windowSize;
  rowLength = (size.x + kBatch - 1) / kBatch * kBatch;
  pixels.resize(size_t(rowLength) * size.y);
}

glm::ivec3 Picture::at(glm::ivec2 pixel) const {
  const std::uint32_t packed = pixels[size_t(pixel.y) * rowLength + pixel.x];
  return {packed & 255, packed >> 8 & 255, packed >> 16 & 255};
}

// A batch is a run of neighbours in a row, which mostly meet the same things.
void Picture::paint(const Camera& camera, const Tile& tile,
                    const std::function<Vectors(const Ray&)>& colourOf) {
  Floats steps;
  for (int i = 0; i < kBatch; ++i) steps[i] = float(i);
  for (int y = tile.low.y; y < tile.high.y; ++y) {
    for (int x = tile.low.x; x < tile.high.x; x += kBatch) {
      const Vectors colour = colourOf(camera.rayThrough(float(x) + steps, float(y)));
      store(colour, &pixels[size_t(y) * rowLength + x]);
    }
  }
}

void Picture::fill(const Tile& tile, const glm::vec3& colour) {
  std::uint32_t run[kBatch];
  store(colour, run);
  for (int y = tile.low.y; y < tile.high.y; ++y) {
    std::fill_n(&pixels[size_t(y) * rowLength + tile.low.x], tile.high.x - tile.low.x, run[0]);
  }
}

// With both matrices the identity, (-1, -1) is the viewport's bottom left corner. Mesa copies all
// that glDrawPixels is given, so it gets a band at a time, which stays in the CPU's cache.
void Picture::show() const {
  constexpr int kBandRows = 128;
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glRasterPos2f(-1, -1);
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, rowLength);
  for (int y = 0; y < size.y; y += kBandRows) {
    const int rows = std::min(kBandRows, size.y - y);
    glDrawPixels(size.x, rows, GL_RGBA, GL_UNSIGNED_BYTE, &pixels[size_t(y) * rowLength]);
    glBitmap(0, 0, 0, 0, 0, rows, nullptr);  // moves the raster position up
  }
  glPopClientAttrib();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glMatrixMode(GL_MODELVIEW);
}

}  // namespace shadow_rays
