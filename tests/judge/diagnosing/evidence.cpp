#include "tests/judge/diagnosing/evidence.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace {

constexpr size_t kSamplesOfEachKind = 1000;

Sample sampleAt(const Exam& exam, glm::ivec2 pixel, float weight) {
  const Scene& scene = *exam.scene;
  Sample sample{};
  sample.pixel = pixel;
  sample.expected = exam.expectations(pixel.x, pixel.y);
  sample.found = exam.comparison.findings(pixel.x, pixel.y);
  sample.weight = weight;
  if (sample.inAir()) return sample;
  sample.toLight = scene.rays.towardsLight(sample.expected.truth, scene.recording.light);
  for (Tracer::Hit hit : scene.rays.crossings(sample.toLight, scene.having(Role::Caster))) {
    hit.distance *= glm::length(sample.toLight.direction);
    if (scene.recording.isSolidAt(hit.triangle, hit.at)) sample.blockers.push_back(hit);
  }
  // A surface that is drawn in several passes is crossed once.
  std::vector<Tracer::Hit>& hits = sample.blockers;
  std::sort(hits.begin(), hits.end(),
            [](const auto& one, const auto& other) { return one.distance < other.distance; });
  const auto coincide = [&](const auto& one, const auto& other) {
    return other.distance - one.distance < 1e-5f * scene.recording.reach;
  };
  hits.erase(std::unique(hits.begin(), hits.end(), coincide), hits.end());
  return sample;
}

}  // namespace

Evidence::Evidence(const Exam& of)
    : exam(of), scene(*of.scene), flattened(of.withShadows, of.scene->recording) {
  // Guesses differ most near the edges of what was drawn, so those pixels are a kind of their own.
  Grid<char> drawn(exam.expectations.width, exam.expectations.height);
  for (size_t i = 0; i < drawn.values.size(); ++i) {
    drawn.values[i] = char(exam.comparison.findings.values[i].isDark);
  }
  const Grid<char> nearEdge = findEdgeBands(drawn, 10);
  std::map<std::tuple<int, int, int>, std::vector<glm::ivec2>> byKind;
  for (int y = 0; y < exam.expectations.height; ++y) {
    for (int x = 0; x < exam.expectations.width; ++x) {
      const Finding::Kind found = exam.comparison.findings(x, y).kind;
      const bool isBlack = difference(exam.frames.shadowless.at({x, y}), glm::ivec3(0)) < 16;
      if (found == Finding::Unjudged || (found == Finding::Agrees && isBlack)) continue;
      byKind[{exam.expectations(x, y).kind, found, nearEdge(x, y)}].emplace_back(x, y);
    }
  }
  Random random(1);
  for (const auto& [kind, pixels] : byKind) {
    const size_t count = std::min(pixels.size(), kSamplesOfEachKind);
    for (size_t i = 0; i < count; ++i) {
      const auto index = size_t((double(i) + random.real(0, 1)) * pixels.size() / count);
      samples.push_back(sampleAt(exam, pixels[index], float(pixels.size()) / count));
    }
  }
}

float Evidence::weightOf(const Test& test) const {
  float weight = 0;
  for (const Sample& sample : samples) weight += test(sample) ? sample.weight : 0;
  return weight;
}

float Evidence::shareOf(const Test& test, const Test& among) const {
  const float both = weightOf([&](const Sample& sample) { return among(sample) && test(sample); });
  return both / std::max(weightOf(among), 1.f);
}

Fit Evidence::fitOf(const Test& guessIsDark) const {
  float misplaced = 0;
  float predicted = 0;
  float both = 0;
  for (const Sample& sample : samples) {
    const bool predictsError = guessIsDark(sample) != sample.wantsDark();
    if (isMisplaced(sample)) misplaced += sample.weight;
    if (predictsError) predicted += sample.weight;
    if (predictsError && isMisplaced(sample)) both += sample.weight;
  }
  return {both / std::max(misplaced, 1.f), both / std::max(predicted, 1.f)};
}

std::optional<bool> Evidence::isDarkUnder(const Sample& sample, glm::vec4 light) const {
  if (sample.inAir()) return false;
  if (!flattened.planes.empty() && !sample.expected.onPlane) return std::nullopt;
  const Truth& truth = sample.expected.truth;
  const Rays::Ray ray = scene.rays.towardsLight(truth, light);
  const float cosine = glm::dot(scene.rays.normal(truth.triangle), glm::normalize(ray.direction));
  if (cosine < 0.3f && !sample.expected.onPlane) return std::nullopt;
  return cosine > 0 && scene.rays.isBlocked(ray, scene.having(Role::Caster));
}

bool Evidence::hasMap() const {
  const std::vector<Recording::Batch>& batches = exam.withShadows.batches;
  return std::any_of(batches.begin(), batches.end(),
                     [](const auto& batch) { return batch.projectsTexture; });
}

Evidence Evidence::thinned(size_t stride) const {
  Evidence few = *this;
  few.samples.clear();
  for (size_t i = 0; i < samples.size(); i += stride) {
    few.samples.push_back(samples[i]);
    few.samples.back().weight *= float(stride);
  }
  return few;
}

bool liesOn(const Scene& scene, const Sample& sample, glm::vec4 plane) {
  if (!sample.expected.onPlane) return false;
  const Truth& truth = sample.expected.truth;
  const float height = glm::dot(plane, glm::vec4(truth.point, 1));
  return glm::dot(glm::vec3(plane), scene.rays.normal(truth.triangle)) > 0.99f &&
         std::abs(height) < 0.01f * scene.recording.reach;
}

std::vector<glm::vec4> planesOf(const Evidence& evidence) {
  std::vector<glm::vec4> planes;
  for (const Sample& sample : evidence.samples) {
    const auto holdsIt = [&](glm::vec4 plane) { return liesOn(evidence.scene, sample, plane); };
    if (!sample.expected.onPlane || std::any_of(planes.begin(), planes.end(), holdsIt)) continue;
    const Truth& truth = sample.expected.truth;
    const glm::vec3 normal = evidence.scene.rays.normal(truth.triangle);
    planes.emplace_back(normal, -glm::dot(normal, truth.point));
  }
  return planes;
}
