// Asks GL for the state in force.
#pragma once

#include <GL/glew.h>

#include <string>

#include "tests/harness/protocol.h"

namespace harness {

GLint integer(GLenum what);
glm::mat4 matrix(GLenum what);

// Would a polygon that is drawn now put colour in the window?
bool drawsToWindow();

// All but `alpha.map`, which is 0 if texture unit 0's alpha is a factor, else -1.
protocol::Batch batchState();

// The name of unit 0's texture, and its protocol::AlphaMap with the texels after it.
GLuint boundTexture();
std::string readAlphaMap();

}  // namespace harness
