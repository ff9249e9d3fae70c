#include "textbook.h"

#include <GL/glew.h>

namespace textbook {

// The depth buffer has only the window's pixels, so a larger map is made in tiles, by sliding its
// viewport under the window.
void copyMap(const shadow_map::ShadowMap& map, glm::ivec2 windowSize,
             const shadow_map::Draw& drawCasters) {
  glPushAttrib(GL_VIEWPORT_BIT | GL_SCISSOR_BIT | GL_TEXTURE_BIT);
  glEnable(GL_SCISSOR_TEST);
  for (int y = 0; y < map.size; y += windowSize.y) {
    for (int x = 0; x < map.size; x += windowSize.x) {
      const glm::ivec2 tile = glm::min(windowSize, map.size - glm::ivec2(x, y));
      glViewport(-x, -y, map.size, map.size);
      glScissor(0, 0, tile.x, tile.y);
      shadow_map::drawDepth(map, drawCasters);
      glBindTexture(GL_TEXTURE_2D, map.texture);
      glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, tile.x, tile.y);
    }
  }
  glPopAttrib();
  glClear(GL_DEPTH_BUFFER_BIT);
}

// A window of one pixel would need a million tiles, and cannot show a fine map anyway.
int affordableSize(int size, glm::ivec2 windowSize) {
  constexpr int kMaxTiles = 512;
  const glm::ivec2 tiles = (size - 1) / windowSize + 1;
  return tiles.x * tiles.y <= kMaxTiles ? size : affordableSize(size / 2, windowSize);
}

}  // namespace textbook
