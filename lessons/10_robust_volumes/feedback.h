// Gets the triangles of any drawing code, through GL's feedback buffer.
#pragma once

#include <functional>

#include "mesh.h"

// Any drawing code that sets its own colours, clears nothing, and leaves the camera, the light,
// blending and the depth and stencil tests alone. It is called more than once in a frame, and must
// draw the same each time.
using Draw = std::function<void()>;

// The polygons that `drawCasters` draws, in world space. Nothing shows, and GL's state is left as
// it was found, but for the colour, normal and material that it sets. The casters must lie
// within `reach` of the origin: what lies further may be cut off.
//
// In place of glCallList, `drawCasters` should run the code that filled the list. Mesa 22's
// feedback loses polygons, or crashes, where a list goes straight from one kind of primitive to
// another, as gluSphere does. That is settled when the list is compiled, and can't be undone here.
Mesh captureMesh(const Draw& drawCasters, float reach);
