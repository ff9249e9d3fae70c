// The plot of frame time against each lesson's own measure of size.
#pragma once

// Writes lessons/growth.svg.
void plotGrowth();
