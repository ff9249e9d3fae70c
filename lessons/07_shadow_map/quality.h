// The map's size, filtering and bias, and the keys that change them.
#pragma once

#include "common/timing.h"

class Quality {
 public:
  int mapSize() const { return mapSize_; }
  bool isFiltered() const { return isFiltered_; }
  float biasTexels() const;

  void handleKey(unsigned char key);
  timing::Lines lines() const;

 private:
  void setMapSize(int size);
  void setBiasStep(int step);

  int mapSize_ = 1024;
  bool isFiltered_ = false;
  int biasStep_ = 2;
};
