/* Stands in for the console functions of Windows. */
#pragma once

#include <stdio.h>

#define _getch getchar
#define getch getchar
