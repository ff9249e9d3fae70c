#include "tests/support/lesson.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

namespace {

std::string renderer() {
  const char* name = std::getenv("SHADOW_RENDERER");
  return name ? name : "llvmpipe";
}

Strings command(const std::string& program, const Launch& launch) {
  Strings words = launch.launcher;
  words.push_back(std::filesystem::path(BUILD_DIR "/harness") / program);
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  return words;
}

Strings environment(const Launch& launch) {
  Strings settings = rendererEnvironment();
  std::string hidden = "HARNESS_HIDE=";
  for (const std::string& name : launch.hiddenExtensions) hidden += name + " ";
  settings.push_back(hidden);
  settings.insert(settings.end(), launch.environment.begin(), launch.environment.end());
  return settings;
}

// A row of the list is indented by two spaces. Under the first three headings it starts with keys.
ReadoutLine parseLine(const std::string& row, const std::string& group) {
  const size_t keyColumns = group == "Figures" || group == "This pixel" ? 0 : 8;
  std::istringstream keys(row.substr(2, keyColumns));
  const std::string rest = row.substr(2 + keyColumns);
  const size_t colon = rest.find(": ");
  return {{std::istream_iterator<std::string>(keys), {}},
          rest.substr(0, colon),
          colon == std::string::npos ? "" : rest.substr(colon + 2),
          group};
}

constexpr char kFirstHeading[] = "Keys:";

}  // namespace

Ended::Ended(const Outcome& how)
    : std::runtime_error((how.status > 128
                              ? std::string("the program crashed: ") + strsignal(how.status - 128)
                              : "the program ended with status " + std::to_string(how.status)) +
                         (how.errors.empty() ? "" : "\n" + how.errors)),
      outcome(how) {}

Strings allLessons() {
  Strings names;
  for (const auto& entry : std::filesystem::directory_iterator(SOURCE_DIR "/lessons")) {
    const std::string name = entry.path().filename();
    if (entry.is_directory() && std::isdigit(name[0])) names.push_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string lessonNamed(const std::string& numberOrName) {
  for (const std::string& name : allLessons()) {
    if (name == numberOrName || name.substr(0, 2) == numberOrName) return name;
  }
  throw std::invalid_argument("there is no lesson '" + numberOrName + "'");
}

Strings rendererEnvironment() {
  if (renderer() == "any") return {};
  Strings settings = {"LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=" + renderer()};
  if (renderer() == "softpipe") settings.push_back("DRAW_USE_LLVM=0");  // or feedback hangs
  return settings;
}

Lesson::Lesson(const std::string& program, const Launch& launch)
    : process_(command(program, launch), environment(launch), launch.patienceSeconds,
               launch.folder),
      isLesson_(launch.isLesson) {
  const std::string found = driver();
  if (renderer() != "any" && found.rfind(renderer(), 0) != 0) {
    throw std::runtime_error("the renderer is " + found + ", not " + renderer());
  }
  if (isLesson_) hideReadout();
}

// The sanitizers report at exit, and a destructor cannot throw, so a bad exit ends the whole test.
Lesson::~Lesson() {
  if (!isLesson_ || std::uncaught_exceptions() > 0) return;
  const Outcome outcome = process_.finish();
  if (outcome.status != 0) {
    std::fprintf(stderr, "%s\n", Ended(outcome).what());
    std::abort();
  }
}

std::string Lesson::ask(const std::string& verb, const std::vector<double>& numbers) {
  std::string request = verb;
  for (const double number : numbers) {
    request += " " + (verb == "record" ? std::to_string(number) : std::to_string(llround(number)));
  }
  process_.write(request + "\n");
  std::uint64_t size = 0;
  const std::string header = process_.read(sizeof size);
  if (header.size() < sizeof size) throw Ended(process_.finish());
  std::memcpy(&size, header.data(), sizeof size);
  std::string reply = process_.read(size);
  if (reply.size() < size) throw Ended(process_.finish());
  return reply;
}

std::string Lesson::draw(const std::string& verb, double number) {
  std::string bytes = ask(verb, {number});
  const std::string faults = ask("faults");
  if (isLesson_ && !faults.empty()) throw std::runtime_error("the frame has faults:" + faults);
  return bytes;
}

void Lesson::input(const std::string& script) {
  const std::map<std::string, int> arrows = {
      {"left", 100}, {"up", 101}, {"right", 102}, {"down", 103}};
  const std::map<std::string, char> named = {{"space", ' '}, {"esc", 27}, {"tab", '\t'}};
  const std::map<std::string, int> wheel = {{"in", 3}, {"out", 4}};
  for (size_t at = 0; at < script.size(); ++at) {
    if (script[at] != '<') {
      press(script[at]);
      continue;
    }
    const size_t end = std::min(script.find('>', at), script.size());
    std::istringstream words(script.substr(at + 1, end - at - 1));
    std::string verb;
    int a = 1;
    int b = 0;
    words >> verb >> a >> b;
    if (verb == "drag") {
      drag(a, b);
    } else if (verb == "click") {
      click(2, a, b);
    } else if (arrows.count(verb)) {
      while (a-- > 0) ask("special", {double(arrows.at(verb))});
    } else if (wheel.count(verb)) {
      while (a-- > 0) click(wheel.at(verb), 0, 0);
    } else if (named.count(verb)) {
      while (a-- > 0) press(named.at(verb));
    } else {
      throw std::invalid_argument("there is no input called <" + verb + ">");
    }
    at = end;
  }
}

void Lesson::press(unsigned char key) {
  if (key == 'h' || key == 'H') readoutShown_ = !readoutShown_;
  if (key == '?' || key == '0') {
    listOpen_ = key == '?' && !(listOpen_ && readoutShown_);
    readoutShown_ = true;
  }
  ask("key", {double(key)});
}

void Lesson::hideReadout() {
  if (readoutShown_) press('h');
}

void Lesson::drag(int dx, int dy) {
  const glm::dvec2 from = size() / 2;
  const glm::dvec2 to = from + glm::dvec2(dx, dy);
  ask("button", {0, 0, from.x, from.y});
  ask("motion", {to.x, to.y});
  ask("button", {0, 1, to.x, to.y});
}

void Lesson::click(int button, int x, int y) {
  for (const double state : {0, 1}) ask("button", {double(button), state, double(x), double(y)});
}

void Lesson::resize(int width, int height) { ask("resize", {double(width), double(height)}); }
void Lesson::setVisible(bool visible) { ask("visible", {double(visible)}); }
void Lesson::setClock(long long milliseconds) { ask("clock", {double(milliseconds)}); }
int Lesson::runFor(int milliseconds) { return std::stoi(ask("run", {double(milliseconds)})); }

template <class Result>
Result Lesson::readGrid(const std::string& verb, int pass) {
  const std::string bytes = draw(verb, pass);
  if (bytes.empty()) throw std::runtime_error("the frame has no pass " + std::to_string(pass));
  const glm::ivec2 window = size();
  Result grid(window.x, window.y);
  std::memcpy(static_cast<void*>(grid.values.data()), bytes.data(), bytes.size());
  return grid;
}

Image Lesson::frame(int pass) { return readGrid<Image>("colour", pass); }
Grid<float> Lesson::stencil(int pass) { return readGrid<Grid<float>>("stencil", pass); }
Grid<float> Lesson::depth(int pass) { return readGrid<Grid<float>>("depth", pass); }
Image Lesson::frameWithoutLight() { return readGrid<Image>("dark", 0); }

Recording Lesson::record() {
  Recording recording = recordFrame([&](double reach) { return draw("record", reach); }, true);
  for (const Recording::Batch& batch : recording.batches) {
    if (batch.lit && !recording.lightIsOn) recording.viewAs(batch, 0);
  }
  return recording;
}

// After a key, the readout is drawn letter by letter, not from its saved pixels.
Strings Lesson::readoutRows() {
  const bool wasShown = readoutShown_;
  const bool wasOpen = listOpen_;
  hideReadout();
  press('?');
  draw("time");
  std::istringstream text(ask("text"));
  if (!wasOpen) press('?');
  if (!wasShown) press('h');
  Strings rows;
  for (std::string row; std::getline(text, row);) {
    if (!row.empty()) rows.push_back(row);
  }
  return rows;
}

std::vector<ReadoutLine> Lesson::readout() {
  const Strings rows = readoutRows();
  std::vector<ReadoutLine> lines;
  std::string group;
  for (auto row = std::find(rows.begin(), rows.end(), kFirstHeading); row != rows.end(); ++row) {
    if (row->front() == ' ') {
      lines.push_back(parseLine(*row, group));
    } else {
      group = row->substr(0, row->size() - 1);
    }
  }
  return lines;
}

std::string Lesson::sentence() {
  const Strings rows = readoutRows();
  std::string words;
  for (size_t i = 0; rows.at(i + 1) != kFirstHeading; ++i) words += (i > 0 ? " " : "") + rows[i];
  return words;
}

std::string Lesson::status() {
  const Strings rows = readoutRows();
  return *(std::find(rows.begin(), rows.end(), kFirstHeading) - 1);
}

std::string Lesson::value(const std::string& keyOrLabel) {
  for (const ReadoutLine& line : readout()) {
    if (line.label == keyOrLabel || std::count(line.keys.begin(), line.keys.end(), keyOrLabel)) {
      return line.value;
    }
  }
  throw std::invalid_argument("the readout has no line for '" + keyOrLabel + "'");
}

double Lesson::timeFrame() { return std::stod(draw("time")); }
int Lesson::liveObjects() { return std::stoi(ask("objects")); }

std::string Lesson::driver() { return ask("renderer"); }

long Lesson::kilobytes(const std::string& field) const {
  std::ifstream status("/proc/" + std::to_string(process_.id()) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.rfind(field + ":", 0) == 0) return std::stol(line.substr(field.size() + 1));
  }
  throw std::runtime_error("the process has no " + field);
}

glm::ivec2 Lesson::size() {
  glm::ivec2 window;
  std::istringstream(ask("size")) >> window.x >> window.y;
  return window;
}
