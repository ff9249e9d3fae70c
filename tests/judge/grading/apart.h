// Gives each grading a process of its own, so that none can stop another or leave a file behind.
#pragma once

#include <functional>
#include <vector>

// Thrown on Ctrl-C and its like, once the processes have ended.
struct Interrupted {
  int signal;
};

// Runs job(0) to job(count - 1), `atOnce` at a time. Returns what each returned, or 128 + n if
// signal n ended it. It forks, so the caller must have no other thread.
std::vector<int> runApart(int count, int atOnce, const std::function<int(int)>& job);
