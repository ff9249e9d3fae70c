#include "tests/judge/driving/run.h"

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>
#include <sstream>

namespace {

constexpr int kLeftArrow = 100;  // Up, right and down follow.

Strings linesOf(const std::string& text) {
  Strings lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// The entry with just these words, or else the only one that has them.
int findEntry(const Strings& entries, const std::string& words) {
  std::vector<int> found;
  std::string all;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].empty()) continue;
    if (strcasecmp(entries[i].c_str(), words.c_str()) == 0) return int(i);
    if (strcasestr(entries[i].c_str(), words.c_str())) found.push_back(int(i));
    all += (all.empty() ? " Its entries are '" : ", '") + entries[i] + "'";
  }
  if (found.size() == 1) return found[0];
  throw cannotJudge((found.empty() ? "no" : "more than one") + std::string(" menu entry says '") +
                    words + "'." + all);
}

}  // namespace

Run::Run(const Subject& subject, const Options& options, int state)
    : program_(subject.program, subject.launch) {
  program_.ask("hide");
  ownSize_ = program_.size();
  isResizable_ = program_.ask("resizable") == "yes";
  program_.runFor(100);
  draw("colour");  // Some programs build things in their first frame.
  program_.input(options.firstKeys);
  findHowItMoves();
  if (options.switches.size() == 2) {
    operate(options.switches[state]);
  } else if (state == 1) {
    operate(options.switches[0]);
  } else {
    hold("", 0);
  }
}

// Does a millisecond change the picture as much as a fifth of a second does?
void Run::findHowItMoves() {
  const Image first = picture("colour");
  const Image second = picture("colour");
  program_.ask("wait", {200});
  opening_ = picture("colour");
  const int inAnInstant = countDifferent(first, second);
  stepsWhenDrawn_ = inAnInstant > 0 && countDifferent(second, opening_) < 3 * inAnInstant;
}

// Some programs only note that a key is down, and act on it in their next tick.
void Run::hold(const std::string& verb, int code) {
  constexpr int kTickMilliseconds = 16;
  if (!verb.empty()) program_.ask(verb, {double(code)});
  program_.runFor(kTickMilliseconds);
  if (!verb.empty() && verb != "menu") program_.ask(verb + "up", {double(code)});
  program_.runFor(kTickMilliseconds);
}

void Run::operate(const Switch& which) {
  if (which.kind == Switch::MenuEntry) {
    hold("menu", findEntry(menuEntries(), which.name));
  } else {
    hold(which.kind == Switch::Key ? "key" : "special", which.code);
  }
}

// Never below its first size, since maps are copied from the window. A program with no reshape
// callback cannot know of another size, and so keeps its own.
void Run::resize() {
  const double scale = std::max(1.0, 480.0 / std::max(1, std::min(ownSize_.x, ownSize_.y)));
  const int width = int(scale * ownSize_.x * random_.real(1, 1.25));
  const int height = int(scale * ownSize_.y * random_.real(1, 1.25));
  const glm::ivec2 size = glm::max(ownSize_, glm::min(glm::ivec2(width, height), 1200));
  if (isResizable_) program_.resize(size.x, size.y);
}

// The first pose is the program's own. The moves are gentle, since an unknown program may let its
// camera or light go anywhere.
void Run::strikeNextPose() {
  constexpr int kStepsBetweenPoses = 30;
  if (poses_++ == 0) return;
  for (int step = 0; stepsWhenDrawn_ && step < kStepsBetweenPoses; ++step) {
    program_.ask("wait", {16});
    program_.ask("unseen");
  }
  resize();
  program_.runFor(random_.integer(300, 1500));
  const int sideways = random_.integer(-40, 40);
  program_.drag(sideways, random_.integer(-10, 10));
  const int leftOrRight = kLeftArrow + 2 * random_.integer(0, 1);
  hold("special", leftOrRight);
  hold("special", leftOrRight);
  hold("special", kLeftArrow + 1 + 2 * random_.integer(0, 1));
}

// The clock always moves a little, since a program may divide by the time since its last frame.
std::string Run::draw(const std::string& verb, double number) {
  program_.ask("wait", {1});
  const long long before = std::stoll(program_.ask("faces"));
  std::string reply = program_.ask(verb, {number});
  if (poses_ > 0) drawCalls_ += std::stoll(program_.ask("faces")) - before;
  return reply;
}

Image Run::picture(const std::string& verb, int number) {
  const std::string bytes = draw(verb, number);
  const glm::ivec2 size = program_.size();
  Image image(size.x, size.y);
  std::memcpy(static_cast<void*>(image.values.data()), bytes.data(),
              std::min(bytes.size(), 4 * image.values.size()));
  return image;
}

// A recording takes two frames. So does a picture, in case the program is a frame late.
Image Run::nextFrame(const std::string& request, int light) {
  strikeNextPose();
  draw(request, light);
  return picture(request, light);
}

Recording Run::nextRecording() {
  strikeNextPose();
  return recordFrame([&](double reach) { return draw("record", reach); }, false);
}

Strings Run::menuEntries() { return linesOf(program_.ask("menus")); }
Strings Run::methods() { return linesOf(program_.ask("methods")); }
Strings Run::features() { return linesOf(program_.ask("features")); }
