#include "point_shadow_map.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/gtc/matrix_transform.hpp>

namespace point_shadow_map {
namespace {

struct Axes {
  glm::vec3 forward;
  glm::vec3 up;
};

const Axes kAxes[] = {{{0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                      {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}}, {{0, -1, 0}, {0, 0, -1}}};

// In light space a pyramid is |x|, |y| <= -z * spread.
Pyramid pyramidOf(const glm::mat4& view, float spread) {
  Pyramid planes = {
      {{1, 0, -spread, 0}, {-1, 0, -spread, 0}, {0, 1, -spread, 0}, {0, -1, -spread, 0}}};
  for (glm::vec4& plane : planes) plane = glm::normalize(plane) * view;
  return planes;
}

// The six near planes make a cube round the lamp. Its corners must stay short of the casters.
glm::mat4 faceProjection(float spread, const glm::vec3& lamp, const Sphere& casters) {
  const float distance = glm::distance(lamp, casters.centre);
  const float nearest = std::max(distance - casters.radius, casters.radius / 25) / 2;
  return glm::perspective(2 * std::atan(spread), 1.f, nearest, distance + casters.radius);
}

// From the sun, or from a lamp this far off, all the casters lie within one face's 90 degrees.
bool oneMapWillDo(const glm::vec4& light, const Sphere& casters) {
  if (light.w == 0) return true;
  const glm::vec3 lamp = light / light.w;
  return glm::distance(lamp, casters.centre) > std::sqrt(2.f) * casters.radius;
}

}  // namespace

void draw(PointShadowMap& cube, const Sphere& casterBounds, const Draw& drawCasters,
          const Draw& drawScene) {
  const glm::vec4 light = shadow_map::lightInWorld();
  if (oneMapWillDo(light, casterBounds)) {
    shadow_map::draw(cube.faces[0].map, casterBounds, drawCasters, drawScene);
    return;
  }
  prepareMaps(cube);
  aimMaps(cube, light / light.w, casterBounds);
  captureMaps(cube, drawCasters);
  for (const Face& face : cube.faces) drawFace(face, drawScene);
}

void prepareMaps(PointShadowMap& cube) {
  for (Face& face : cube.faces) shadow_map::prepareMap(face.map);
}

// A sphere that lies wholly outside any one plane is outside the pyramid.
bool mayTouch(const Sphere& sphere, const Pyramid& pyramid) {
  return std::all_of(pyramid.begin(), pyramid.end(), [&](const glm::vec4& plane) {
    return glm::dot(plane, glm::vec4(sphere.centre, 1)) >= -sphere.radius;
  });
}

void aimMaps(PointShadowMap& cube, const glm::vec3& lamp, const Sphere& casters) {
  for (std::size_t i = 0; i < cube.faces.size(); ++i) {
    Face& face = cube.faces[i];
    face.map.view = glm::lookAt(lamp, lamp + kAxes[i].forward, kAxes[i].up);
    face.map.projection = faceProjection(cube.mapSpread, lamp, casters);
    face.pyramid = pyramidOf(face.map.view, cube.pyramidSpread);
    face.hasCasters = mayTouch(casters, face.pyramid);
  }
}

void captureMaps(const PointShadowMap& cube, const Draw& drawCasters) {
  for (const Face& face : cube.faces) {
    if (face.hasCasters) shadow_map::captureMap(face.map, drawCasters);
  }
}

// Each plane wraps the drawing in one more call of drawClipped.
void drawClippedTo(const Pyramid& pyramid, const Draw& drawAll) {
  Draw wrapped = drawAll;
  for (const glm::vec4& plane : pyramid) {
    wrapped = [plane, inner = wrapped] { shadow_map::drawClipped(plane, inner); };
  }
  wrapped();
}

// Both passes are clipped alike, so that they get the very same depths.
void drawFace(const Face& face, const Draw& drawScene) {
  const Draw drawShadowed = [&] {
    shadow_map::drawDimPass(drawScene);
    shadow_map::addLitPass(face.map, drawScene);
  };
  drawClippedTo(face.pyramid, face.hasCasters ? drawShadowed : drawScene);
}

}  // namespace point_shadow_map
