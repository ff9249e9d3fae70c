// The shadow mask, after Williams (1978): draw the scene as it is, ask of each pixel which lights
// can see it, and take away the light of those that can't.
//
// The window needs a depth buffer, and the caller has set the projection and the viewport. GL is
// left as one call of drawScene would leave it. When there can be no shadows, the picture is the
// program's own, and one line on standard error says why.
#pragma once

#include <functional>

namespace shadow_mask {

// Any drawing code that leaves the projection, the viewport and the framebuffer alone, and swaps no
// buffers. It is called several times in a frame, and must draw the same each time.
using Draw = std::function<void()>;

struct Frame;

// It lives from frame to frame, and a global is fine. Several windows may share one, unless they
// have framebuffer objects of their own.
struct Mask {
  float lightSize = 0;       // a lamp's width, or the sun's in degrees; 0 gives hard shadows
  float darkness = 0.5f;     // of darken's film, from 0 to 1
  float texelsPerPixel = 1;  // how fine the maps are

  // Its buffers, which are made on first use. A smart pointer's header would bring in time() and
  // clock(), which many programs have as the names of variables.
  Frame* frame = nullptr;
  Mask() = default;
  Mask(const Mask&) = delete;
  Mask& operator=(const Mask&) = delete;
  ~Mask();
};

// As for glLightfv: w is 1 for a lamp, and 0 for the direction of the sun.
struct Position {
  double x;
  double y;
  double z;
  double w;
};

// Draws the scene, with the shadows of every light that is on.
void draw(Mask& mask, const Draw& drawScene);

// The same, but only what drawCasters draws can block light: leave out a sky, a ceiling or water.
void draw(Mask& mask, const Draw& drawScene, const Draw& drawCasters);

// For a scene that lighting does little for: lays a dark film wherever `light` can't see. The light
// is in the space of the present modelview matrix.
void darken(Mask& mask, const Position& light, const Draw& drawScene);
void darken(Mask& mask, const Position& light, const Draw& drawScene, const Draw& drawCasters);

}  // namespace shadow_mask
