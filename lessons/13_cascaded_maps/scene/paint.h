// The landscape's textures, painted at start-up. Each is grey, and takes its hue from the vertices.
#pragma once

#include <GL/glew.h>

GLuint paintGrass();
GLuint paintLeaves();  // a spray of them, with alpha 0 in the gaps
GLuint paintClouds();  // alpha only; s goes round the horizon, and t up from it
