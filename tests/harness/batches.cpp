#include "tests/harness/batches.h"

#include <GL/glew.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace harness {
namespace {

struct Step {
  Piece piece;
  GLuint realList;
  int drawCalls;
  std::function<void()> then;
};

using List = std::vector<Step>;

struct Compilation {
  GLuint name;
  GLenum mode;
  List steps;
  GLenum lastPrimitive;
};

int ownCalls = 0;
bool insidePrimitive = false;  // between glBegin and glEnd
long long faceCalls = 0;

Piece openPiece = Piece::State;
std::vector<std::function<BatchFilter::Undo(Piece)>> filters;
std::vector<BatchFilter::Undo> undos;

// The program's names for its lists are known here only. GL gets pieces, under other names.
std::map<GLuint, List> lists;
GLuint nextRealList = 1 << 24;
Compilation compilation;

void execute(Piece piece) {
  if (insidePrimitive || piece == openPiece) return;
  const OwnCalls own;
  openPiece = piece;
  for (; !undos.empty(); undos.pop_back()) {
    if (undos.back()) undos.back()();
  }
  if (piece == Piece::State) return;
  for (const auto& filter : filters) undos.push_back(filter(piece));
}

// Ends the step being compiled, if there is one, and starts the next.
void startStep(Piece piece) {
  const bool executes = compilation.mode == GL_COMPILE_AND_EXECUTE;
  if (!compilation.steps.empty()) {
    {
      const OwnCalls own;
      glEndList();
    }
    if (executes && compilation.steps.back().then) compilation.steps.back().then();
  }
  if (executes) execute(piece);
  const OwnCalls own;
  compilation.steps.push_back({piece, nextRealList++, 0, {}});
  glNewList(compilation.steps.back().realList, compilation.mode);
}

void enter(Piece piece) {
  if (insidePrimitive) return;
  if (!isCompilingList()) {
    execute(piece);
  } else if (compilation.steps.back().piece != piece) {
    startStep(piece);
  }
}

void forget(const List& list) {
  const OwnCalls own;
  for (const Step& step : list) glDeleteLists(step.realList, 1);
}

// Mesa 22 crashes in feedback on a stretch of display list that mixes kinds of primitive. Any other
// command in between splits the stretch.
void separateInList(GLenum primitive) {
  if (std::exchange(compilation.lastPrimitive, primitive) != primitive) glPassThrough(0);
}

}  // namespace

OwnCalls::OwnCalls() { ++ownCalls; }
OwnCalls::~OwnCalls() { --ownCalls; }
bool OwnCalls::active() { return ownCalls > 0; }

void beforeStateCall() {
  if (!OwnCalls::active()) enter(Piece::State);
}

void beforeDrawCall(unsigned primitive) {
  if (OwnCalls::active()) return;
  const bool faces = primitive >= GL_TRIANGLES;
  enter(faces ? Piece::Faces : Piece::Lines);
  if (isCompilingList()) {
    ++compilation.steps.back().drawCalls;
    separateInList(primitive);
  } else {
    faceCalls += faces;
  }
}

void beforeBegin(unsigned primitive) {
  beforeDrawCall(primitive);
  insidePrimitive = true;
}

void afterEnd() { insidePrimitive = false; }

void whenExecuted(const std::function<void()>& action) {
  if (OwnCalls::active()) return;
  if (isCompilingList()) {
    compilation.steps.back().then = action;
    startStep(compilation.steps.back().piece);
  } else {
    action();
  }
}

unsigned generateLists(int count) {
  if (count <= 0) return 0;
  const GLuint first = std::max(lists.empty() ? 0 : lists.rbegin()->first, compilation.name) + 1;
  for (int i = 0; i < count; ++i) lists[first + i] = {};
  return first;
}

void newList(unsigned name, unsigned mode) {
  if (name == 0 || isCompilingList()) {
    const OwnCalls own;
    glNewList(name, mode);  // for the error that it gives
    return;
  }
  execute(Piece::State);
  compilation = {name, mode, {}, GL_POINTS};
  startStep(Piece::State);
}

void endList() {
  const OwnCalls own;
  glEndList();
  if (!isCompilingList()) return;
  insidePrimitive = false;
  const GLuint name = std::exchange(compilation.name, 0);
  forget(std::exchange(lists[name], std::move(compilation.steps)));
}

void replayList(unsigned name) {
  constexpr int kDeepestNesting = 64;
  static int depth = 0;
  const auto found = lists.find(name);
  if (found == lists.end() || depth == kDeepestNesting) return;
  ++depth;
  for (const Step& step : found->second) {
    execute(step.piece);
    if (step.piece == Piece::Faces) faceCalls += step.drawCalls;
    {
      const OwnCalls own;
      glCallList(step.realList);
    }
    if (step.then) step.then();
  }
  --depth;
}

void callList(unsigned name) {
  if (isCompilingList() && insidePrimitive) {  // It holds vertices, which join the present step.
    const OwnCalls own;
    for (const Step& step : lists[name]) glCallList(step.realList);
  } else {
    whenExecuted([name] { replayList(name); });
  }
}

void deleteLists(unsigned first, int count) {
  auto list = lists.lower_bound(first);
  while (list != lists.end() && list->first - first < unsigned(count)) {
    forget(list->second);
    list = lists.erase(list);
  }
}

bool isList(unsigned name) { return lists.count(name) > 0; }
bool isCompilingList() { return compilation.name != 0; }
long long facesDrawn() { return faceCalls; }

BatchFilter::BatchFilter(const std::function<Undo(Piece)>& begin) {
  execute(Piece::State);
  filters.push_back(begin);
}

BatchFilter::~BatchFilter() {
  execute(Piece::State);
  filters.pop_back();
}

}  // namespace harness
