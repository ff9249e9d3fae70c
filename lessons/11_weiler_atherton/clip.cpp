#include "clip.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

namespace weiler_atherton {
namespace {

enum Side { kInside, kOutside };

// One corner of one contour.
struct Node {
  Point at;
  Node* next;  // along the contour
  Node* twin;  // round the ring of all nodes at this point: the node itself, if it is alone
  std::array<Node*, 2> exit{};  // for each side, where a walk may go from here, if anywhere
  std::array<bool, 2> walked{};
};

size_t countCorners(const Shape& polygon) {
  size_t count = 0;
  for (const Contour& contour : polygon) count += contour.size();
  return count;
}

// A circular list for each contour. Where contours meet, their nodes become twins.
std::vector<Node> link(const Shape& first, const Shape& second) {
  std::vector<Node> nodes(countCorners(first) + countCorners(second));
  std::vector<Node*> sorted;
  for (const Shape* polygon : {&first, &second}) {
    for (const Contour& contour : *polygon) {
      Node* const start = nodes.data() + sorted.size();
      for (size_t i = 0; i < contour.size(); ++i) {
        start[i] = {contour[i], &start[(i + 1) % contour.size()], &start[i]};
        sorted.push_back(&start[i]);
      }
    }
  }
  std::sort(sorted.begin(), sorted.end(), [](Node* a, Node* b) { return a->at < b->at; });
  for (size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i - 1]->at == sorted[i]->at) std::swap(sorted[i - 1]->twin, sorted[i]->twin);
  }
  return nodes;
}

// How often a contour winds round the ground just left of the edge from a to b. A ray leaves the
// edge's middle to the left and counts what it crosses, so an edge that lies on ours never counts.
int windingOnLeft(Point a, Point b, const Contour& contour) {
  const auto fromMiddle = [&](Point p) { return p + p - a - b; };  // doubled, to stay whole
  int winding = 0;
  Point p = fromMiddle(contour.back());
  for (const Point corner : contour) {
    const Point q = fromMiddle(corner);
    const bool pIsAhead = dot(p, b - a) > 0;
    const bool qIsAhead = dot(q, b - a) > 0;
    if (pIsAhead && !qIsAhead && cross(p, q) > 0) ++winding;
    if (qIsAhead && !pIsAhead && cross(p, q) < 0) --winding;
    p = q;
  }
  return winding;
}

bool coversLeft(const Shape& polygon, Point a, Point b) {
  int winding = 0;
  for (const Contour& contour : polygon) winding += windingOnLeft(a, b, contour);
  return winding > 0;
}

// A contour can enter or leave another only where it has a twin. Elsewhere, what held for the edge
// that led to this node holds for its own edge too.
bool mayEnterOrLeave(const std::vector<Node>& nodes, size_t i) {
  const bool startsContour = i == 0 || nodes[i - 1].next != &nodes[i];
  return startsContour || nodes[i].twin != &nodes[i];
}

// Each edge of the subject borders one piece: the one on its left.
void markSubject(std::vector<Node>& nodes, size_t end, const Shape& cutter) {
  bool entered = false;
  for (size_t i = 0; i < end; ++i) {
    Node& node = nodes[i];
    if (mayEnterOrLeave(nodes, i)) entered = coversLeft(cutter, node.at, node.next->at);
    node.exit[entered ? kInside : kOutside] = node.next;
  }
}

// An edge of the cutter cuts only if it has the subject on both sides. Then it borders two pieces:
// an inside one when walked forwards, and an outside one when walked backwards.
void markCutter(std::vector<Node>& nodes, size_t begin, const Shape& subject) {
  bool entered = false;
  for (size_t i = begin; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    const Point a = node.at;
    const Point b = node.next->at;
    if (mayEnterOrLeave(nodes, i)) entered = coversLeft(subject, a, b) && coversLeft(subject, b, a);
    if (!entered) continue;
    node.exit[kInside] = node.next;
    node.next->exit[kOutside] = &node;
  }
}

// For someone who arrives along `heading`, is u a sharper turn to the left than v?
bool isFurtherLeft(Point heading, Point u, Point v) {
  const bool uIsLeft = cross(heading, u) > 0;
  const bool vIsLeft = cross(heading, v) > 0;
  return uIsLeft == vIsLeft ? cross(v, u) > 0 : uIsLeft;
}

// Of a node and its twins, the one to leave by. At a plain crossing only the other contour has an
// exit. Where there are several, the sharpest left turn keeps to the piece that is being walked.
Node* chooseExit(Node* arrival, Point heading, Side side) {
  const auto way = [&](const Node* node) { return node->exit[side]->at - node->at; };
  Node* best = nullptr;
  Node* node = arrival;
  do {
    if (node->exit[side] && (!best || isFurtherLeft(heading, way(node), way(best)))) best = node;
    node = node->twin;
  } while (node != arrival);
  return best;
}

// Follows the exits of one side until each has been used. Every walk ends where it began.
Shape walk(std::vector<Node>& nodes, Side side) {
  Shape contours;
  for (Node& start : nodes) {
    if (!start.exit[side] || start.walked[side]) continue;
    Contour& contour = contours.emplace_back();
    Node* node = &start;
    while (!node->walked[side]) {
      node->walked[side] = true;
      contour.push_back(node->at);
      Node* const arrival = node->exit[side];
      node = chooseExit(arrival, arrival->at - node->at, side);
    }
  }
  return contours;
}

std::int64_t twiceTheArea(const Contour& contour) {
  std::int64_t sum = cross(contour.back(), contour.front());
  for (size_t i = 1; i < contour.size(); ++i) sum += cross(contour[i - 1], contour[i]);
  return sum;
}

// Gives each hole to the smallest outline that surrounds it.
std::vector<Shape> groupIntoPieces(Shape contours) {
  std::vector<Shape> pieces;
  Shape holes;
  for (Contour& contour : contours) {
    if (twiceTheArea(contour) > 0) {
      pieces.emplace_back().push_back(std::move(contour));
    } else {
      holes.push_back(std::move(contour));
    }
  }
  std::stable_sort(pieces.begin(), pieces.end(), [](const Shape& a, const Shape& b) {
    return twiceTheArea(a[0]) < twiceTheArea(b[0]);
  });
  for (Contour& hole : holes) {
    const auto owner = std::find_if(pieces.begin(), pieces.end(), [&](const Shape& piece) {
      return windingOnLeft(hole[0], hole[1], piece[0]) > 0;
    });
    owner->push_back(std::move(hole));
  }
  return pieces;
}

bool twinHasSameExit(const Node& node) {
  for (const Node* twin = node.twin; twin != &node; twin = twin->twin) {
    if (twin->exit[kInside] && twin->exit[kInside]->at == node.next->at) return true;
  }
  return false;
}

}  // namespace

Pieces clip(const Shape& subject, const Shape& cutter) {
  std::vector<Node> nodes = link(subject, cutter);
  markSubject(nodes, countCorners(subject), cutter);
  markCutter(nodes, countCorners(subject), subject);
  return {groupIntoPieces(walk(nodes, kInside)), groupIntoPieces(walk(nodes, kOutside))};
}

// The same walk, along the edges that have the polygon on their left and nothing on their right.
Shape untangle(const Shape& contours) {
  std::vector<Node> nodes = link(contours, {});
  bool borders = false;
  for (size_t i = 0; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    const Point a = node.at;
    const Point b = node.next->at;
    if (mayEnterOrLeave(nodes, i)) {
      borders = coversLeft(contours, a, b) && !coversLeft(contours, b, a);
    }
    if (borders && !twinHasSameExit(node)) node.exit[kInside] = node.next;
  }
  return walk(nodes, kInside);
}

}  // namespace weiler_atherton
