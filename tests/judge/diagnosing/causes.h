// The faults that the judge can name, in the words that a student reads.
#pragma once

#include <string>
#include <vector>

enum class Cause {
  NoShadow,
  PlanesOnly,
  LightBeforeCamera,
  StraightDown,
  OtherLight,
  Inversion,
  Overhang,
  OverCaster,
  Floats,
  BehindReceiver,
  BeyondLight,
  SolidCutOut,
  BarePlane,
  SilentCaster,
  CulledFaces,
  OverlapsCancel,
  Detachment,
  EndsEarly,
  OutsideLightView,
  Acne,
  DepthFight,
  BlockyEdges,
  DoubleDarkening,
  OddColour,
  IgnoresFog,
  StillLit,
};

struct Explanation {
  Cause cause;
  std::string name;
  std::string advice;
  std::string link;  // from the top of the course
};

const std::vector<Explanation>& allExplanations();
const Explanation& explain(Cause cause);
