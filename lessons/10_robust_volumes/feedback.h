// Gets the triangles of any drawing code, through GL's feedback buffer.
#pragma once

#include <functional>

#include "mesh.h"

// Any drawing code that sets its own colours, and leaves the camera and the light alone. It is
// called more than once in a frame, and must draw the same each time.
using Draw = std::function<void()>;

// The polygons that `drawCasters` draws, in world space. Nothing shows, and GL's state is left as
// it was found. The casters must lie within `reach` of the origin: what lies further may be cut
// off.
// Mesa 22's feedback loses polygons, or crashes, in a display list that mixes kinds of primitive,
// as gluSphere does. There, pass the code that filled the list instead of calling it.
Mesh captureMesh(const Draw& drawCasters, float reach);
