// What `v` shows: the polygons that each of the four steps found, each in a colour of its own.
#pragma once

#include <glm/glm.hpp>

#include "weiler_atherton.h"

namespace inspect {

enum class Step { None, FromLight, OnFaces, FromEye, Split };

Step next(Step step);
const char* name(Step step);
const char* sentence(Step step);

// Step 4 is drawn over the picture, and the others instead of it.
inline bool showsPicture(Step step) { return step == Step::None || step == Step::Split; }

// `firstLight` is that light's lightMatrix().
void drawStep(Step step, const weiler_atherton::Solution& solution, const glm::dmat4& firstLight);

}  // namespace inspect
