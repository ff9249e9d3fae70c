// Gets the triangles of any drawing code, through GL's feedback buffer.
#pragma once

#include <functional>

#include "mesh.h"

namespace robust_volumes {

// Opaque, lit drawing code that sets its own colours, clears nothing, and leaves the projection,
// the light's colours and the depth and stencil tests alone. It is called more than once, and must
// draw the same each time. Lesson 15 takes code that breaks these rules.
using Draw = std::function<void()>;

// The polygons that `drawCasters` draws, in world space. Call it where you would draw them, with
// the camera alone in the modelview matrix. What lies further than `reach` from the origin may be
// cut off. Nothing shows, and of GL's state only the colour, normal and material may change.
//
// Keep the mesh, and do not capture it in each frame: that is slow, and Mesa 22 leaks memory.
//
// In place of glCallList, `drawCasters` should run the code that filled the list. Mesa 22's
// feedback loses polygons, or crashes, where a list goes straight from one kind of primitive to
// another, as gluSphere does. That happens within one call, so nothing here can prevent it.
Mesh captureMesh(const Draw& drawCasters, float reach);

}  // namespace robust_volumes
