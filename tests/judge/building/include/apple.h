/* Stands in for the headers in macOS's OpenGL/ and GLUT/, which declare every extension too. */
#pragma once

#ifndef __glew_h__
#define GL_GLEXT_PROTOTYPES
#endif
#include <GL/glut.h>
