// The animation clock and the timer that paces frames (timing.cpp), and the readout that shows the
// frame time and a lesson's lines of text (timing_readout.cpp).
#pragma once

#include <string>
#include <vector>

namespace timing {

struct Line {
  std::string keys;  // separated by spaces; seven characters at most
  std::string label;
  std::string value = {};
};
using Lines = std::vector<Line>;

// All that a lesson has to say. `?` lists the first four groups, and --help the first three.
struct Readout {
  Lines controls = {};  // the mouse, the arrows and Tab
  Lines settings = {};
  Lines faults = {};
  Lines figures = {};        // statistics, with no keys
  std::string caption = {};  // stays in the strip, as the name of the pass that Tab stopped at
  Lines answer = {};         // to a right click, in a corner clear of that pixel
  int askedX = 0;            // the pixel, as GLUT gave it
  int askedY = 0;
};

// Asks for about 60 frames a second, and for none while paused or minimised. Call it as soon as
// the window exists: it exits with one line if the window's GL does not answer.
void start();

// The animation's clock: an angle in radians that goes round once in each period, and stands still
// during a pause. Unlike seconds squeezed into a float, it is as precise after a week as at first.
float phase(double periodSeconds);
bool isPaused();

// Call it first, for every key: it clears the last sentence, and acts on space, '.', 'h', '?' and
// '0', which also turns the clock back.
void handleKey(unsigned char key);

// Puts a sentence in the strip, until the next key.
void say(const std::string& sentence);

// Flips a setting, and says what it now is.
void toggle(bool& setting, const char* sentenceIfOn, const char* sentenceIfOff);

inline const char* onOff(bool on) { return on ? "on" : "off"; }

// The values in `atStart` are those from which a changed one stands out.
void startReadout(const Readout& atStart);

// The frame time runs from startFrame() until GL has drawn all that precedes the readout.
void startFrame();
void drawReadout(const Readout& readout);  // The viewport must be the whole window.

// How much larger text and markers are in this viewport: 1 at 800x600, 2 at 1920x1080, 4 at 4K.
int magnification();

// The text for --help: `usage`, then the keys.
std::string help(const std::string& usage, const Readout& readout);

// The readout's share of handleKey().
void handleReadoutKey(unsigned char key);

}  // namespace timing
