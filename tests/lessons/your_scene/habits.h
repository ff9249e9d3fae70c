// What every technique must bear from a reader's program. The habits are in scenes/habits.cpp.
#pragma once

#include "tests/lessons/your_scene/reader.h"

// Each takes the name of a with_ program.

// Drawing code that reloads or reads the modelview, clips, or shades flat; a caller's clip plane;
// and state that the caller left set.
void checkHabits(const std::string& program, const Rules& rules);

// A floor of many GL_QUADS, level ("tiles") or not ("hills"), looks the same in every frame.
void checkSteady(const std::string& program, const std::string& floor);

// One line names a missing depth test, and a missing stencil buffer if the technique needs one.
void checkMessages(const std::string& program, bool needsStencil);

void checkMemoryIsSteady(const std::string& program);
