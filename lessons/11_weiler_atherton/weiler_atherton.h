// Shadows by polygon clipping, after Atherton, Weiler and Greenberg (1978): the faces are cut into
// lit and shadowed polygons before anything is drawn.
//
// Faces may be concave, have holes and touch, but none may pass through another. Only a face's
// front is seen or blocks light. The window needs no depth or stencil buffer.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "face.h"
#include "view.h"
#include "visible.h"

namespace weiler_atherton {

// The directions towards lights at infinity, in world space: GL_LIGHT0 first, and so on.
using Lights = std::vector<glm::dvec3>;

// A lit part of a face, in world space: a "surface detail polygon".
struct Detail {
  size_t light;
  size_t parent;
  Face face;
};
using Details = std::vector<Detail>;

// On the eye's grid: what is visible of the faces, and each detail whether it is visible or not.
struct EyeImage {
  std::vector<Fragment> visible;
  std::vector<Shape> details;
};

// A visible part of a face, throughout which the same lights shine.
struct Patch {
  Fragment fragment;
  std::vector<bool> isLitBy;
};
using Patches = std::vector<Patch>;

struct Solution {
  Details details;
  EyeImage image;
  Patches patches;
};

// The four steps below, in order. `camera` is the projection times the view. It calls no GL.
Solution solve(const Faces& faces, const Lights& lights, const glm::dmat4& camera);

// The caller has GL_LIGHTING and GL_COLOR_MATERIAL on, the lights placed, and the camera's view in
// the modelview matrix. All state is left as it was found.
void drawPatches(const Faces& faces, const Patches& patches);

// From the world to the clip space of a view that looks along a light's rays, and holds every face.
glm::dmat4 lightMatrix(const Faces& faces, const glm::dvec3& light);

// Corners and edges that are this close on the eye's grid are one: about 1/300 of a pixel.
constexpr std::int64_t kWeldReach = kGridLimit >> 17;

// Step 1: the fragments that a light sees.
std::vector<Fragment> clipFromLight(const Faces& faces, const View& view);
// Step 2: the same fragments, back on their faces.
void addDetails(const Faces& faces, const std::vector<Fragment>& lit, const View& view,
                size_t light, Details& details);
// Step 3: the fragments that the eye sees.
EyeImage clipFromEye(const Faces& faces, const Details& details, const View& view,
                     std::int64_t weldReach);
// Step 4: those fragments, cut by the details.
Patches splitByDetails(const EyeImage& image, const Details& details, size_t lightCount);

}  // namespace weiler_atherton
