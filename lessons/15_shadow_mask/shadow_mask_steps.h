// What the mask knows about a frame, and the steps that shadow_mask.cpp takes with it.
//
// GL keeps its lights in eye space, so eye space serves as the world: no step needs the camera.
#pragma once

#include <set>
#include <string>

#include "shadow_mask.h"
#include "shadow_mask_gl.h"

namespace shadow_mask {

constexpr int kLit = 255;  // S = 1, in a byte
constexpr int kPatchSize = 16;
constexpr float kDepthStep = 1.f / (1 << 24);  // in a depth buffer of 24 bits

// A square of pixels, with the nearest and the farthest of its points that a light shines on.
struct Patch {
  struct Point {
    glm::dvec3 position;
    double pixelSize;  // how wide a pixel is there
    int pixel;
  };
  Rectangle pixels;
  std::array<Point, 2> ends;
  bool isFlat;
};

// A pixel's place in a map.
struct Place {
  float s;
  float t;
  float depth;
};

// A point in a map, and how its surface's depth changes from one texel to the next.
struct Plane {
  Place place;
  float slopeS;
  float slopeT;
};

// A box in a map that holds all of a patch's points.
struct Footprint {
  Place low;
  Place high;
};

// A z-buffer drawn from the light, and the patches that it was fitted to.
struct Map {
  std::vector<Patch> patches;
  int width = 0;
  int height = 0;
  glm::dmat4 projection{1};   // from eye space to the light's clip space
  glm::dmat4 lookup{1};       // from a pixel's (x, y, depth, 1) to the map's, in texels
  glm::dmat4 plainLookup{1};  // the same, without a film's step towards the eye
  glm::dvec2 blur{0};         // a penumbra's radius in texels, for each unit of depth in the map
  glm::dvec2 middle{0};       // the texel at which a lamp looks straight
  glm::dvec2 slant{0};        // how the tangent of its rays' angle grows from there; 0 for the sun
  float tolerance = 0;        // A surface's own texels differ in depth by less than this.
  Depths depths;
};

struct Light {
  int index = 0;  // from GL_LIGHT0
  std::string name;
  glm::dvec4 position{0};
  glm::dvec4 inPixels{0};             // the same, as a pixel's (x, y, depth, 1)
  const Colour* alone = nullptr;      // the scene under this light and no other
  Colours picture;                    // where that is kept, unless it is the only light
  std::vector<Map> maps;              // one is usual
  double usualDistance = 0;           // from the points that it shines on
  std::vector<std::uint8_t> visible;  // S for each pixel, from 0 to kLit

  // What earlier frames have shown.
  bool isColouredByDrawing = false;
  bool hasShone = false;
  bool hasReachedSomething = false;
  double bulbRadius = 0;
};

struct Frame {
  State before;  // as the drawing found it
  State after;   // as the drawing left it
  Rectangle area;
  bool isMultisampled = false;
  bool isFilm = false;       // darken, and not draw
  glm::dmat4 pixelToEye{1};  // from (x, y, depth, 1), where x and y count from the area's corner

  Backdrop backdrop;
  Colours lit;   // the program's own picture
  Picture base;  // the same, with no light from the lights that cast
  std::array<Light, kLights> lights;
  std::vector<Light*> casting;  // which of those
  Colours shadowed;             // the result, on a clear sheet

  Target pictureTarget;
  Target mapTarget;
  long count = 0;  // of frames so far
  bool isUnsteady = false;
  bool isWellLit = false;
  std::set<std::string> said;
};

// shadow_mask.cpp: each S, and the sum.

void findVisibility(const Mask& mask, Light& light, const Draw& drawCasters);
void combine(Frame& frame);

// shadow_mask_pictures.cpp: the scene as the eye sees it.

void drawLitAndThen(Mask& mask, const Draw& drawScene,
                    const std::function<void(Frame&)>& addShadows);
void findLights(Frame& frame);
void drawBase(Frame& frame, const Draw& drawScene);
void drawAlone(Frame& frame, Light& light, const Draw& drawScene);
void startNextAlone(Frame& frame, const Light& light, const Draw& drawScene);
void takeLight(Frame& frame, const Position& position);
void makeBaseWithFilm(Frame& frame, float darkness, const Draw& drawScene);
// Draws off screen, and leaves the result there, to be read.
void drawAgain(Frame& frame, const State& state, const Backdrop& backdrop, const Draw& drawScene);

// shadow_mask_slopes.cpp: which way a surface faces.

// How the depth changes from a pixel to the next, across and up, along its own surface.
glm::dvec2 slopeAt(const Frame& frame, int x, int y);
// `light` is a Light's inPixels.
bool facesAway(const Frame& frame, const glm::dvec4& light, int pixel);
void darkenFarSides(const Frame& frame, Light& light);

// shadow_mask_patches.cpp: many pixels at a time.

// Adds a patch for each square of `region` that has a pixel which receives the light.
void findPatches(const Frame& frame, const Light& light, const Rectangle& region, int size,
                 std::vector<Patch>& patches);
Place placeOfPixel(const Frame& frame, const glm::dmat4& lookup, int pixel);
Footprint footprintOf(const Frame& frame, const glm::dmat4& lookup, const Patch& patch);
Plane planeThrough(const Place& here, const Place& second, const Place& third);
// Gives S to a whole patch, if all of it is surely lit or surely dark. Returns false if not.
bool answerAtOnce(const Frame& frame, const Map& map, const Patch& patch, Light& light);
// Is every S 1, in up to kPatchSize pixels of a row?
bool areAllLit(const Frame& frame, int first, int length);

// shadow_mask_maps.cpp: the scene as a light sees it.

// Fits maps to the points that the light shines on, and draws the casters into each.
void captureMaps(const Mask& mask, Light& light, const Draw& drawCasters);
// Looks for a small shell all round a lamp. Returns true if the maps must be fitted anew.
bool findBulb(Frame& frame, Light& light, const Draw& drawCasters);

// shadow_mask_soft.cpp: the penumbra.

void softenEdges(const Frame& frame, const Map& map, Light& light);

// shadow_mask_advice.cpp. Each check says what is wrong, and gives up if no light can cast.

struct NoShadows {};

[[noreturn]] void giveUp(Frame& frame, const std::string& advice);  // throws NoShadows
bool canCast(Frame& frame);
void checkCamera(Frame& frame);
void checkProjectionIsKept(Frame& frame, const State& given);
void checkHabits(Frame& frame, const Draw& drawScene);
void checkDepth(Frame& frame);
void checkLighting(Frame& frame);
bool checkReach(Frame& frame, Light& light);
bool isAtEye(const Frame& frame, const glm::dvec4& light);
std::string adviceForEye(const Light& light);
bool shines(const Frame& frame, const Light& light);
bool reachesSomething(const Frame& frame, const Light& light);

// What is done for each pixel is in plain numbers, which are quick even with no optimiser.

// `m` is the map's lookup matrix, and z the pixel's depth. What is behind the lamp comes out lit.
inline Place placeOf(const double* m, int x, int y, double z) {
  const double overQ = 1 / (m[3] * x + m[11] * z + (m[7] * y + m[15]));
  if (!(overQ > 0)) return {0, 0, 0};
  const double s = (m[0] * x + m[8] * z + (m[4] * y + m[12])) * overQ;
  const double t = (m[1] * x + m[9] * z + (m[5] * y + m[13])) * overQ;
  const double r = (m[2] * x + m[10] * z + (m[6] * y + m[14])) * overQ;
  return {float(s), float(t), float(r)};
}

// The first of the four texels round a place, or null if it is outside the map.
inline const float* texelsRound(const Map& map, const Place& place) {
  const auto [s, t, depth] = place;
  if (!(s >= 0 && t >= 0 && s < map.width - 1 && t < map.height - 1)) return nullptr;
  return map.depths.data() + int(t) * map.width + int(s);
}

// Among four values at the corners of a square, the one that is `across` and `up` from the first.
struct Blend {
  float across;
  float up;

  float operator()(float first, float second, float third, float fourth) const {
    const float lower = first + across * (second - first);
    const float upper = third + across * (fourth - third);
    return lower + up * (upper - lower);
  }
};

inline std::uint8_t toByte(float share) { return std::uint8_t(share * (kLit + 0.99f)); }

// Its w is 0 under a parallel projection.
inline glm::dvec4 eyeOf(const Frame& frame) { return -frame.pixelToEye[2]; }

// Before the drawing or after it, since the drawing is free to switch it.
inline bool isOn(const Frame& frame, GLenum name) {
  return frame.before.isOn.at(name) || frame.after.isOn.at(name);
}

// A pixel receives a light if it has a depth, and that light changes its colour.
inline bool receives(const Frame& frame, const Light& light, int pixel) {
  return frame.base.depths[pixel] < 1 && (light.alone[pixel] ^ frame.base.colours[pixel]) & kRgb;
}

}  // namespace shadow_mask
