// A few thousand of a pose's judged pixels, against which a guess at its fault is tried.
#pragma once

#include <functional>

#include "tests/judge/comparing/exam.h"
#include "tests/judge/tracing/flattened.h"

struct Sample {
  glm::ivec2 pixel;
  Expectation expected;
  Finding found;
  float weight;                       // how many pixels it stands for
  Rays::Ray toLight;                  // if it is on a surface
  std::vector<Tracer::Hit> blockers;  // what hides the light, with distances in the scene's units

  bool inAir() const { return expected.kind == Expectation::Air; }
  bool wantsDark() const { return expected.kind == Expectation::Shadowed; }
};

using Test = std::function<bool(const Sample&)>;

// How well a guess fits.
struct Fit {
  float explained = 0;  // the share of the misplaced pixels that it predicts
  float borneOut = 0;   // the share of the errors that it predicts that are really there

  float score() const { return explained * borneOut; }
};

class Evidence {
 public:
  explicit Evidence(const Exam& of);

  float weightOf(const Test& test) const;
  // Of the pixels for which `among` holds.
  float shareOf(const Test& test, const Test& among) const;
  // `isDark` says where a program with the guessed fault would draw shadow.
  Fit fitOf(const Test& isDark) const;
  // Would a light there leave the pixel dark? Nothing, if it would be too dim to tell, or if the
  // shadows are planar and the pixel is on no plane.
  std::optional<bool> isDarkUnder(const Sample& sample, glm::vec4 light) const;

  bool hasMap() const;  // The frame with shadows projects a texture.
  Evidence thinned(size_t stride) const;

  const Exam& exam;
  const Scene& scene;
  Flattened flattened;
  std::vector<Sample> samples;
};

// The large planes that are seen, each with its unit normal towards the eye.
std::vector<glm::vec4> planesOf(const Evidence& evidence);
bool liesOn(const Scene& scene, const Sample& sample, glm::vec4 plane);

inline bool isMisplaced(const Sample& sample) { return sample.found.isMisplaced(); }
inline bool isFalse(const Sample& sample) { return sample.found.kind == Finding::FalseShadow; }
inline bool isMissed(const Sample& sample) { return sample.found.kind == Finding::MissedShadow; }
inline bool isDark(const Sample& sample) { return sample.found.isDark; }
inline bool wantsDark(const Sample& sample) { return sample.wantsDark(); }
