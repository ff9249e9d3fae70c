// Asks one pixel why it is dark: which faces of which volumes lie between it and the eye?
#include <GL/glew.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "faults.h"
#include "inspect.h"

namespace inspect {
namespace {

constexpr std::size_t kMostListed = 10;  // so that two lamps' lists fit in the window

struct Ray {
  glm::ivec2 pixel;
  glm::vec3 eye;
  glm::vec3 direction;
};

struct Crossing {
  float distance;
  int step;  // +1 into the volume, -1 out of it
  bool isAtCap;
  Face cap;
};
using Crossings = std::vector<Crossing>;

float read(glm::ivec2 pixel, GLenum buffer) {
  float value = 0;
  glReadPixels(pixel.x, pixel.y, 1, 1, buffer, GL_FLOAT, &value);
  return value;
}

// The point that the depth buffer holds for a pixel, in world space.
std::optional<glm::vec3> surfaceAt(glm::ivec2 pixel) {
  glm::ivec4 viewport;
  glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= viewport[2] || pixel.y >= viewport[3]) return {};
  const float depth = read(pixel, GL_DEPTH_COMPONENT);
  if (depth == 1) return {};
  glm::mat4 view;
  glm::mat4 projection;
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  glGetFloatv(GL_PROJECTION_MATRIX, glm::value_ptr(projection));
  return glm::unProject(glm::vec3(glm::vec2(pixel) + 0.5f, depth), view, projection, viewport);
}

// A ray enters a convex volume by the last plane that it crosses inwards, and leaves by the first
// that it crosses outwards.
Crossing locate(const Volume& volume, const Ray& ray, int step) {
  const bool enters = step > 0;
  Crossing found{enters ? 0 : std::numeric_limits<float>::max(), step, false, volume.cap};
  const auto consider = [&](const Face& face) {
    const float outwards = glm::dot(face.plane, glm::vec4(ray.direction, 0));
    if (enters ? outwards >= 0 : outwards <= 0) return;
    const float distance = -glm::dot(face.plane, glm::vec4(ray.eye, 1)) / outwards;
    if (enters != (distance > found.distance)) return;
    found.distance = distance;
    found.isAtCap = &face == &volume.cap;
  };
  consider(volume.cap);
  for (const Face& side : volume.sides) consider(side);
  return found;
}

// Runs pass 2 or pass 3 again, so that what it finds is what GL counted. Reading the stencil back
// is slow, so it tries many volumes at once, and halves any batch that changes the pixel.
void findCrossings(const Volumes& volumes, const Ray& ray, int step, Crossings& crossings) {
  const Draw faces = [&] { faults::drawFaces(volumes); };
  if (step > 0) {
    countFrontFaces(0, faces);
  } else {
    glClear(GL_STENCIL_BUFFER_BIT);
    countBackFaces(faces);
  }
  if (read(ray.pixel, GL_STENCIL_INDEX) == 0) return;
  if (volumes.size() == 1) {
    crossings.push_back(locate(volumes[0], ray, step));
    return;
  }
  const auto middle = volumes.begin() + std::ptrdiff_t(volumes.size() / 2);
  findCrossings({volumes.begin(), middle}, ray, step, crossings);
  findCrossings({middle, volumes.end()}, ray, step, crossings);
}

Crossings crossingsInOrder(const Volumes& volumes, const Ray& ray) {
  Crossings crossings;
  glPushAttrib(GL_SCISSOR_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(ray.pixel.x, ray.pixel.y, 1, 1);
  findCrossings(volumes, ray, +1, crossings);
  findCrossings(volumes, ray, -1, crossings);
  glPopAttrib();
  std::stable_sort(crossings.begin(), crossings.end(),
                   [](const Crossing& a, const Crossing& b) { return a.distance < b.distance; });
  return crossings;
}

std::string ownerOf(const Face& cap, const Quads& quads) {
  const std::vector<glm::vec3> corners(cap.corners.begin(), cap.corners.end());
  for (const Quad& quad : quads) {
    if (std::is_permutation(quad.corners.begin(), quad.corners.end(), corners.begin())) {
      return quad.name;
    }
  }
  return {};
}

std::string away(float distance) {
  char text[64];
  std::snprintf(text, sizeof text, "  %5.2f away", distance);
  return text;
}

std::string withSign(int number) { return (number < 0 ? "" : "+") + std::to_string(number); }

void list(const Crossings& crossings, const Quads& quads, timing::Lines& answer) {
  const std::size_t listed = std::min(crossings.size(), kMostListed);
  for (std::size_t i = 0; i < listed; ++i) {
    const Crossing& crossing = crossings[i];
    const std::string face = ownerOf(crossing.cap, quads) + (crossing.isAtCap ? " cap" : " side");
    answer.push_back({"", away(crossing.distance), withSign(crossing.step) + " " + face});
  }
  if (listed == crossings.size()) return;
  int rest = 0;
  for (std::size_t i = listed; i < crossings.size(); ++i) rest += crossings[i].step;
  answer.push_back(
      {"", "  " + std::to_string(crossings.size() - listed) + " more", withSign(rest)});
}

}  // namespace

void explain(glm::ivec2 pixel, int lampNumber, const Volumes& volumes, const Quads& quads,
             const glm::vec3& eye, timing::Lines& answer) {
  const std::optional<glm::vec3> surface = surfaceAt(pixel);
  if (!surface) return;
  const int count = int(read(pixel, GL_STENCIL_INDEX));
  answer.push_back({"", "count for lamp " + std::to_string(lampNumber), std::to_string(count)});
  answer.push_back({"", "  at the eye", std::to_string(faults::countAtEye(volumes, eye))});
  list(crossingsInOrder(volumes, {pixel, eye, glm::normalize(*surface - eye)}), quads, answer);
  answer.push_back({"", away(glm::distance(eye, *surface)), "the surface"});
}

}  // namespace inspect
