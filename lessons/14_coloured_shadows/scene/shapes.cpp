#include "shapes.h"

#include <cmath>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "plan.h"

namespace {

constexpr float kTextureMetres = 3.2f;
constexpr float kCellMetres = 0.8f;

// A soft light, which fades over `range` metres and wraps round what it falls on.
struct Glow {
  glm::vec3 position;
  glm::vec3 colour;
  float range;
};

const Glow kGlows[] = {
    {{0, 4.5f, -4.8f}, {0.16f, 0.17f, 0.36f}, 4},       // the great window
    {{-0.5f, 1.2f, 1.5f}, {0.3f, 0.23f, 0.17f}, 3.5f},  // what the floor throws back
    {{2.6f, 0.7f, 0.8f}, {0.26f, 0.09f, 0.12f}, 1.8f},  // and the rose on it
    {{0, 1.5f, -5.2f}, {0.34f, 0.17f, 0.03f}, 1.3f},    // the altar's candles
    {{-5.2f, 1.9f, -5}, {0.75f, 0.42f, 0.12f}, 1.3f},   // the candlesticks
    {{5.6f, 1.9f, -5}, {0.75f, 0.42f, 0.12f}, 1.3f},
};

// One flat ambient colour would hide every shape that the sun misses, which is most of the room.
// The floor gets less, which keeps the colours on it pure.
glm::vec3 ambientAt(const glm::vec3& point, const glm::vec3& normal) {
  glm::vec3 sum(0.07f, 0.08f, 0.115f);
  for (const Glow& glow : kGlows) {
    const glm::vec3 towards = (glow.position - point) / glow.range;
    const float facing = 0.55f + 0.45f * glm::dot(normal, glm::normalize(towards));
    sum += glow.colour * facing * facing / (1 + glm::dot(towards, towards));
  }
  const bool isFloor = normal.y > 0.99f && point.y < 0.1f;
  return sum * (isFloor ? 0.8f : 2.4f);
}

struct Vertex {
  glm::vec3 point;
  glm::vec3 normal;
  glm::vec3 ambient;
};

// The normal is taken just inside the edge, where a ball's pole has one too.
Vertex vertexAt(const Surface& surface, glm::vec2 at) {
  constexpr float kStep = 0.002f;
  const glm::vec2 in = glm::clamp(at, 2 * kStep, 1 - 2 * kStep);
  const glm::vec3 across = surface(in.x + kStep, in.y) - surface(in.x - kStep, in.y);
  const glm::vec3 up = surface(in.x, in.y + kStep) - surface(in.x, in.y - kStep);
  const glm::vec3 point = surface(at.x, at.y);
  const glm::vec3 normal = glm::normalize(glm::cross(across, up));
  return {point, normal, ambientAt(point, normal)};
}

void addVertex(const Vertex& vertex, const Material& material, bool isLevel) {
  const glm::vec3& point = vertex.point;
  const glm::vec2 onStone(isLevel ? point.x : point.x + point.z, isLevel ? point.z : point.y);
  glTexCoord2fv(glm::value_ptr(onStone / kTextureMetres));
  glColor3fv(glm::value_ptr(vertex.ambient * material.colour));
  glNormal3fv(glm::value_ptr(vertex.normal));
  glVertex3fv(glm::value_ptr(point));
}

void useMaterial(const Material& material) {
  glMaterialfv(GL_FRONT, GL_DIFFUSE, glm::value_ptr(glm::vec4(material.colour, 1)));
  glBindTexture(GL_TEXTURE_2D, material.texture);
  if (material.texture == 0) {
    glDisable(GL_TEXTURE_2D);
  } else {
    glEnable(GL_TEXTURE_2D);
  }
}

int cellsIn(float metres) { return int(std::ceil(metres / kCellMetres)); }

}  // namespace

GLuint makeTexture(const Picture& picture, GLint wrap) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA8, picture.size.x, picture.size.y, GL_RGB, GL_FLOAT,
                    picture.texels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  return texture;
}

glm::vec3 roundAbout(float turns) {
  const float angle = glm::two_pi<float>() * turns;
  return {std::sin(angle), 0, std::cos(angle)};
}

void drawSurface(const Material& material, glm::ivec2 cells, const Surface& surface) {
  const auto rowAt = [&](int row) {
    std::vector<Vertex> vertices;
    for (int column = 0; column <= cells.x; ++column) {
      vertices.push_back(vertexAt(surface, glm::vec2(column, row) / glm::vec2(cells)));
    }
    return vertices;
  };
  const bool isLevel = std::abs(vertexAt(surface, {0.3f, 0.3f}).normal.y) > 0.99f;
  useMaterial(material);
  std::vector<Vertex> below = rowAt(0);
  for (int row = 1; row <= cells.y; ++row) {
    const std::vector<Vertex> above = rowAt(row);
    glBegin(GL_TRIANGLE_STRIP);
    for (int column = 0; column <= cells.x; ++column) {
      addVertex(above[column], material, isLevel);
      addVertex(below[column], material, isLevel);
    }
    glEnd();
    below = above;
  }
}

void drawRectangle(const Material& material, glm::vec3 corner, glm::vec3 across, glm::vec3 up) {
  drawSurface(material, {cellsIn(glm::length(across)), cellsIn(glm::length(up))},
              [&](float u, float v) { return corner + u * across + v * up; });
}

void drawBox(const Material& material, glm::vec3 low, glm::vec3 high) {
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 across = glm::mat3(1)[(axis + 1) % 3] * (high - low);
    const glm::vec3 up = glm::mat3(1)[(axis + 2) % 3] * (high - low);
    drawRectangle(material, low, up, across);
    drawRectangle(material, high, -across, -up);
  }
}

void drawBall(const Material& material, glm::vec3 centre, float radius) {
  drawSurface(material, {20, 10}, [&](float u, float v) {
    const float angle = glm::pi<float>() * v;
    return centre + radius * (std::sin(angle) * roundAbout(u) - glm::vec3(0, std::cos(angle), 0));
  });
}

void drawTube(const Material& material, float radius, int pieces, const Curve& curve) {
  drawSurface(material, {pieces, 5}, [&](float u, float v) {
    const glm::vec3 along = glm::normalize(curve(u + 0.001f) - curve(u - 0.001f));
    const glm::vec3 round = radius * roundAbout(v + 0.5f);
    return curve(u) + glm::vec3(-along.y * round.x, along.x * round.x, round.z);
  });
}

void drawTurned(const Material& material, glm::vec3 base, int sides, const Outline& outline) {
  for (size_t i = 1; i < outline.size(); ++i) {
    const int rows = cellsIn(glm::distance(outline[i - 1], outline[i]));
    drawSurface(material, {sides, rows}, [&](float u, float v) {
      const glm::vec2 at = glm::mix(outline[i - 1], outline[i], v);
      return base + at.x * roundAbout(u) + glm::vec3(0, at.y, 0);
    });
  }
}
