// A hooded figure, who walks once round the nave as `phase` goes round, swinging a censer.
#pragma once

void drawMonk(float phase);
