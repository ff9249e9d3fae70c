// A model made from triangles: how it is joined, shaded, framed and stood on the floor.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "lessons/10_robust_volumes/model/model.h"

namespace {

using Facets = std::vector<Facet>;

Facets operator+(Facets a, const Facets& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// `cells` by `cells` quads, with their corners at place(0 to 1, 0 to 1).
template <class Place>
Facets sheet(int cells, const Place& place) {
  const auto at = [&](int i, int j) { return Corner{place(double(i) / cells, double(j) / cells)}; };
  Facets facets;
  for (int i = 0; i < cells; ++i) {
    for (int j = 0; j < cells; ++j) {
      facets.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      facets.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
  return facets;
}

Facets ball(const glm::dvec3& centre, double radius) {
  return sheet(24, [&](double s, double t) {
    const double round = glm::radians(360 * s);
    const double down = glm::radians(180 * t);
    const double width = std::sin(down);
    return centre +
           radius * glm::dvec3(width * std::cos(round), std::cos(down), width * std::sin(round));
  });
}

Facets cuboid(const glm::dvec3& low, const glm::dvec3& high) {
  Facets facets;
  for (int face = 0; face < 6; ++face) {
    facets = facets + sheet(1, [&](double s, double t) {
               glm::dvec3 along(0);
               along[face % 3] = face < 3 ? 0 : 1;
               along[(face + 1) % 3] = s;
               along[(face + 2) % 3] = t;
               return glm::mix(low, high, along);
             });
  }
  return facets;
}

Facets ground(int cells) {
  return sheet(cells, [](double s, double t) { return glm::dvec3(80 * s - 30, 0, 80 * t - 45); });
}

Facets usualBall() { return ball({0, 1, 0}, 1); }

Facets sliver(const glm::dvec3& a, const glm::dvec3& b) {
  return {{{{a}, {b}, {b + glm::dvec3(0.1, 0.1, 0)}}}};
}

void checkStands(const Model& model) {
  CHECK(model.subject.radius() == doctest::Approx(1));
  CHECK(std::abs(model.subject.centre().x) + std::abs(model.subject.centre().z) < 1e-5f);
  CHECK(model.subject.low.y > 0);
  CHECK(model.subject.low.y < 0.01f);
}

}  // namespace

TEST_CASE("seams are welded at any size and place, and a cube keeps its sharp edges") {
  for (const double size : {1e-6, 1.0, 1e7}) {
    INFO("size ", size);
    Facets facets = cuboid(glm::dvec3(4e6 * size), glm::dvec3((4e6 + 1) * size));
    for (std::size_t i = 0; i < facets.size(); ++i) {
      for (Corner& corner : facets[i]) corner.position += 2e-7 * size * double(i);
    }
    const Model model = makeModel(facets);
    CHECK(model.points.size() == 8);
    CHECK(model.triangles.size() == 12);
    CHECK(model.vertices.size() == 24);
    checkStands(model);
  }
}

TEST_CASE("a ball of mixed winding and many colours is shaded as one smooth ball") {
  Facets facets = usualBall();
  for (std::size_t i = 0; i < facets.size(); ++i) {
    if (i % 3 == 2) std::swap(facets[i][0], facets[i][1]);
    for (Corner& corner : facets[i]) corner.colour = {float(i % 2), 0, 1};
  }
  const Model model = makeModel(facets);
  std::set<int> reds;
  float agreement = 1;
  for (const Model::Vertex& vertex : model.vertices) {
    const glm::vec3 outwards = glm::normalize(vertex.position - model.subject.centre());
    agreement = std::min(agreement, glm::dot(vertex.normal, outwards));
    reds.insert(vertex.colour.r);
  }
  CHECK(agreement > 0.995f);
  CHECK(reds == std::set<int>{0, 255});
  for (const auto& [a, b, c] : model.batches.at(0).triangles) {
    const glm::vec3 from = model.vertices[a].position;
    const glm::vec3 front =
        glm::cross(model.vertices[b].position - from, model.vertices[c].position - from);
    REQUIRE(glm::dot(front, model.vertices[a].normal) > 0);
  }
}

TEST_CASE("strays and a wide ground are kept, but not framed") {
  const std::pair<std::string, Facets> cases[] = {
      {"a far triangle", sliver({90, 0, 0}, {91, 0, 0})},
      {"one far below", sliver({0, -1e6, 0}, {9, -1e6, 9})},
      {"one far above", sliver({-1, 500, 0}, {1, 500, 0})},
      {"a spike", sliver({70, 9, 0}, {0, 1, 0})},
      {"a far lump", cuboid({50, -9, 0}, {51, -8, 1}) + cuboid({50, 9, 0}, {51, 10, 1})},
      {"a ground", ground(1)},
      {"a ground of more triangles than the ball", ground(50)},
      {"a ground and a stray", ground(1) + sliver({900, 50, 0}, {901, 50, 0})}};
  const Model alone = makeModel(usualBall());
  for (const auto& [what, extra] : cases) {
    const std::string name = what;
    INFO(name);
    const Model model = makeModel(usualBall() + extra);
    checkStands(model);
    CHECK(glm::distance(model.subject.high, alone.subject.high) < 0.02f);
    CHECK(model.triangles.size() == alone.triangles.size() + extra.size());
    CHECK(model.bounds.radius() > 10);
  }
}

TEST_CASE("a thick ground is not framed, and is paler than what stands on it") {
  const Model model = makeModel(usualBall() + cuboid({-40, -1, -40}, {40, 0, 40}));
  CHECK(model.bounds.radius() > 10);
  checkStands(model);
  CHECK(model.vertices.back().colour.b > 2 * model.vertices.front().colour.b);
}

TEST_CASE("a room, a pair, and a plain thing with one fine part are framed whole") {
  const Facets house = cuboid({1, -9, -9}, {20, 9, 9}) + cuboid({1, 9, -5}, {20, 14, 5});
  for (const Facets& rest : {cuboid({-9, 0, -9}, {9, 5, 9}), ball({30, 1, 0}, 1), house}) {
    const Model model = makeModel(usualBall() + rest);
    checkStands(model);
    CHECK(model.bounds.radius() == doctest::Approx(1));
  }
}

TEST_CASE("a plain post or table is framed with the fine thing that stands on it") {
  const Facets post = cuboid({-0.2, -20, -0.2}, {0.2, 0, 0.2});
  const Facets table = cuboid({-15, -1, -9}, {15, 0, 9}) + cuboid({-15, -16, -9}, {-14, -1, 9}) +
                       cuboid({14, -16, -9}, {15, -1, 9});
  for (const Facets& stand : {post, table}) {
    const Model model = makeModel(usualBall() + stand);
    checkStands(model);
    CHECK(model.bounds.radius() == doctest::Approx(1));
  }
}

TEST_CASE("a flat model floats, so that its shadow shows") {
  CHECK(makeModel(ground(1)).subject.low.y > 0.3f);
}

TEST_CASE("each of the six axes can point up, and the seventh turn restores the model") {
  const std::pair<std::string, glm::vec3> axes[] = {{"y", {0, 1, 0}},   {"z", {0, 0, 1}},
                                                    {"x", {1, 0, 0}},   {"-y", {0, -1, 0}},
                                                    {"-z", {0, 0, -1}}, {"-x", {-1, 0, 0}}};
  const Model start = makeModel(usualBall());
  Model model = start;
  for (const auto& [name, axis] : axes) {
    CHECK(nameOf(model.up) == name);
    checkStands(model);
    float worst = 0;
    for (std::size_t i = 0; i < model.vertices.size(); ++i) {
      const Model::Vertex& was = start.vertices[i];
      const Model::Vertex& is = model.vertices[i];
      const float height = glm::dot(was.position - start.subject.centre(), axis);
      worst = std::max(worst, std::abs(is.position.y - model.subject.centre().y - height));
      worst = std::max(worst, std::abs(is.normal.y - glm::dot(was.normal, axis)));
    }
    CHECK(worst < 1e-5f);
    setUpAxis(model, nextUp(model.up));
  }
  CHECK(model.points == start.points);
}
