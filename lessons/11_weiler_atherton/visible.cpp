#include "visible.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

#include "clip.h"

namespace weiler_atherton {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A fragment that may yet turn out to be hidden.
struct Candidate {
  Fragment fragment;
  Depth depth;
  Box box;
  double farthest;
};
using Candidates = std::deque<Candidate>;

Candidate makeCandidate(size_t face, Shape shape, const Depth& depth) {
  Candidate candidate{{face, std::move(shape)}, depth, {}, -kInfinity};
  for (const Contour& contour : candidate.fragment.shape) {
    for (const Point corner : contour) {
      candidate.box.add(corner);
      candidate.farthest = std::max(candidate.farthest, depth.at(corner));
    }
  }
  return candidate;
}

// Faces don't pierce each other, so over one connected piece the same face is in front throughout.
// They may touch at some corners, so all corners have a say.
bool isNearer(const Depth& depth, const Depth& other, const Shape& piece) {
  double lead = 0;
  for (const Point corner : piece[0]) lead += other.at(corner) - depth.at(corner);
  return lead > 0;
}

// Cuts the shape of `first` out of all the `others`, and returns the cut-outs that are nearer.
Candidates cutOut(const Candidate& first, Candidates& others) {
  Candidates outside;
  Candidates inFront;
  for (Candidate& other : others) {
    if (!other.box.meets(first.box)) {
      outside.push_back(std::move(other));
      continue;
    }
    const size_t face = other.fragment.face;
    Pieces pieces = clip(other.fragment.shape, first.fragment.shape);
    for (Shape& piece : pieces.outside) {
      outside.push_back(makeCandidate(face, std::move(piece), other.depth));
    }
    for (Shape& piece : pieces.inside) {
      if (!isNearer(other.depth, first.depth, piece)) continue;
      inFront.push_back(makeCandidate(face, std::move(piece), other.depth));
    }
  }
  others = std::move(outside);
  return inFront;
}

void subdivide(Candidates candidates, std::vector<Fragment>& visible) {
  while (!candidates.empty()) {
    Candidate first = std::move(candidates.front());
    candidates.pop_front();
    Candidates inFront = cutOut(first, candidates);
    if (inFront.empty()) {
      visible.push_back(std::move(first.fragment));
      continue;
    }
    // The sort was wrong, so solve the area of `first` as a scene of its own. There it is only the
    // backdrop, which can never come to the front again: that is why a cycle comes to an end.
    first.depth = {{0, 0}, kInfinity};
    inFront.push_back(std::move(first));
    subdivide(std::move(inFront), visible);
  }
}

}  // namespace

std::vector<Fragment> findVisible(const Faces& faces, const std::vector<Shape>& shapes,
                                  const View& view) {
  Candidates candidates;
  for (size_t i = 0; i < faces.size(); ++i) {
    if (shapes[i].empty()) continue;
    candidates.push_back(makeCandidate(i, shapes[i], view.depthOf(faces[i].plane)));
  }
  // Only a guess, which saves work. Going by the farthest corner puts the floor and the wall last.
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.farthest < b.farthest; });
  std::vector<Fragment> visible;
  subdivide(std::move(candidates), visible);
  return visible;
}

}  // namespace weiler_atherton
