/* Stands in for Visual Studio's precompiled header, when a submission leaves it out. */
#pragma once

#include <stdio.h>
#include <tchar.h>
