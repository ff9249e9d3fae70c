/* The headers that come with <iostream> or GLUT on Windows, and that programs forget to name. */
#pragma once

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Linux's library has taken these names. A program that uses one for itself gets another. */
#ifdef OWN_index
#define index own_index
#endif
#ifdef OWN_random
#define random own_random
#endif
#ifdef OWN_y0
#define y0 own_y0
#endif
#ifdef OWN_y1
#define y1 own_y1
#endif
#ifdef OWN_j0
#define j0 own_j0
#endif
#ifdef OWN_j1
#define j1 own_j1
#endif
#ifdef OWN_gamma
#define gamma own_gamma
#endif
