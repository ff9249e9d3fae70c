#include "through_glass.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "lessons/14_coloured_shadows/scene/glass.h"
#include "tests/rays/check.h"
#include "tests/rays/frames.h"

namespace {

// An edge may be just one pixel out: lead is everywhere, and kEdgeBand would excuse too much.
constexpr int kEdgeSlack = 1;

double largest(const glm::dvec3& channels) {
  return std::max({channels.r, channels.g, channels.b});
}

glm::vec3 colourAt(Glazing glazing, glm::vec2 at) {
  static std::map<Glazing, Picture> pictures;
  if (pictures.count(glazing) == 0) pictures[glazing] = paintGlazing(glazing);
  const Picture& picture = pictures[glazing];
  const auto texel = [&](glm::ivec2 index) {
    index = glm::clamp(index, glm::ivec2(0), picture.size - 1);
    return picture.texels[index.y * picture.size.x + index.x];
  };
  const glm::vec2 position = at * glm::vec2(picture.size) - 0.5f;
  const glm::ivec2 low = glm::floor(position);
  const glm::vec2 share = glm::fract(position);
  return glm::mix(glm::mix(texel(low), texel(low + glm::ivec2(1, 0)), share.x),
                  glm::mix(texel(low + glm::ivec2(0, 1)), texel(low + 1), share.x), share.y);
}

// Solves corner + s * across + t * up = point + distance * towards.
std::optional<glm::vec3> crossing(const Pane& pane, glm::vec3 point, glm::vec3 towards, float end) {
  const glm::vec3 hit =
      glm::inverse(glm::mat3(pane.across, pane.up, -towards)) * (point - pane.corner);
  const bool isWithin = hit.x >= 0 && hit.x <= 1 && hit.y >= 0 && hit.y <= 1;
  if (!(isWithin && hit.z > 0 && hit.z < end)) return std::nullopt;
  return colourAt(pane.glazing, hit);
}

// What share of the light reaches each pixel. All of the projector's goes through its slide.
Grid<glm::vec3> traceShares(const Recording& recording, const Grid<Truth>& truth) {
  const glm::mat4 eyeToWorld = glm::inverse(recording.batchOf(0).modelview);
  const glm::vec4 light = eyeToWorld * recording.light;
  const bool isProjector = recording.light.w != 0;
  const std::vector<Pane> panes = chapelPanes();
  const Pane slide = slideBefore(light);
  const float end = isProjector ? 1 : INFINITY;

  Grid<glm::vec3> shares(truth.width, truth.height);
  for (size_t i = 0; i < truth.values.size(); ++i) {
    if (truth.values[i].kind != Truth::Lit) continue;
    const glm::vec3 point = eyeToWorld * glm::vec4(truth.values[i].point, 1);
    const glm::vec3 towards = glm::vec3(light) - light.w * point;
    glm::vec3 share(1);
    if (isProjector) share = crossing(slide, point, towards, end).value_or(glm::vec3(0));
    for (const Pane& pane : panes)
      share *= crossing(pane, point, towards, end).value_or(glm::vec3(1));
    shares.values[i] = share;
  }
  return shares;
}

// Is the light that was added to this pixel unlike what any ray near it brings?
bool isWrong(const Grid<glm::vec3>& shares, int x, int y, glm::vec3 added, glm::vec3 direct) {
  constexpr float kRounding = 2;
  glm::vec3 least(1);
  glm::vec3 most(0);
  for (int row = y - kEdgeSlack; row <= y + kEdgeSlack; ++row) {
    for (int column = x - kEdgeSlack; column <= x + kEdgeSlack; ++column) {
      if (!shares.contains(column, row)) continue;
      least = glm::min(least, shares(column, row));
      most = glm::max(most, shares(column, row));
    }
  }
  return largest((least - kShareAllowed) * direct - added) > kRounding ||
         largest(added - (most + kShareAllowed) * direct) > kRounding;
}

}  // namespace

double Comparison::meanError() const {
  return largest(error) / std::max(judged, Verdict::kEnoughShadow);
}

double Comparison::meanTintedError() const {
  return largest(tintedError) / std::max(tinted, Verdict::kEnoughShadow);
}

double Comparison::wrongShare() const {
  return double(wrong) / std::max(judged, Verdict::kEnoughShadow);
}

std::string Comparison::summary() const {
  std::ostringstream text;
  text << 100 * wrongShare() << "% of " << judged << " pixels wrong; mean error " << meanError()
       << ", and " << meanTintedError() << " over the " << tinted << " tinted ones";
  return text.str();
}

// The glass before the eye, and the glows, are in all three frames, and so cancel.
Comparison compareWithRays(Lesson& lesson) {
  const auto [frames, recording, truth] = tracePose(lesson);
  const Grid<glm::vec3> shares = traceShares(recording, truth);

  Comparison result;
  result.picture = frames.shadows;
  for (int y = 0; y < truth.height; ++y) {
    for (int x = 0; x < truth.width; ++x) {
      const glm::vec3 direct = frames.shadowless.at({x, y}) - frames.unlit.at({x, y});
      const glm::vec3 added = frames.shadows.at({x, y}) - frames.unlit.at({x, y});
      if (truth(x, y).cosine < Rules{}.minCosine || largest(direct) < kMinContrast) continue;
      if (isWrong(shares, x, y, added, direct)) {
        ++result.wrong;
        result.picture(x, y) = {255, 0, 0, 255};
      }
      if (shares(x, y) == glm::vec3(1)) continue;
      const glm::dvec3 error = glm::abs(added - shares(x, y) * direct);
      ++result.judged;
      result.error += error;
      if (shares(x, y) == glm::vec3(0)) continue;
      ++result.tinted;
      result.tintedError += error;
    }
  }
  return result;
}
