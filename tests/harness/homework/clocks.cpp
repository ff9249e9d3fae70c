// Gives every clock that a program may read the harness's time, so that all runs of it go alike.
#include <sys/time.h>

#include <chrono>
#include <cstdint>
#include <ctime>

#include "tests/harness/harness.h"

namespace {

constexpr long long kStartMilliseconds = 1'700'000'000'000;

long long epochMilliseconds() { return kStartMilliseconds + harness::readClock(); }

std::chrono::nanoseconds sinceEpoch() { return std::chrono::milliseconds(epochMilliseconds()); }

int sleepFor(long long milliseconds) {
  harness::setClock(harness::readClock() + milliseconds);
  return 0;
}

}  // namespace

// As WRAP, for functions whose originals are never called.
#define WRAP_ONLY(name, result, parameters) extern "C" result __wrap_##name parameters

WRAP_ONLY(time, std::time_t, (std::time_t * result)) {
  const std::time_t seconds = epochMilliseconds() / 1000;
  if (result) *result = seconds;
  return seconds;
}

WRAP_ONLY(gettimeofday, int, (timeval * result, void*)) {
  const long long now = epochMilliseconds();
  *result = {now / 1000, now % 1000 * 1000};
  return 0;
}

WRAP_ONLY(clock_gettime, int, (clockid_t, timespec* result)) {
  const long long now = epochMilliseconds();
  *result = {now / 1000, now % 1000 * 1000000};
  return 0;
}

WRAP_ONLY(clock, std::clock_t, ()) { return harness::readClock() * (CLOCKS_PER_SEC / 1000); }
WRAP_ONLY(sleep, unsigned, (unsigned seconds)) { return sleepFor(1000LL * seconds); }
WRAP_ONLY(usleep, int, (unsigned microseconds)) { return sleepFor(microseconds / 1000); }

WRAP_ONLY(nanosleep, int, (const timespec* span, timespec*)) {
  return sleepFor(1000 * span->tv_sec + span->tv_nsec / 1000000);
}

// libstdc++'s names for steady_clock::now, system_clock::now and random_device's next number.
WRAP_ONLY(_ZNSt6chrono3_V212steady_clock3nowEv, std::int64_t, ()) { return sinceEpoch().count(); }
WRAP_ONLY(_ZNSt6chrono3_V212system_clock3nowEv, std::int64_t, ()) { return sinceEpoch().count(); }

WRAP_ONLY(_ZNSt13random_device9_M_getvalEv, unsigned, (void*)) {
  static unsigned state = 1;
  state = 1664525 * state + 1013904223;
  return state;
}
