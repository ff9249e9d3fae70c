// Shadow rays on one page: a point is in shadow if it is not visible from the light.
// Press s to switch the shadows.
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <cmath>
#include <cstdlib>
#include <glm/glm.hpp>  // the library GLM, for vectors
#include <vector>

using glm::vec3;

struct Ray {
  vec3 origin;
  vec3 direction;  // of length 1
};

struct Sphere {
  vec3 centre;
  float radius;
  vec3 colour;
};

struct Light {
  vec3 position;
  vec3 colour;
};

struct Hit {
  float distance = INFINITY;  // if the ray meets nothing
  vec3 normal{};
  vec3 colour{};
  float gloss = 0;
};

const vec3 kEye(0, 3.5f, 7);
const vec3 kAmbient(0.2f, 0.2f, 0.25f);
const vec3 kBackground(0.13f, 0.15f, 0.2f);
const Light kLights[] = {{{-5, 6, 2}, {0.75f, 0.55f, 0.3f}}, {{4, 6, -2}, {0.25f, 0.4f, 0.65f}}};
Sphere spheres[] = {{{0, 1, 0}, 1, {0.9f, 0.88f, 0.85f}}, {{0, 0, 0}, 0.45f, {0.95f, 0.4f, 0.3f}}};
bool shadowsOn = true;

// The nearest thing along the ray: the floor y = 0, or a sphere.
Hit firstHit(const Ray& ray) {
  Hit hit;
  if (ray.direction.y < 0) {
    hit = {-ray.origin.y / ray.direction.y, {0, 1, 0}, {0.9f, 0.9f, 0.85f}, 0};
  }
  for (const Sphere& sphere : spheres) {
    const vec3 toCentre = sphere.centre - ray.origin;
    const float along = glm::dot(toCentre, ray.direction);
    const float aside = glm::length(toCentre - along * ray.direction);
    if (aside > sphere.radius) continue;

    const float distance = along - std::sqrt(sphere.radius * sphere.radius - aside * aside);
    if (distance > 0 && distance < hit.distance) {
      const vec3 point = ray.origin + distance * ray.direction;
      hit = {distance, (point - sphere.centre) / sphere.radius, sphere.colour, 0.9f};
    }
  }
  return hit;
}

// S is 0 if the light is blocked, and 1 if it is not.
float visibility(vec3 point, vec3 normal, const Light& light) {
  const vec3 toLight = light.position - point;
  if (glm::dot(normal, toLight) <= 0) return 0;
  if (!shadowsOn) return 1;

  // The shadow ray starts just off the surface, which rounding would otherwise let it hit.
  const float epsilon = 0.001f;
  const Hit blocker = firstHit({point + epsilon * normal, glm::normalize(toLight)});
  if (blocker.distance < glm::length(toLight)) return 0;
  return 1;
}

// I = ambient + the sum, over the lights, of S (diffuse + specular).
vec3 trace(const Ray& ray) {
  const Hit hit = firstHit(ray);
  if (hit.distance == INFINITY) return kBackground;

  const vec3 point = ray.origin + hit.distance * ray.direction;
  vec3 intensity = kAmbient * hit.colour;
  for (const Light& light : kLights) {
    const vec3 toLight = glm::normalize(light.position - point);
    const vec3 halfway = glm::normalize(toLight - ray.direction);
    const float alignment = std::fmax(glm::dot(hit.normal, halfway), 0.f);
    const vec3 diffuse = glm::dot(hit.normal, toLight) * light.colour * hit.colour;
    const vec3 specular = std::pow(alignment, 80.f) * light.colour * hit.gloss;
    intensity += visibility(point, hit.normal, light) * (diffuse + specular);
  }
  return intensity;
}

void display() {
  const float seconds = glutGet(GLUT_ELAPSED_TIME) / 1000.f;
  spheres[1].centre = {-1.7f * std::sin(seconds / 2), 1.9f, 1.7f * std::cos(seconds / 2)};

  // A ray from the eye through each pixel, from the bottom left.
  const int width = glutGet(GLUT_WINDOW_WIDTH);
  const int height = glutGet(GLUT_WINDOW_HEIGHT);
  const vec3 forward = glm::normalize(vec3(0, 0.7f, 0) - kEye);
  const vec3 right = glm::normalize(glm::cross(forward, vec3(0, 1, 0)));
  const vec3 up = glm::cross(right, forward);
  const vec3 toMiddle = 1.5f * height * forward;  // a view 37 degrees high
  std::vector<vec3> pixels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const vec3 offset = (x + 0.5f - width / 2.f) * right + (y + 0.5f - height / 2.f) * up;
      pixels.push_back(trace({kEye, glm::normalize(toMiddle + offset)}));
    }
  }
  glDrawPixels(width, height, GL_RGB, GL_FLOAT, pixels.data());
  glutSwapBuffers();
}

void keyboard(unsigned char key, int, int) {
  if (key == 27 || key == 'q') std::exit(EXIT_SUCCESS);  // 27 is Esc
  if (key == 's') shadowsOn = !shadowsOn;
}

int main(int argc, char** argv) {
  glutInitWindowSize(480, 360);
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA);
  glutCreateWindow("Shadow rays");
  glutDisplayFunc(display);
  glutKeyboardFunc(keyboard);
  glutIdleFunc(glutPostRedisplay);
  glutMainLoop();
}
