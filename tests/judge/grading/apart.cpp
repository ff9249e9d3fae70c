#include "tests/judge/grading/apart.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <map>

#include "tests/judge/building/scratch.h"
#include "tests/judge/grading/options.h"

namespace {

// From now on these wait for sigwait. One that is ignored, as under nohup, stays ignored.
sigset_t holdSignals() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held, signal);
  }
  sigprocmask(SIG_BLOCK, &held, nullptr);
  return held;
}

// It ends with _exit, since the destructors on its stack are its parent's to run.
[[noreturn]] void beChild(const std::function<int(int)>& job, int index, const sigset_t& held) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_UNBLOCK, &held, nullptr);
  try {
    _exit(job(index));
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    _exit(BadUsage);
  }
}

}  // namespace

std::vector<int> runApart(int count, int atOnce, const std::function<int(int)>& job) {
  std::signal(SIGCHLD, SIG_DFL);
  const sigset_t held = holdSignals();
  const Scratch scratch;
  setenv("TMPDIR", scratch.path.c_str(), 1);  // for the jobs, and the compilers that they start
  std::vector<int> statuses(count);
  std::map<pid_t, int> running;
  for (int next = 0; next < count || !running.empty();) {
    for (; next < count && int(running.size()) < atOnce; ++next) {
      const pid_t child = fork();
      if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
      if (child == 0) beChild(job, next, held);
      running[child] = next;
    }
    int signal = 0;
    sigwait(&held, &signal);
    if (signal != SIGCHLD) {
      for (const auto& [child, index] : running) {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
      }
      throw Interrupted{signal};
    }
    int how = 0;
    for (pid_t child = 0; (child = waitpid(-1, &how, WNOHANG)) > 0;) {
      if (running.count(child) == 0) continue;
      statuses[running[child]] = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
      running.erase(child);
    }
  }
  return statuses;
}
