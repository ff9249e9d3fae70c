// A test's own account of a lesson's camera, to work out where a point of the scene must appear.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

inline glm::vec3 direction(float azimuthDegrees, float elevationDegrees) {
  const float azimuth = glm::radians(azimuthDegrees);
  const float elevation = glm::radians(elevationDegrees);
  const float level = glm::cos(elevation);
  return {level * glm::sin(azimuth), glm::sin(elevation), level * glm::cos(azimuth)};
}

struct Camera {
  glm::vec3 eye;
  glm::vec3 centre;
  float lensDegrees = 40;  // from the bottom of the window to its top
  glm::vec2 window{800, 600};

  // From the bottom left, as in an Image.
  glm::ivec2 pixelOf(const glm::vec3& point) const {
    const glm::mat4 view = glm::lookAt(eye, centre, glm::vec3(0, 1, 0));
    const glm::mat4 projection =
        glm::perspective(glm::radians(lensDegrees), window.x / window.y, 0.5f, 100.f);
    return glm::project(point, view, projection, glm::vec4(0, 0, window));
  }
};

inline Camera orbiting(glm::vec3 centre, float distance, float azimuthDegrees,
                       float elevationDegrees) {
  return {centre + distance * direction(azimuthDegrees, elevationDegrees), centre};
}
