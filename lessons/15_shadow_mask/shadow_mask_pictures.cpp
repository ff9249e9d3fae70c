// The terms of the sum, as pictures. The drawing is called again with some lights put out, and
// nothing else changed, so whatever it does with textures, blending or fog comes out right.
#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

const glm::vec4 kBlack(0, 0, 0, 1);

void findView(Frame& frame) {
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
}

// A light that is off, but has been placed, may be switched on for just a part of the drawing.
bool isInUse(const Frame& frame, int light) {
  const glm::vec4 unplaced(0, 0, 1, 0);
  return isOn(frame, GL_LIGHT0 + light) || frame.after.lights[light].at(GL_POSITION) != unplaced;
}

// A drawing that sets a light's colours would undo the black. But colours may be negative: a twin,
// in a light that is not in use, then takes away just what the first one adds.
bool cancelWithTwin(const Frame& frame, const Light& light, State& state) {
  if (!frame.after.isOn.at(GL_LIGHT0 + light.index)) return false;  // No twin follows a switch.
  for (int twin = kLights - 1; twin >= 0; --twin) {
    if (isInUse(frame, twin) || state.isOn[GL_LIGHT0 + twin]) continue;
    state.isOn[GL_LIGHT0 + twin] = true;
    state.lights[twin] = frame.after.lights[light.index];
    state.lights[twin][GL_AMBIENT] = kBlack;
    state.lights[twin][GL_DIFFUSE] *= -1;
    state.lights[twin][GL_SPECULAR] *= -1;
    return true;
  }
  return false;
}

// The state from which the drawing starts, with each casting light put out but `kept`. A light's
// own ambient colour stays, since no shadow takes that away.
State withLightsOut(const Frame& frame, const Light* kept) {
  State state = frame.before;
  for (const Light* light : frame.casting) {
    if (light == kept) continue;
    State::Values& values = state.lights[light->index];
    if (!light->isColouredByDrawing) {
      values[GL_DIFFUSE] = kBlack;
      values[GL_SPECULAR] = kBlack;
    } else if (!cancelWithTwin(frame, *light, state)) {
      // The last resort takes its ambient colour too: it shines along a line, and fades at once.
      values[GL_SPOT_CUTOFF].x = 0;
      values[GL_CONSTANT_ATTENUATION].x = 1e9f;
    }
  }
  return state;
}

// Notes each light that was black before the drawing, and is not now. Returns true if there is one.
bool findRecolouredLights(Frame& frame) {
  bool found = false;
  for (Light* light : frame.casting) {
    glm::vec4 diffuse;
    glm::vec4 specular;
    glGetLightfv(GL_LIGHT0 + light->index, GL_DIFFUSE, &diffuse.r);
    glGetLightfv(GL_LIGHT0 + light->index, GL_SPECULAR, &specular.r);
    if (light->isColouredByDrawing || (diffuse == kBlack && specular == kBlack)) continue;
    light->isColouredByDrawing = true;
    found = true;
  }
  return found;
}

// A polygon offset in the program pushes depths back, under their own surfaces, where no light
// reaches. Nothing says which polygons had it, so all are lifted by as much.
void undoPolygonOffset(Frame& frame) {
  const auto largest = [&](GLenum name) {
    return std::max(std::abs(frame.before.values[name].x), std::abs(frame.after.values[name].x));
  };
  const double factor = largest(GL_POLYGON_OFFSET_FACTOR);
  const double units = largest(GL_POLYGON_OFFSET_UNITS) * kDepthStep;
  if (factor == 0 && units == 0) return;
  Depths lifted = frame.base.depths;
  for (int pixel = 0; pixel < int(lifted.size()); ++pixel) {
    constexpr double kSteepest = 0.1;  // Beyond this a slope is really the step at an edge.
    if (lifted[pixel] == 1) continue;
    const glm::dvec2 slope = slopeAt(frame, pixel % frame.area.width, pixel / frame.area.width);
    lifted[pixel] -=
        float(factor * std::min(glm::length(slope), kSteepest * (1 - lifted[pixel])) + units);
  }
  frame.base.depths = std::move(lifted);
}

// This waits until the second picture has been sent, so that GL can work on the first meanwhile.
void readLit(Frame& frame) {
  loadState(frame.after);
  readColours(frame.area, frame.lit);
}

void startAlone(Frame& frame, const Light& light, const Draw& drawScene) {
  drawAgain(frame, withLightsOut(frame, &light), frame.backdrop, drawScene);
  glFlush();
}

}  // namespace

Mask::~Mask() { delete frame; }

// Draws the program's own picture, and then tries to add shadows to it.
void drawLitAndThen(Mask& mask, const Draw& drawScene,
                    const std::function<void(Frame&)>& addShadows) {
  if (!mask.frame) {
    glewInit();
    mask.frame = new Frame;
  }
  Frame& frame = *mask.frame;
  frame.casting.clear();
  frame.isFilm = false;
  if (!canCast(frame)) return drawScene();

  frame.before = saveState();
  frame.isMultisampled = integer(GL_SAMPLES) > 1;
  findView(frame);
  readBackdrop(frame.area, frame.backdrop);
  drawScene();
  frame.after = saveState();
  try {
    checkCamera(frame);
    checkHabits(frame, drawScene);
    addShadows(frame);
  } catch (const NoShadows&) {
    frame.casting.clear();
  }
  loadState(frame.after);
  glFlush();  // A window with a single buffer may get no other.
}

void drawAgain(Frame& frame, const State& state, const Backdrop& backdrop, const Draw& drawScene) {
  loadState(state);
  startPicture(frame.pictureTarget, frame.area, backdrop);
  drawScene();
}

// GL is asked after the drawing, which may itself have placed the lights or switched them on.
void findLights(Frame& frame) {
  for (int i = 0; i < kLights; ++i) {
    Light& light = frame.lights[i];
    light.index = i;
    light.name = "GL_LIGHT" + std::to_string(i);
    light.position = frame.after.lights[i].at(GL_POSITION);
    if (isInUse(frame, i) && !isAtEye(frame, light.position)) frame.casting.push_back(&light);
  }
}

void drawBase(Frame& frame, const Draw& drawScene) {
  do {
    drawAgain(frame, withQuadsCutAlike(withLightsOut(frame, nullptr)), frame.backdrop, drawScene);
  } while (findRecolouredLights(frame));
  readPicture(frame.area, frame.base);
  readLit(frame);
  checkDepth(frame);
  undoPolygonOffset(frame);
}

// If there is only one light, the program has drawn this picture already. But if its edges are
// smoothed, and the base's are not, the difference would pass for light.
void drawAlone(Frame& frame, Light& light, const Draw& drawScene) {
  light.alone = frame.lit.data();
  if (frame.casting.size() == 1 && !frame.isMultisampled) return;
  if (&light == frame.casting.front()) startAlone(frame, light, drawScene);
  bind(frame.pictureTarget);  // after any findBulb
  readColours(frame.area, light.picture);
  light.alone = light.picture.data();
}

// GL can draw the next light's picture while the processor works out this one's S.
void startNextAlone(Frame& frame, const Light& light, const Draw& drawScene) {
  const auto next = std::find(frame.casting.begin(), frame.casting.end(), &light) + 1;
  if (next != frame.casting.end()) startAlone(frame, **next, drawScene);
}

void takeLight(Frame& frame, const Position& position) {
  Light& light = frame.lights[0];
  light.name = "darken's light";
  light.position = glm::dmat4(frame.before.modelviews.back()) *
                   glm::dvec4(position.x, position.y, position.z, position.w);
  if (isAtEye(frame, light.position)) giveUp(frame, adviceForEye(light));
  frame.casting = {&light};
  frame.isFilm = true;
}

// With no lighting to take away, the base is the program's picture under a film. Only what the
// drawing itself put in the window gets it: a sky that was there before does not.
void makeBaseWithFilm(Frame& frame, float darkness, const Draw& drawScene) {
  const State state = withQuadsCutAlike(frame.before);
  drawAgain(frame, state, frame.backdrop, drawScene);
  readDepths(frame.area, frame.base.depths);
  readLit(frame);
  checkDepth(frame);
  if (!frame.backdrop.hasOneDepth) {
    Depths own;
    drawAgain(frame, state, emptied(frame.backdrop), drawScene);
    readDepths(frame.area, own);
    for (size_t i = 0; i < own.size(); ++i) {
      if (frame.base.depths[i] != own[i]) frame.base.depths[i] = 1;
    }
  }
  undoPolygonOffset(frame);
  const float kept = std::clamp(1 - darkness, 0.f, 1.f);
  frame.casting[0]->alone = frame.lit.data();
  frame.base.colours = frame.lit;
  auto* channel = reinterpret_cast<std::uint8_t*>(frame.base.colours.data());
  for (const auto* end = channel + sizeof(Colour) * frame.lit.size(); channel < end; ++channel) {
    *channel = std::uint8_t(*channel * kept);
  }
}

}  // namespace shadow_mask
