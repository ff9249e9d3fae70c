#include "paint.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "noise.h"

namespace {

// `texelAt` takes (s, t) to (grey, alpha).
template <class Function>
GLuint paint(glm::ivec2 size, GLenum minFilter, const Function& texelAt) {
  std::vector<glm::u8vec4> texels;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec2 texel = texelAt((glm::vec2(x, y) + 0.5f) / glm::vec2(size));
      texels.emplace_back(255.f * glm::clamp(glm::vec4(glm::vec3(texel.x), texel.y), 0.f, 1.f));
    }
  }
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minFilter);
  if (minFilter == GL_NEAREST) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, minFilter == GL_LINEAR_MIPMAP_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               texels.data());
  return texture;
}

struct Leaf {
  glm::vec2 middle;
  glm::vec2 along;
  float grey;
};

// They spiral outwards like a sunflower's seeds, and point away from the middle.
std::vector<Leaf> sprayOfLeaves() {
  constexpr int kLeaves = 40;
  constexpr float kGoldenAngle = 2.4f;
  Dice dice(1);
  std::vector<Leaf> leaves;
  for (int i = kLeaves; i > 0; --i) {
    const float angle = kGoldenAngle * i;
    const float reach = 0.39f * glm::pow(float(i) / kLeaves, 0.55f);
    const float heading = angle + dice.roll(-0.8f, 0.8f);
    leaves.push_back({0.5f + reach * glm::vec2(glm::cos(angle), glm::sin(angle)),
                      {glm::cos(heading), glm::sin(heading)},
                      dice.roll(0.78f, 0.94f)});
  }
  return leaves;
}

}  // namespace

GLuint paintGrass() {
  return paint({256, 256}, GL_LINEAR_MIPMAP_NEAREST, [](glm::vec2 place) {
    const float grey = 0.72f + 0.07f * noise(8.f * place, 8) + 0.1f * noise(32.f * place, 32) +
                       0.14f * noise(128.f * place, 128);
    return glm::vec2(grey, 1);
  });
}

GLuint paintLeaves() {
  constexpr float kSolidRadius = 0.26f;  // The middle has no gaps.
  const glm::vec2 halfSize(0.105f, 0.052f);
  const std::vector<Leaf> leaves = sprayOfLeaves();
  return paint({256, 256}, GL_NEAREST, [&](glm::vec2 place) {
    glm::vec2 texel(0.66f, glm::distance(place, glm::vec2(0.5f)) < kSolidRadius);
    for (const Leaf& leaf : leaves) {
      const glm::vec2 offset = place - leaf.middle;
      const float along = glm::dot(offset, leaf.along) / halfSize.x;
      const float across = glm::dot(offset, {-leaf.along.y, leaf.along.x}) / halfSize.y;
      const float inside = 1 - along * along - glm::abs(across);
      if (inside > 0) texel = {leaf.grey + 0.13f * along - (across > 0 ? 0.08f : 0), 1};
    }
    return texel;
  });
}

GLuint paintClouds() {
  return paint({1024, 128}, GL_LINEAR, [](glm::vec2 place) {
    const glm::vec2 wisp(16 * place.x, 13 * glm::sqrt(place.y));
    const float density = 0.55f * noise(wisp, 16) + 0.25f * noise(2.f * wisp, 32) +
                          0.13f * noise(4.f * wisp, 64) + 0.07f * noise(8.f * wisp, 128);
    const float fade =
        glm::smoothstep(0.f, 0.2f, place.y) * glm::smoothstep(0.f, 0.3f, 1 - place.y);
    return glm::vec2(1, fade * glm::smoothstep(0.5f, 0.78f, density));
  });
}
