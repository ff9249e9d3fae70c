// What can keep a program from having shadows, how to tell, and what to do about it.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <optional>

#include "shadow_mask_steps.h"

namespace shadow_mask {
namespace {

constexpr int kStride = 11;            // between the pixels that stand for a whole picture
constexpr double kLeastReach = 0.005;  // of the pixels that a light could shine on
constexpr char kSetsProjection[] =
    "the drawing sets the projection. Set it before the call, and draw any text on top after the "
    "call.";
constexpr char kNoDepthRange[] =
    "the projection gives no depth. Make its far distance a little more than your scene's, and its "
    "near distance a thousandth of that.";

void say(Frame& frame, const std::string& advice) {
  if (frame.said.insert(advice).second) std::fprintf(stderr, "shadow_mask: %s\n", advice.c_str());
}

bool hasPerspective(const glm::mat4& matrix) {
  return matrix[0].w != 0 || matrix[1].w != 0 || matrix[2].w != 0;
}

// Far quicker than ==, which takes floats one at a time.
bool areSame(const Depths& a, const Depths& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(float)) == 0;
}

// A driver may have two ways to draw the same polygon, so a pixel must come out in three.
template <class Buffer>
double shareChanging(const Buffer& first, const Buffer& second, const Buffer& third) {
  int count = 0;
  for (size_t i = 0; i < first.size(); ++i) {
    count += first[i] != second[i] && second[i] != third[i] && third[i] != first[i];
  }
  return double(count) / first.size();
}

Picture photograph(Frame& frame, const State& state, const Draw& drawScene) {
  Picture picture;
  drawAgain(frame, withQuadsCutAlike(state), emptied(frame.backdrop), drawScene);
  readPicture(frame.area, picture);
  return picture;
}

// A drawing that moves its own animation on would run too fast, so from then on it is called once
// in a frame. Colours have more leeway: an unset normal or texture coordinate makes a few flicker.
void checkSteadiness(Frame& frame, const Picture& first, const Draw& drawScene) {
  constexpr double kMostMoving = 0.0005;
  constexpr double kMostFlickering = 0.002;
  const Picture second = photograph(frame, frame.before, drawScene);
  if (first.colours == second.colours && areSame(first.depths, second.depths)) return;
  const Picture third = photograph(frame, frame.before, drawScene);
  frame.isUnsteady = shareChanging(first.depths, second.depths, third.depths) > kMostMoving ||
                     shareChanging(first.colours, second.colours, third.colours) > kMostFlickering;
  if (frame.isUnsteady) {
    giveUp(frame,
           "the drawing differs between calls. Advance the animation, read the clock and call "
           "rand() outside it, once in each frame.");
  }
}

// A drawing may push a projection of its own, and pop it again. Then it still shows under one that
// puts everything out of view. That does no harm if it is only some text or a panel.
void checkProjectionIsHeeded(Frame& frame, const Picture& usual, const Draw& drawScene) {
  State blind = frame.before;
  blind.projections.back() = glm::mat4(0);
  blind.projections.back()[3] = {2, 2, 2, 1};
  const auto covered = [](const Depths& depths) {
    int count = 0;
    for (size_t i = 0; i < depths.size(); i += kStride * kStride) count += depths[i] < 1;
    return count;
  };
  if (10 * covered(photograph(frame, blind, drawScene).depths) > 9 * covered(usual.depths)) {
    giveUp(frame, kSetsProjection);
  }
}

// Among the pixels that pass one test, the share that pass another; or nothing, if there are none.
template <class Among, class Test>
std::optional<double> shareOf(const Frame& frame, const Among& among, const Test& test) {
  int all = 0;
  int passed = 0;
  for (int y = 0; y < frame.area.height; y += kStride) {
    for (int pixel = y * frame.area.width; pixel < (y + 1) * frame.area.width; pixel += kStride) {
      if (!among(pixel)) continue;
      ++all;
      if (test(pixel)) ++passed;
    }
  }
  if (all == 0) return std::nullopt;
  return double(passed) / all;
}

bool isDrawn(const Frame& frame, int pixel) {
  const float depth = frame.base.depths[pixel];
  return depth < 1 && std::abs(depth - depthAt(frame.backdrop, pixel)) > 2 * kDepthStep;
}

// Ground recedes up the window, and hardly at all across it.
bool isGround(const Frame& frame, int pixel) {
  const glm::dvec2 slope = slopeAt(frame, pixel % frame.area.width, pixel / frame.area.width);
  return isDrawn(frame, pixel) && slope.y > 2 * std::abs(slope.x) + kDepthStep;
}

bool isHeadlamp(const Frame& frame, const Light& light) {
  const State::Values& values = frame.after.lights[light.index];
  const bool isBlack = glm::vec3(values.at(GL_DIFFUSE) + values.at(GL_SPECULAR)) == glm::vec3(0);
  const bool isShining = isOn(frame, GL_LIGHTING) && isOn(frame, GL_LIGHT0 + light.index);
  return isShining && !isBlack && isAtEye(frame, light.position);
}

int brightnessOf(const Colour& colour) {
  const std::uint8_t* channels = channelsOf(colour);
  return channels[0] + channels[1] + channels[2];
}

// A spotlight is not meant to light all of it.
bool isGroundUnlit(const Frame& frame) {
  constexpr int kPlainToSee = 12;
  const auto isSpotlight = [&](const Light* light) {
    return frame.after.lights[light->index].at(GL_SPOT_CUTOFF).x < 180;
  };
  const bool hasSpotlight = std::any_of(frame.casting.begin(), frame.casting.end(), isSpotlight);
  const auto ground = [&](int pixel) { return isGround(frame, pixel); };
  const auto brightened = [&](int pixel) {
    return brightnessOf(frame.lit[pixel]) - brightnessOf(frame.base.colours[pixel]) > kPlainToSee;
  };
  const double leastShare = hasSpotlight ? 0.02 : 0.7;
  const auto drawn = [&](int pixel) { return isDrawn(frame, pixel); };
  return shareOf(frame, drawn, ground) > 0.25 && shareOf(frame, ground, brightened) < leastShare;
}

bool isUnderGround(const Frame& frame, const Light& light) {
  const auto ground = [&](int pixel) { return isGround(frame, pixel); };
  const auto away = [&](int pixel) { return facesAway(frame, light.inPixels, pixel); };
  const auto any = [](int) { return true; };
  return shareOf(frame, any, ground) > 0.04 && shareOf(frame, ground, away) > 0.8;
}

// Neither side of such a surface faces away, and the least thing in its plane shades all of it.
bool shadesSurfaceEdgeOn(const Frame& frame, const Light& light) {
  const auto receiving = [&](int pixel) { return receives(frame, light, pixel); };
  const auto darkAndEdgeOn = [&](int pixel) {
    return light.visible[pixel] == 0 && !facesAway(frame, light.inPixels, pixel) &&
           !facesAway(frame, -light.inPixels, pixel);
  };
  return shareOf(frame, receiving, darkAndEdgeOn) > 0.2;
}

// GL lights what its normals say, but the shadows go by where the polygons are.
bool lightsOnlyFarSides(const Frame& frame, const Light& light) {
  const auto receiving = [&](int pixel) { return receives(frame, light, pixel); };
  const auto darkAndAway = [&](int pixel) {
    return light.visible[pixel] == 0 && facesAway(frame, light.inPixels, pixel);
  };
  return shareOf(frame, receiving, darkAndAway) > 0.9;
}

// Is one step of the depth buffer longer than a pixel is wide, in much of the picture?
bool isDepthCoarse(const Frame& frame) {
  const auto drawn = [&](int pixel) { return isDrawn(frame, pixel); };
  const auto coarse = [&](int pixel) {
    const glm::dmat4& toEye = frame.pixelToEye;
    const int y = pixel / frame.area.width;
    const glm::dvec4 point =
        toEye * glm::dvec4(pixel % frame.area.width, y, frame.base.depths[pixel], 1);
    const glm::dvec3 deeper(toEye[2] - point * (toEye[2].w / point.w));
    return kDepthStep * glm::length(deeper) > glm::length(toEye[0]);
  };
  return shareOf(frame, drawn, coarse) > 0.25;
}

// The inside of a ceiling or a sky box that is lit from the outside does not count.
double shareReached(const Frame& frame, const Light& light) {
  const auto couldBeLit = [&](int pixel) {
    return receives(frame, light, pixel) && !facesAway(frame, light.inPixels, pixel);
  };
  return shareOf(frame, couldBeLit, [&](int pixel) { return light.visible[pixel] > 0; })
      .value_or(0);
}

bool isNearEye(const Frame& frame, const glm::dvec4& light, double distance) {
  const glm::dvec4 eye = eyeOf(frame);
  if (light.w == 0 || eye.w == 0) return false;
  return glm::distance(glm::dvec3(eye) / eye.w, glm::dvec3(light) / light.w) < distance;
}

}  // namespace

void giveUp(Frame& frame, const std::string& advice) {
  say(frame, advice);
  throw NoShadows();
}

bool canCast(Frame& frame) {
  if (!GLEW_VERSION_1_4 || !GLEW_ARB_framebuffer_object || !GLEW_ARB_depth_clamp) {
    say(frame,
        "this needs GL_ARB_framebuffer_object and GL_ARB_depth_clamp. Call it once the window "
        "exists, or try a newer driver.");
    return false;
  }
  if (integer(GL_DEPTH_BITS) == 0) {
    say(frame,
        "there is no depth test without a depth buffer. Add GLUT_DEPTH to the display mode, call "
        "glEnable(GL_DEPTH_TEST), and clear GL_DEPTH_BUFFER_BIT at the start of each frame.");
    return false;
  }
  // Picking, and making a display list, draw no picture.
  const bool isDrawing = integer(GL_RENDER_MODE) == GL_RENDER && integer(GL_LIST_INDEX) == 0;
  return isDrawing && !frame.isUnsteady;
}

void checkCamera(Frame& frame) {
  if (hasPerspective(frame.after.modelviews.back())) {
    giveUp(frame,
           "the projection is in the modelview matrix. Call glMatrixMode(GL_PROJECTION) before "
           "gluPerspective or glFrustum, and glMatrixMode(GL_MODELVIEW) after it.");
  }
  checkProjectionIsKept(frame, frame.before);
  if (!std::isnormal(glm::determinant(glm::dmat4(frame.before.projections.back())))) {
    giveUp(frame, kNoDepthRange);
  }
}

void checkProjectionIsKept(Frame& frame, const State& given) {
  glm::mat4 projection;
  glm::vec4 viewport;
  glGetFloatv(GL_PROJECTION_MATRIX, &projection[0].x);
  glGetFloatv(GL_VIEWPORT, &viewport.x);
  if (projection != given.projections.back()) giveUp(frame, kSetsProjection);
  if (viewport != given.values.at(GL_VIEWPORT)) {
    giveUp(frame, "the drawing sets the viewport. Call glViewport before the call.");
  }
}

// A picture with no depth in it is right only if nothing was drawn.
void checkDepth(Frame& frame) {
  if (!isUniform(frame.base.depths) || isDrawn(frame, 0)) return;
  const double nearOverFar = 1 + frame.pixelToEye[2].w / frame.pixelToEye[3].w;
  if (std::abs(nearOverFar) < 1e-6 && glIsEnabled(GL_DEPTH_TEST)) giveUp(frame, kNoDepthRange);
  const bool isBlank = isUniform(frame.lit) || frame.lit == frame.backdrop.colours;
  if (isBlank && frame.base.depths[0] > 0) throw NoShadows();
  giveUp(frame,
         "there is no depth test, or the drawing leaves no depth. Call glEnable(GL_DEPTH_TEST), "
         "and clear GL_DEPTH_BUFFER_BIT at the start of each frame only.");
}

// These take more drawings, so they are done only now and then.
void checkHabits(Frame& frame, const Draw& drawScene) {
  constexpr int kFramesBetweenChecks = 32;
  if (frame.count % kFramesBetweenChecks == 0) {
    const Picture picture = photograph(frame, frame.before, drawScene);
    checkSteadiness(frame, picture, drawScene);
    checkProjectionIsHeeded(frame, picture, drawScene);
  }
  ++frame.count;
}

// A window and a framebuffer may differ along an edge, so it takes five brighter pixels together.
bool shines(const Frame& frame, const Light& light) {
  const int width = frame.area.width;
  const auto isBrighter = [&](int pixel) {
    return (light.alone[pixel] & kRgb) > (frame.base.colours[pixel] & kRgb);
  };
  for (int y = 1; y < frame.area.height - 1; y += kStride) {
    for (int pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel += kStride) {
      const int around[] = {pixel, pixel - 1, pixel + 1, pixel - width, pixel + width};
      if (std::all_of(std::begin(around), std::end(around), isBrighter)) return true;
    }
  }
  return false;
}

// A shadow is light that is taken away, so it can show only where the lights add some.
void checkLighting(Frame& frame) {
  constexpr double kLeastShare = 0.25;
  bool hasHeadlamp = false;
  for (const Light& light : frame.lights) {
    if (!isHeadlamp(frame, light)) continue;
    say(frame, adviceForEye(light));
    hasHeadlamp = true;
  }
  if (hasHeadlamp || frame.isWellLit) return;
  const auto drawn = [&](int pixel) { return isDrawn(frame, pixel); };
  const auto changed = [&](int pixel) {
    return (frame.lit[pixel] ^ frame.base.colours[pixel]) & kRgb;
  };
  const std::optional<double> share = shareOf(frame, drawn, changed);
  frame.isWellLit = share > kLeastShare && !isGroundUnlit(frame);
  if (!share || frame.isWellLit) return;
  say(frame,
      "the lights change nothing in most of this picture, or on much of its ground. Use "
      "shadow_mask::darken(mask, {x, y, z, 1}, drawScene); or switch a light on and raise it, "
      "lower the ambient light and give the ground a normal.");
}

// GL starts with a sun straight behind the eye, at (0, 0, 1, 0), which counts too.
bool isAtEye(const Frame& frame, const glm::dvec4& light) {
  const glm::dvec4 eye = eyeOf(frame);
  const glm::dvec4 middle = glm::inverse(frame.before.projections.back()) * glm::vec4(0, 0, -1, 1);
  const glm::dvec3 backwards = glm::dvec3(eye) - eye.w * glm::dvec3(middle) / middle.w;
  if (light.w != 0) return isNearEye(frame, light, 0.01 * glm::length(backwards) / std::abs(eye.w));
  return glm::dot(glm::normalize(glm::dvec3(light)), glm::normalize(backwards)) > 0.9999;
}

bool reachesSomething(const Frame& frame, const Light& light) {
  return shareReached(frame, light) >= kLeastReach;
}

// A light that was seen to work may be hidden for a while. One that never was is shut in or out.
bool checkReach(Frame& frame, Light& light) {
  constexpr double kLittle = 0.1;
  constexpr double kNearEye = 0.2;
  if (light.hasReachedSomething) return true;
  const double share = shareReached(frame, light);
  const bool isInsideOut = lightsOnlyFarSides(frame, light);
  const bool reaches = share >= kLeastReach && !isInsideOut;
  if (isUnderGround(frame, light)) {
    say(frame, light.name + " is under the ground. Place it above, after the camera.");
  } else if (isInsideOut) {
    say(frame, light.name +
                   " lights only surfaces that face away from it. If it is outside your room or "
                   "sky box, move it in. If your normals point inwards, reverse them; or use "
                   "shadow_mask::darken(mask, {x, y, z, 1}, drawScene).");
  } else if (share < kLittle) {
    say(frame,
        light.name + (reaches ? " reaches little" : " reaches nothing") +
            " in view. If a ceiling, a wall, a sky box or its own globe is in its way, pass a "
            "drawCasters that leaves that out; or move the light.");
  } else if (isDepthCoarse(frame)) {
    say(frame,
        "the depth buffer is too coarse, so shadows are ragged. Raise the projection's near "
        "distance, to a thousandth of the distance to what is seen.");
  } else if (shadesSurfaceEdgeOn(frame, light)) {
    say(frame,
        light.name + " lies in the very plane of a surface, which goes dark. Move it a little.");
  }
  if (!reaches) return false;
  if (isNearEye(frame, light.position, kNearEye * light.usualDistance)) {
    say(frame, adviceForEye(light));
  }
  light.hasReachedSomething = true;
  return true;
}

std::string adviceForEye(const Light& light) {
  return light.name +
         " is at the eye, or nearly in line with it, so its shadows hide behind their casters. "
         "Place it above and to one side, after the camera; or keep your lighting, and give such a "
         "place to shadow_mask::darken(mask, {x, y, z, 1}, drawScene).";
}

}  // namespace shadow_mask
