// The parts of the harness, which is linked into a GLUT program so that tests can drive it.
#pragma once

#include <functional>
#include <string>

namespace harness {

// glut.cpp: the program's callbacks, and the clock that it sees.
// `whenComplete` runs once, when the frame is whole: at its swap, or else at its end.
void display(const std::function<void()>& whenComplete = {});
void sendKey(unsigned char key, bool down);
void sendSpecialKey(int key, bool down);
void sendButton(int button, int state, int x, int y);
void sendMotion(int x, int y);
void sendVisibility(bool visible);
void resize(int width, int height);
bool followsResizing();  // Has the program a reshape callback?
void setClock(long long milliseconds);
long long readClock();
int runFor(int milliseconds);  // Fires timers and the idle callback; counts the frames asked for.
void showFrame();
std::string takeText();

// menus.cpp
std::string menuEntries();  // one to a line
void chooseMenuEntry(int index);
bool opensMenu(int button);

// frames.cpp
std::string capture(const std::string& buffer, int pass);
std::string captureDimmed(int light, float shareOfDiffuse);  // and with no highlights
void displayUnseen();  // runs the display callback, but fills no pixel
void hideMarkings();   // From now on, lines, points and text are not drawn.
bool markingsAreHidden();
void noteFeature(const char* name);  // The program uses something that rays do not model.
void noteMethod(const char* name);   // It uses something that shadows are made with.
std::string featuresUsed();          // one to a line
std::string methodsUsed();           // likewise

// recorder.cpp
std::string record(float reach);  // what lies within `reach` of the eye along each axis
void noteClear(unsigned buffers);
void noteSavedMatrix();
void noteTextureChange();

// faults.cpp
std::string takeFaults();
std::string countObjects();

// requests.cpp
[[noreturn]] void serve();
[[noreturn]] void refuse(const std::string& reason);

}  // namespace harness
