// Images as GL textures, in any format that stb_image reads: PNG, JPEG, BMP, TGA and others. Each
// texture repeats, has mipmaps, and is left bound. Its pixels are as stored, with t = 1 at the top.
#pragma once

#include <GL/glew.h>

#include <string>
#include <string_view>

namespace texture {

// `name` (UTF-8) is a file in the course's textures folder, or an absolute path. A file that cannot
// be loaded ends the program with one line that says why.
GLuint load(const std::string& name);

// The same for an image file's bytes. If they cannot be loaded, it returns 0 and says why not.
GLuint decode(std::string_view bytes, std::string& whyNot);

}  // namespace texture
