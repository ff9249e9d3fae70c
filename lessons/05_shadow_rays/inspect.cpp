#include "inspect.h"

#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>
#include <string>

#include "faults.h"
#include "scene.h"

// One ray is a batch of copies of itself, so each result here is read from index 0.
namespace inspect {
namespace {

struct Hit {
  float distance;
  std::string name;
};

Hit firstHit(const Ray& ray, const Scene& scene) {
  Hit first{distanceToFloor(ray, scene.floor)[0], "floor"};
  for (size_t i = 0; i < scene.spheres.size(); ++i) {
    const float distance = distanceToSphere(ray, scene.spheres[i])[0];
    if (distance < first.distance)
      first = {distance, i < kBallNames.size() ? kBallNames[i] : "ball"};
  }
  if (first.distance == kMiss) first.name = "nothing";
  return first;
}

// The picture came with no depth buffer, so one more ray decides whether the eye sees the dot.
void drawDot(const Camera& camera, const Scene& scene, const glm::vec3& point,
             const glm::vec3& colour, float pixels) {
  constexpr float kSlack = 0.02f;  // or a dot on a surface would be hidden by it
  const glm::vec3 offset = point - camera.eye;
  const Ray ray{camera.eye, glm::normalize(offset)};
  if (firstHit(ray, scene).distance < glm::length(offset) - kSlack) return;
  glPushAttrib(GL_POINT_BIT | GL_COLOR_BUFFER_BIT);
  glEnable(GL_POINT_SMOOTH);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize(pixels * timing::magnification());
  glColor3fv(glm::value_ptr(colour));
  glBegin(GL_POINTS);
  glVertex3fv(glm::value_ptr(point));
  glEnd();
  glPopAttrib();
}

void drawDottedRay(const Camera& camera, const Scene& scene, const Ray& ray, float length,
                   const glm::vec3& colour) {
  constexpr float kSpacing = 0.1f;
  for (int i = 1; i * kSpacing < length; ++i) {
    drawDot(camera, scene, ray.origin[0] + i * kSpacing * ray.direction[0], colour, 4);
  }
}

float largest(const glm::vec3& colour) { return glm::max(colour.r, glm::max(colour.g, colour.b)); }

glm::vec3 brightened(const glm::vec3& colour) { return colour / largest(colour); }

std::string levels(const glm::vec3& colour) {
  const glm::ivec3 level = glm::round(255.f * colour);
  return std::to_string(level.r) + " " + std::to_string(level.g) + " " + std::to_string(level.b);
}

// A ray that arrives has its lamp's colour. A blocked one is black, and ends at its blocker.
timing::Lines explainLight(int index, const Surface& surface, const Camera& camera,
                           const Scene& scene, const Visibility& s) {
  const Light& light = scene.lights[index];
  const Path path = pathTo(light, surface);
  const Ray ray = shadowRay(surface, path, faults::epsilon().value);
  const std::string number = std::to_string(index + 1);
  const float share = s(surface, path, index)[0];
  std::string verdict = "S=0, faces away";
  if (share > 0) {
    drawDottedRay(camera, scene, ray, path.length[0], brightened(light.colour));
    verdict = "S=1, diffuse " + levels(diffuse(surface, path, light)[0]);
  } else if (any(facesLight(surface, path))) {
    const Hit blocker = firstHit(ray, scene);
    if (blocker.distance < kMiss) drawDottedRay(camera, scene, ray, blocker.distance, glm::vec3(0));
    verdict = "S=0, blocked by " + blocker.name;
  }
  timing::Lines lines = {{"", "light " + number, verdict}};
  const float shines = faults::highlightsIgnoreS() ? facesLight(surface, path)[0] : share;
  const glm::vec3 highlight = shines * specular(surface, path, light)[0];
  if (255 * largest(highlight) >= 0.5f)
    lines.push_back({"", "specular " + number, levels(highlight)});
  return lines;
}

Vectors showS(const Surface& surface, const Scene& scene, const Visibility& s, int light) {
  const Floats shading = abs(dot(surface.normal, surface.towardsEye));
  const Floats grey =
      0.7f * s(surface, pathTo(scene.lights[light], surface), light) + 0.3f * shading;
  return where(surface.distance < kMiss, Vectors(grey, grey, grey), scene.background);
}

}  // namespace

void drawLamps(const Camera& camera, const Scene& scene) {
  for (const Light& light : scene.lights) {
    drawDot(camera, scene, light.position, brightened(light.colour), 14);
  }
}

// With just enough shading to tell the balls from the floor.
Visibility chooseS(const Scene& scene, bool shadowsOn) {
  if (shadowsOn) return faults::byShadowRay(scene);
  return [](const Surface& surface, const Path& path, int) { return facesLight(surface, path); };
}

Vectors traceInSteps(const Ray& ray, const Scene& scene, const Visibility& s, int shownLight) {
  const Surface surface = firstSurface(ray, scene.spheres, scene.floor);
  if (shownLight) return showS(surface, scene, s, shownLight - 1);
  if (!faults::highlightsIgnoreS()) return shade(surface, scene, s);
  return shade(surface, scene, s) + faults::blockedHighlights(surface, scene, s);
}

timing::Lines explain(glm::ivec2 asked, const Picture& picture, const Camera& camera,
                      const Scene& scene, const Visibility& s) {
  const glm::ivec2 at(asked.x, picture.size.y - 1 - asked.y);
  if (at != glm::clamp(at, glm::ivec2(0), picture.size - 1)) return {};
  const Ray ray = camera.rayThrough(float(at.x), float(at.y));
  const Surface surface = firstSurface(ray, scene.spheres, scene.floor);
  const std::string place = std::to_string(asked.x) + ", " + std::to_string(asked.y);
  timing::Lines lines = {{"", "pixel", place + " (" + firstHit(ray, scene).name + ")"}};
  if (surface.distance[0] < kMiss) {
    lines.push_back({"", "ambient", levels(scene.ambient * surface.colour[0])});
    for (int i = 0; i < int(scene.lights.size()); ++i) {
      const timing::Lines terms = explainLight(i, surface, camera, scene, s);
      lines.insert(lines.end(), terms.begin(), terms.end());
    }
    drawDot(camera, scene, surface.point[0], glm::vec3(1), 8);
  }
  const glm::vec3 shown = picture.at(at);
  lines.push_back({"", "on screen", levels(shown / 255.f)});
  return lines;
}

}  // namespace inspect
