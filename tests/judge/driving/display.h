// An X server of the judge's own, on which no window manager moves or resizes anything.
#pragma once

#include "tests/support/process.h"

class Display {
 public:
  Display();

  const std::string& setting() const { return setting_; }  // for the environment

 private:
  Process server_;
  std::string setting_ = "DISPLAY=:";
};
