/* The headers that come with <iostream> or GLUT on Windows, and that programs forget to name. */
#pragma once

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
