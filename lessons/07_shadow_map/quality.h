// The map's size, filtering and bias, and the keys that change them.
#pragma once

#include "common/timing.h"
#include "shadow_map.h"

class Quality {
 public:
  void applyTo(shadow_map::ShadowMap& map) const;
  void handleKey(unsigned char key);
  timing::Lines lines() const;

 private:
  void setMapSize(int size);
  void setBiasStep(int step);

  int mapSize_ = 1024;
  bool isFiltered_ = false;
  int biasStep_ = 2;
};
