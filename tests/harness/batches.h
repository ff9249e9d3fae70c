// Cuts a program's GL calls into batches: runs of draw calls with no change of state between them.
// Display lists are compiled in pieces for the same reason, so that GL can always be asked for the
// state that is really in force.
#pragma once

#include <functional>

namespace harness {

enum class Piece { State, Faces, Lines };

// While one of these lives, GL calls are the harness's own, and go straight to the library.
class OwnCalls {
 public:
  OwnCalls();
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;
  ~OwnCalls();
  static bool active();
};

// gl_calls.cpp reports the program's calls to these, each before it is made.
void beforeStateCall();
void beforeDrawCall(unsigned primitive);
void beforeBegin(unsigned primitive);
void afterEnd();
// Runs `action` at once or, from inside a display list, whenever the list gets this far.
void whenExecuted(const std::function<void()>& action);

// And these take the place of GL's own.
unsigned generateLists(int count);
void newList(unsigned name, unsigned mode);
void endList();
void callList(unsigned name);
void deleteLists(unsigned first, int count);
bool isList(unsigned name);

void replayList(unsigned name);  // even while another is being compiled
bool isCompilingList();
long long facesDrawn();  // how many calls have drawn polygons so far, to any buffer

// Alters batches for as long as it lives. `begin` runs before each, and returns what is to run
// after it, if anything.
class BatchFilter {
 public:
  using Undo = std::function<void()>;
  explicit BatchFilter(const std::function<Undo(Piece)>& begin);
  BatchFilter(const BatchFilter&) = delete;
  BatchFilter& operator=(const BatchFilter&) = delete;
  ~BatchFilter();
};

}  // namespace harness
