// Makes a model from a file or from loose triangles, and stands it on the floor.
#include "model.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>
#include <utility>

#include "formats/readers.h"
#include "messages.h"
#include "steps.h"

namespace {

struct UpAxis {
  const char* name;
  glm::vec3 up;
  glm::vec3 right;
};

const std::array<UpAxis, 6> kUpAxes = {{{"y", {0, 1, 0}, {1, 0, 0}},
                                        {"z", {0, 0, 1}, {1, 0, 0}},
                                        {"x", {1, 0, 0}, {0, -1, 0}},
                                        {"-y", {0, -1, 0}, {1, 0, 0}},
                                        {"-z", {0, 0, -1}, {1, 0, 0}},
                                        {"-x", {-1, 0, 0}, {0, 1, 0}}}};

// Turns that axis to y. Its entries are 0, 1 and -1, so nothing is lost to rounding.
glm::mat3 rotationFor(Up up) {
  const UpAxis& axis = kUpAxes[std::size_t(up)];
  return glm::transpose(glm::mat3(axis.right, axis.up, glm::cross(axis.right, axis.up)));
}

bool hasNoArea(const Facet& facet) {
  const glm::dvec3 side = facet[1].position - facet[0].position;
  const glm::dvec3 other = facet[2].position - facet[0].position;
  return glm::length(glm::cross(side, other)) <= 1e-12 * glm::length(side) * glm::length(other);
}

void dropWhatHasNoArea(Shape& shape) {
  for (Shape::Part& part : shape.parts) {
    std::vector<Facet>& facets = part.facets;
    facets.erase(std::remove_if(facets.begin(), facets.end(), hasNoArea), facets.end());
  }
}

// With no colours of their own, the subject would be lost against a wide ground.
void tellSubjectFromGround(Model& model) {
  constexpr float kMargin = 0.02f;
  const glm::u8vec4 plain = packed(kPlainColour);
  const glm::u8vec4 pale = packed({0.78f, 0.76f, 0.72f});
  const Box& subject = model.subject;
  const bool hasSurroundings = model.bounds.radius() > 2 * subject.radius();
  for (Model::Vertex& vertex : model.vertices) {
    if (!vertex.isPlain) continue;
    const glm::vec3& at = vertex.position;
    const bool isOutside = glm::distance(at, glm::clamp(at, subject.low, subject.high)) > kMargin;
    const bool isUnderfoot = at.y < subject.low.y + kMargin && std::abs(vertex.normal.y) > 0.99f;
    vertex.colour = hasSurroundings && (isOutside || isUnderfoot) ? pale : plain;
  }
}

// It stays in force, since whatever the caller builds from the model needs memory too.
void explainLackOfMemory(const std::filesystem::path& file) {
  static std::string line;
  line = oneLine(file, "there is not enough memory for this model");
  std::set_new_handler([] {
    std::fputs(line.c_str(), stderr);
    std::_Exit(EXIT_FAILURE);
  });
}

}  // namespace

Up nextUp(Up up) { return Up((std::size_t(up) + 1) % kUpAxes.size()); }

const char* nameOf(Up up) { return kUpAxes[std::size_t(up)].name; }

Model makeModel(Shape shape) {
  Model model;
  model.firstUp = shape.up;
  dropWhatHasNoArea(shape);
  weld(shape, model);
  if (model.triangles.empty()) refuse("the model has no faces");
  buildSurface(std::move(shape), model);
  model.givenPoints = model.points;
  setUpAxis(model, model.firstUp);
  return model;
}

Model makeModel(std::vector<Facet> facets) {
  Shape shape;
  shape.parts.push_back({std::move(facets), {}});
  return makeModel(std::move(shape));
}

Model loadModel(const std::filesystem::path& file) try {
  explainLackOfMemory(file);
  return makeModel(readShape(file));
} catch (const std::exception& error) {
  complain(file, error.what());
  std::exit(EXIT_FAILURE);
}

void setUpAxis(Model& model, Up up) {
  const glm::mat3 rotation = rotationFor(up);
  model.points = model.givenPoints;
  for (glm::vec3& point : model.points) point = rotation * point;

  const Box subject = findSubject(model.points, model.triangles);
  glm::vec3 origin = subject.centre();
  origin.y = findFloor(model.points, model.triangles, subject);
  const float radius = subject.radius();
  const auto place = [&](const glm::vec3& point) { return (point - origin) / radius; };
  for (glm::vec3& point : model.points) point = place(point);
  model.subject = {place(subject.low), place(subject.high)};
  model.bounds = boxAround(model.points);

  const glm::mat3 turn = rotation * glm::transpose(rotationFor(model.up));
  for (Model::Vertex& vertex : model.vertices) {
    vertex.position = model.points[vertex.point];
    vertex.normal = turn * vertex.normal;
  }
  tellSubjectFromGround(model);
  model.up = up;
}
