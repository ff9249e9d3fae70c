// Seeded random input. Every frame is checked for faults, and the run ends with the ray check.
#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>

#include "tests/every_lesson/profile.h"

namespace {

using Readout = std::vector<ReadoutLine>;

// Presses the keys of each line of the readout until it shows its first value again.
void restoreModes(Lesson& lesson, const Readout& defaults) {
  constexpr int kLongestRange = 40;
  const glm::ivec2 size = lesson.size();
  lesson.resize(32, 24);
  const auto stoppedByTab = [&] { return lesson.sentence().rfind("Pass ", 0) == 0; };
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Readout now = lesson.readout();
    bool allRestored = true;
    for (const ReadoutLine& line : defaults) {
      if (line.group != "Settings" && line.group != "Faults") continue;
      const auto unchanged = [&](const ReadoutLine& other) {
        return other.keys == line.keys && other.value == line.value;
      };
      if (std::any_of(now.begin(), now.end(), unchanged)) continue;
      allRestored = false;
      for (const std::string& key : line.keys) {
        for (int i = 0; i < kLongestRange && lesson.value(key) != line.value; ++i)
          lesson.input(key);
      }
    }
    if (!allRestored) continue;
    for (int i = 0; i < profile().tabStops && stoppedByTab(); ++i) lesson.input("<tab>");
    lesson.resize(size.x, size.y);
    return;
  }
  FAIL("the keys cannot bring the lesson's first settings back");
}

class Monkey {
 public:
  Monkey(Lesson& lesson, int seed) : lesson_(lesson), random_(seed), defaults_(lesson.readout()) {
    for (const ReadoutLine& line : defaults_) {
      for (const std::string& key : line.keys) {
        if (key.size() == 1 && key != "q") keys_ += key;
        if (key == "Tab") keys_ += '\t';
      }
    }
  }

  void play(int events) {
    for (int i = 0; i < events; ++i) {
      act();
      if (random_.chance(0.3)) lesson_.timeFrame();
    }
    restoreModes(lesson_, defaults_);
  }

 private:
  int upTo(int limit) { return random_.integer(0, limit); }

  void act() {
    const char* arrows[] = {"<left ", "<right ", "<up ", "<down "};
    const int kind = upTo(19), a = upTo(1000), b = upTo(1000);
    if (kind < 7) {
      pressOwnKey();
    } else if (kind < 8) {
      const int key = a % 256;
      if (key != 27 && std::tolower(key) != 'q' && !isCostly(char(key))) lesson_.press(key);
    } else if (kind < 12) {
      lesson_.input(arrows[a % 4] + std::to_string(b < 150 ? 150 : b % 8) + ">");
    } else if (kind < 13) {
      lesson_.input((a % 2 ? "<in " : "<out ") + std::to_string(b < 150 ? 50 : b % 8) + ">");
    } else if (kind < 15) {
      const int scale = random_.chance(0.1) ? 1 : 6;
      lesson_.drag((a - 500) * 2 / scale, (b - 500) * 2 / scale);
    } else if (kind < 17) {
      lesson_.click(upTo(4), a / 2 - 50, b / 2 - 50);
    } else if (kind < 18) {
      lesson_.resize(a < 100 ? 1 : a / 3, b < 100 ? 1 : b / 4);
    } else {
      lesson_.setClock(clock_ += a < 100 ? 1000000LL * b : 10 * b);
    }
  }

  bool isCostly(char key) const {
    return profile().costlyKeys.find(char(std::tolower(key))) != std::string::npos;
  }

  void pressOwnKey() {
    const char key = keys_[upTo(int(keys_.size()) - 1)];
    const bool held = !isCostly(key) && random_.chance(0.1);
    for (int i = held ? 100 + upTo(1) : 1; i > 0; --i) lesson_.press(key);
    if (isCostly(key)) restoreModes(lesson_, defaults_);
  }

  Lesson& lesson_;
  Random random_;
  Readout defaults_;
  std::string keys_;
  long long clock_ = 0;
};

void checkShadows(Lesson& lesson, const Rules& rules) {
  lesson.hideReadout();
  const glm::ivec2 size = lesson.size();
  lesson.resize(200 + size.x, 200 + size.y);
  const Verdict verdict = checkRays(lesson, rules);
  CHECK_MESSAGE(verdict.passes(rules), reportFailure(verdict, thisLesson() + "_monkey"));
}

}  // namespace

TEST_CASE("random input breaks nothing" * doctest::test_suite("monkey")) {
  constexpr int kEventsPerRound = 100;
  const int rounds = std::max(2, amount("SHADOW_EVENTS", 500) / kEventsPerRound);
  // AddressSanitizer and malloc would otherwise hoard freed memory, which looks like growth.
  const char* asan = std::getenv("ASAN_OPTIONS");
  const std::string noHoard = std::string("ASAN_OPTIONS=") + (asan ? asan : "") +
                              ":quarantine_size_mb=8:allocator_release_to_os_interval_ms=0";
  Lesson lesson(thisLesson(),
                {{"-geometry", "240x180"}, {noHoard, "MALLOC_MMAP_THRESHOLD_=131072"}});
  Monkey monkey(lesson, amount("SHADOW_SEED", 1));

  // Modes make their textures and lists when first used, and the driver compiles code for each, so
  // growth is measured over the second half of the run. The ray check stays out of that half,
  // because Mesa leaks in the feedback mode that it records with.
  const std::optional<Rules> rules = profile().rules;
  int objects = 0;
  long kilobytes = 0;
  for (int round = 0; round < rounds; ++round) {
    INFO("round ", round);
    const bool firstHalf = round <= (rounds - 1) / 2;
    monkey.play(kEventsPerRound);
    if (rules && firstHalf) checkShadows(lesson, *rules);
    lesson.resize(240, 180);
    lesson.frame();
    if (firstHalf) {
      objects = std::max(objects, lesson.liveObjects());
      kilobytes = std::max(kilobytes, lesson.kilobytes("RssAnon"));
    }
  }
  CHECK(lesson.liveObjects() <= objects);
  CHECK(lesson.kilobytes("RssAnon") <= kilobytes + 24 * 1024);
  if (rules) checkShadows(lesson, *rules);
}
