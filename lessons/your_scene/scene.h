// Your scene. Replace scene.cpp, and keep to these three functions.
#pragma once

void initScene();                 // once, when the window exists
void drawCasters(float seconds);  // within 4 units of the y axis, and up to 5 high
void drawGround();                // in the plane y = 0
