// The speed-up behind `1`: where the mask is 0, pass 3 changes nothing, and that is most places.
#pragma once

#include "soft_shadow.h"

namespace faster {

// blendShadow, on only those pixels that lie in or near a shadow. The window needs a stencil
// buffer, which is overwritten.
void blendNearShadows(const soft_shadow::Mask& mask, const soft_shadow::Draw& drawReceiver);

}  // namespace faster
