// The readout: a strip along the bottom edge, the list of keys, and a right click's answer.
#include <GL/glew.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <glm/glm.hpp>
#include <map>

#include "common/timing.h"

namespace timing {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kGlyphWidth = 9;
constexpr int kRowHeight = 15;
constexpr int kMargin = 4;
constexpr size_t kKeyColumns = 8;
const glm::vec3 kPaper(0.1f, 0.11f, 0.14f);
const glm::vec3 kPlain(0.88f, 0.88f, 0.85f);
const glm::vec3 kHeading(0.5f, 0.75f, 1);
const glm::vec3 kChanged(1, 0.78f, 0.2f);

bool shown = true;
bool listOpen = false;
std::string lastSentence;
std::map<std::string, std::string> firstValues;  // by keys
Clock::time_point frameStart;
Clock::time_point frameTimeExpiry;

// ---- What it says ----

struct Row {
  std::string text;
  glm::vec3 colour;
  bool operator==(const Row& other) const { return text == other.text && colour == other.colour; }
};
using Rows = std::vector<Row>;

bool hasChanged(const Line& line) {
  const auto first = firstValues.find(line.keys);
  return first != firstValues.end() && first->second != line.value;
}

void addGroup(Rows& rows, const char* heading, const Lines& lines) {
  if (!lines.empty()) rows.push_back({heading, kHeading});
  for (const Line& line : lines) {
    std::string text = line.keys;
    if (!text.empty()) text.resize(kKeyColumns, ' ');
    text += line.label;
    if (!line.value.empty()) text += ": " + line.value;
    rows.push_back({"  " + text, hasChanged(line) ? kChanged : kPlain});
  }
}

Rows keyRows(const Readout& readout) {
  Lines controls = readout.controls;
  controls.push_back({"space .", "pause, step", isPaused() ? "paused" : "running"});
  controls.push_back({"h ?", "hide the text, list the keys"});
  controls.push_back({"0", "start afresh"});
  controls.push_back({"Esc q", "quit"});
  Rows rows;
  addGroup(rows, "Keys:", controls);
  addGroup(rows, "Settings:", readout.settings);
  addGroup(rows, "Faults:", readout.faults);
  return rows;
}

// An ever-changing figure can't be read, so each stands for a quarter of a second.
std::string frameTime() {
  static char text[32];
  glFinish();
  const Clock::time_point now = Clock::now();
  if (now >= frameTimeExpiry || isPaused()) {
    const std::chrono::duration<double, std::milli> spent = now - frameStart;
    std::snprintf(text, sizeof text, "frame %.1f ms", spent.count());
    frameTimeExpiry = now + std::chrono::milliseconds(250);
  }
  return text;
}

void addWrapped(Rows& rows, std::string text, size_t columns, const glm::vec3& colour) {
  while (!text.empty()) {
    const size_t end = text.size() <= columns ? std::string::npos : text.rfind(' ', columns);
    rows.push_back({text.substr(0, end), colour});
    text.erase(0, end == std::string::npos ? end : end + 1);
  }
}

Rows stripRows(const Readout& readout, size_t columns) {
  std::string changed;
  for (const Lines& group : {readout.settings, readout.faults}) {
    for (const Line& line : group) {
      if (hasChanged(line)) changed += " " + line.keys;
    }
  }
  std::string status = frameTime() + "   ? lists the keys";
  if (!changed.empty()) status += "   changed:" + changed + " (0 resets)";

  Rows rows;
  addWrapped(rows, readout.caption, columns, kHeading);
  addWrapped(rows, lastSentence, columns, kChanged);
  rows.push_back({status, kPlain});
  return rows;
}

// ---- How it is drawn. Coordinates are pixels from the window's bottom left corner. ----

// GLUT's letters have one size, and can cost a third of a software renderer's frame. So a panel is
// lettered only when its text changes, and its pixels are kept, to be drawn at any magnification.
struct Panel {
  Rows rows;
  glm::ivec2 size{0};  // before magnification
  std::vector<std::uint32_t> pixels;
};
Panel strip;
Panel list;
Panel answer;

glm::ivec2 viewportSize() {
  std::array<GLint, 4> viewport{};  // glutGet would wait for the window system.
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  return glm::max(glm::ivec2(viewport[2], viewport[3]), 1);
}

glm::ivec2 sizeOf(const Rows& rows) {
  size_t columns = 0;
  for (const Row& row : rows) columns = std::max(columns, row.text.size());
  const glm::ivec2 wanted(kGlyphWidth * columns, kRowHeight * rows.size());
  return glm::min(wanted + 2 * kMargin, viewportSize() / magnification());
}

void letter(Panel& panel, glm::ivec2 corner) {
  const glm::ivec2 end = corner + panel.size;
  glEnable(GL_SCISSOR_TEST);
  glScissor(corner.x, corner.y, panel.size.x, panel.size.y);
  glColor3f(kPaper.r, kPaper.g, kPaper.b);
  glRecti(corner.x, corner.y, end.x, end.y);
  int baseline = end.y;
  for (const Row& row : panel.rows) {
    baseline -= kRowHeight;
    glColor3f(row.colour.r, row.colour.g, row.colour.b);
    glRasterPos2i(corner.x + kMargin, baseline);
    for (const char character : row.text) glutBitmapCharacter(GLUT_BITMAP_9_BY_15, character);
  }
  glDisable(GL_SCISSOR_TEST);
  panel.pixels.resize(size_t(panel.size.x) * panel.size.y);
  glReadPixels(corner.x, corner.y, panel.size.x, panel.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
               panel.pixels.data());
}

void draw(Panel& panel, const Rows& rows, glm::ivec2 corner, glm::ivec2 size) {
  if (rows != panel.rows || size != panel.size) {
    panel.rows = rows;
    panel.size = size;
    letter(panel, corner);
  }
  glRasterPos2f(corner.x + 0.01f, corner.y + 0.01f);  // just inside, or GL may find it invalid
  glPixelZoom(magnification(), magnification());
  glDrawPixels(size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, panel.pixels.data());
}

void drawList(const Readout& readout) {
  Rows rows = keyRows(readout);
  addGroup(rows, "Figures:", readout.figures);
  const glm::ivec2 size = sizeOf(rows);
  draw(list, rows, {0, viewportSize().y - magnification() * size.y}, size);
}

// In the first corner where it leaves the pixel and its surroundings clear.
void drawAnswer(const Readout& readout, int stripHeight) {
  Rows rows;
  addGroup(rows, "This pixel:", readout.answer);
  const glm::ivec2 size = sizeOf(rows);
  const glm::ivec2 extent = magnification() * size;
  const glm::ivec2 pixel(readout.askedX, viewportSize().y - 1 - readout.askedY);
  const auto covers = [&](glm::ivec2 corner) {
    const glm::ivec2 fromCentre = glm::abs(pixel - (corner + extent / 2));
    return glm::all(glm::lessThan(fromCentre, extent / 2 + kRowHeight * magnification()));
  };
  const glm::ivec2 topRight = viewportSize() - extent;
  glm::ivec2 corner = topRight;
  if (covers(corner)) corner = {topRight.x, std::min(stripHeight, topRight.y)};
  if (covers(corner)) corner = {0, topRight.y};
  draw(answer, rows, corner, size);
}

void drawPanels(const Readout& readout) {
  const int width = viewportSize().x / magnification();
  const Rows rows = stripRows(readout, std::max(width - 2 * kMargin, 0) / kGlyphWidth);
  const glm::ivec2 size(width, sizeOf(rows).y);
  draw(strip, rows, {0, 0}, size);
  if (listOpen) drawList(readout);
  if (!readout.answer.empty()) drawAnswer(readout, magnification() * size.y);
}

}  // namespace

void say(const std::string& sentence) { lastSentence = sentence; }

void toggle(bool& setting, const char* sentenceIfOn, const char* sentenceIfOff) {
  setting = !setting;
  say(setting ? sentenceIfOn : sentenceIfOff);
}

void handleReadoutKey(unsigned char key) {
  if (key == 'h') {
    shown = !shown;
  } else if (key == '?') {
    listOpen = !listOpen || !shown;
    shown = true;
  } else {
    lastSentence.clear();
  }
  if (key == '0') {
    shown = true;
    listOpen = false;
  }
  // After any key, the frame time is taken afresh and each panel is lettered again.
  frameTimeExpiry = {};
  for (Panel* panel : {&strip, &list, &answer}) panel->rows.clear();
}

void startReadout(const Readout& atStart) {
  for (const Lines& group : {atStart.settings, atStart.faults}) {
    for (const Line& line : group) firstValues[line.keys] = line.value;
  }
}

// With vsync a swap returns at once, and the next glFinish waits for the display. That wait is no
// part of the frame's work, so it is over before the time starts.
void startFrame() {
  if (shown) glFinish();
  frameStart = Clock::now();
}

void drawReadout(const Readout& readout) {
  if (!shown) return;
  glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT | GL_TRANSFORM_BIT | GL_PIXEL_MODE_BIT |
               GL_SCISSOR_BIT);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_STENCIL_TEST);
  glDisable(GL_ALPHA_TEST);
  glDisable(GL_LIGHTING);
  glDisable(GL_TEXTURE_2D);
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  glDisable(GL_FOG);
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  gluOrtho2D(0, viewportSize().x, 0, viewportSize().y);
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();

  drawPanels(readout);

  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glPopAttrib();
}

int magnification() {
  const glm::ivec2 times = viewportSize() / glm::ivec2(800, 540);
  return std::max(std::min(times.x, times.y), 1);
}

std::string help(const std::string& usage, const Readout& readout) {
  std::string text = usage + "\n\n";
  for (const Row& row : keyRows(readout)) text += row.text + "\n";
  return text;
}

}  // namespace timing
