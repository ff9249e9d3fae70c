// The terms of the sum, as pictures. The drawing is called again with some lights put out, and
// nothing else changed, so whatever it does with textures, blending or fog comes out right.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

const glm::vec4 kBlack(0, 0, 0, 1);

bool isOn(const State& state, int light) { return state.isOn.at(GL_LIGHT0 + light); }

bool isOnAtEitherEnd(const Frame& frame, int light) {
  return isOn(frame.before, light) || isOn(frame.after, light);
}

// A light that is off, but has been placed, may be switched on for just a part of the drawing.
bool isInUse(const Frame& frame, int light) {
  const glm::vec4 unplaced(0, 0, 1, 0);
  return isOnAtEitherEnd(frame, light) || frame.after.lights[light].at(GL_POSITION) != unplaced;
}

// A drawing that sets a light's colours would undo the black. But colours may be negative: a twin,
// in a light that is not in use, then takes away just what the first one adds.
bool cancelWithTwin(const Frame& frame, int light, State& state) {
  for (int twin = kLights - 1; twin >= 0; --twin) {
    if (isInUse(frame, twin) || isOn(state, twin)) continue;
    state.isOn[GL_LIGHT0 + twin] = true;
    state.lights[twin] = frame.after.lights[light];
    state.lights[twin][GL_AMBIENT] = kBlack;
    state.lights[twin][GL_DIFFUSE] *= -1;
    state.lights[twin][GL_SPECULAR] *= -1;
    return true;
  }
  return false;
}

// The state from which the drawing starts, with each casting light put out but `kept`. A light's
// own ambient colour stays, since no shadow takes that away.
State withLightsOut(Frame& frame, int kept) {
  State state = frame.before;
  for (const int i : frame.casting) {
    if (i == kept) continue;
    if (!frame.lights[i].isColouredByDrawing) {
      state.lights[i][GL_DIFFUSE] = kBlack;
      state.lights[i][GL_SPECULAR] = kBlack;
    } else if (!isOn(frame.after, i)) {
      // The drawing switches it too, and a twin would not follow. So its beam is closed instead.
      state.lights[i][GL_SPOT_CUTOFF].x = 0;
    } else if (!cancelWithTwin(frame, i, state)) {
      sayLightKeepsItsColour(frame, nameOfLight(i));
      throw NoShadows();
    }
  }
  return state;
}

// Notes each light that was black before the drawing, and is not now. Returns true if there is one.
bool findRecolouredLights(Frame& frame) {
  bool found = false;
  for (const int i : frame.casting) {
    glm::vec4 diffuse;
    glm::vec4 specular;
    glGetLightfv(GL_LIGHT0 + i, GL_DIFFUSE, &diffuse.r);
    glGetLightfv(GL_LIGHT0 + i, GL_SPECULAR, &specular.r);
    if (frame.lights[i].isColouredByDrawing || (diffuse == kBlack && specular == kBlack)) continue;
    frame.lights[i].isColouredByDrawing = true;
    found = true;
  }
  return found;
}

}  // namespace

void drawLit(Frame& frame, const Draw& drawScene) {
  frame.before = saveState();
  const glm::ivec4 viewport = frame.before.values.at(GL_VIEWPORT);
  const glm::ivec2 start(viewport[0], viewport[1]);
  const glm::ivec2 size(viewport[2], viewport[3]);
  const glm::ivec2 corner = glm::max(start, 0);
  const glm::ivec2 extent = glm::max(start + size - corner, 1);
  frame.area = {corner.x, corner.y, extent.x, extent.y};

  // The viewport and then the projection, both run backwards. A pixel's middle is half way in.
  glm::dmat4 pixelToClip = glm::translate(glm::dmat4(1), glm::dvec3(-1));
  pixelToClip = glm::scale(pixelToClip, 2.0 / glm::dvec3(size, 1));
  pixelToClip = glm::translate(pixelToClip, glm::dvec3(glm::dvec2(corner - start) + 0.5, 0));
  frame.pixelToEye = glm::inverse(glm::dmat4(frame.before.projections.back())) * pixelToClip;

  readPicture(frame.area, frame.backdrop);
  drawScene();
  frame.after = saveState();
  readColours(frame.area, frame.lit);
}

void drawAgain(Frame& frame, const State& state, const Picture& backdrop, const Draw& drawScene) {
  loadState(state);
  startPicture(frame.pictureTarget, frame.area, backdrop);
  drawScene();
}

// GL is asked after the drawing, which may itself have placed the lights or switched them on.
void findLights(Frame& frame) {
  for (int i = 0; i < kLights; ++i) {
    if (!isInUse(frame, i)) continue;
    frame.lights[i].position = frame.after.lights[i].at(GL_POSITION);
    if (!isAtEye(frame, frame.lights[i].position)) frame.casting.push_back(i);
  }
}

void drawBase(Frame& frame, const Draw& drawScene) {
  constexpr int kNone = -1;
  do {
    drawAgain(frame, withLightsOut(frame, kNone), frame.backdrop, drawScene);
  } while (findRecolouredLights(frame));
  readColours(frame.area, frame.base.colours);
  readDepths(frame.area, frame.base.depths);
}

// If there is only one light, the program has drawn this picture already.
void drawAlone(Frame& frame, int index, const Draw& drawScene) {
  Light& light = frame.lights[index];
  if (frame.casting.size() == 1) {
    light.alone = frame.lit.data();
    return;
  }
  drawAgain(frame, withLightsOut(frame, index), frame.backdrop, drawScene);
  readColours(frame.area, light.picture);
  light.alone = light.picture.data();
}

// Of the steps to the two sides it takes the lesser, since the other may go over an edge.
glm::dvec2 slopeAt(const Frame& frame, int x, int y) {
  const float* depth = &frame.base.depths[y * frame.area.width + x];
  const auto slope = [depth](int stride, bool hasBefore, bool hasAfter) {
    const double before = hasBefore ? depth[0] - depth[-stride] : 1;
    const double after = hasAfter ? depth[stride] - depth[0] : 1;
    return std::abs(before) < std::abs(after) ? before : after;
  };
  return {slope(1, x > 0, x + 1 < frame.area.width),
          slope(frame.area.width, y > 0, y + 1 < frame.area.height)};
}

}  // namespace shadow_mask
