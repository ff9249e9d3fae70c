#include "glass.h"

#include <GL/glew.h>

#include <cmath>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "plan.h"
#include "shapes.h"

namespace {

const glm::vec3 kYellow(1, 0.92f, 0.1f);
const glm::vec3 kCyan(0.1f, 0.88f, 1);

std::map<Glazing, GLuint> textures;

Pane roundelAt(const glm::vec3& centre, Glazing glazing) {
  const glm::vec3 across(kRoundelRadius, 0, 0);
  const glm::vec3 up(0, kRoundelRadius, 0);
  return {centre - across - up, 2.f * across, 2.f * up, glazing};
}

void beginGlow() {
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_TEXTURE_BIT);
  glDisable(GL_LIGHTING);
  glDisable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
}

// A disc that faces along z, and shades from one colour in the middle to another at the rim.
void drawDisc(glm::vec3 centre, glm::vec2 radii, glm::vec3 inner, glm::vec3 outer) {
  constexpr int kSides = 32;
  glBegin(GL_TRIANGLE_FAN);
  glColor3fv(glm::value_ptr(inner));
  glVertex3fv(glm::value_ptr(centre));
  glColor3fv(glm::value_ptr(outer));
  for (int side = 0; side <= kSides; ++side) {
    const glm::vec3 round = roundAbout(float(side) / kSides);
    glVertex3fv(glm::value_ptr(centre + glm::vec3(radii * glm::vec2(round.x, round.z), 0)));
  }
  glEnd();
}

}  // namespace

Picture paintGlazing(Glazing glazing) {
  switch (glazing) {
    case Glazing::GreatWindow: return paintGreatWindow();
    case Glazing::Yellow: return paintRoundel(kYellow);
    case Glazing::Cyan: return paintRoundel(kCyan);
    default: return paintSlide();
  }
}

std::vector<Pane> chapelPanes() {
  return {
      {{kGlassCorner, kGlassZ}, {kGlassSize.x, 0, 0}, {0, kGlassSize.y, 0}, Glazing::GreatWindow},
      roundelAt(kYellowRoundel, Glazing::Yellow),
      roundelAt(kCyanRoundel, Glazing::Cyan)};
}

Pane slideBefore(const glm::vec3& lamp) {
  const float half = kSlideDistance * std::tan(glm::radians(kProjectorLensDegrees / 2));
  const glm::mat4 toWorld = glm::inverse(glm::lookAt(lamp, kProjectorTarget, glm::vec3(0, 1, 0)));
  const glm::vec3 corner = toWorld * glm::vec4(-half, -half, -kSlideDistance, 1);
  return {corner, 2 * half * toWorld[0], 2 * half * toWorld[1], Glazing::Slide};
}

void initGlass() {
  for (const Glazing each :
       {Glazing::GreatWindow, Glazing::Yellow, Glazing::Cyan, Glazing::Slide}) {
    textures[each] = makeTexture(paintGlazing(each), GL_CLAMP_TO_EDGE);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.6f);  // keeps the lead sharp
  }
}

void drawPanes(const std::vector<Pane>& panes) {
  glPushAttrib(GL_ENABLE_BIT);
  glDisable(GL_LIGHTING);
  glEnable(GL_TEXTURE_2D);
  glColor3f(1, 1, 1);
  for (const Pane& pane : panes) {
    glBindTexture(GL_TEXTURE_2D, textures.at(pane.glazing));
    glBegin(GL_QUADS);
    for (const glm::vec2 at : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      glTexCoord2fv(glm::value_ptr(at));
      glVertex3fv(glm::value_ptr(pane.corner + at.s * pane.across + at.t * pane.up));
    }
    glEnd();
  }
  glPopAttrib();
}

void addSheen() {
  beginGlow();
  drawDisc(kYellowRoundel, glm::vec2(kRoundelRadius), 0.16f * kYellow, 0.3f * kYellow);
  drawDisc(kCyanRoundel, glm::vec2(kRoundelRadius), 0.16f * kCyan, 0.3f * kCyan);
  glPopAttrib();
}

// Each beam is one upright line of the great window, drawn out along the sun's rays until it fades.
// A haze lies over the window itself.
void addSunbeams(const glm::vec3& towardsSun) {
  constexpr int kBeams = 16;
  constexpr float kBrightness = 0.065f;
  beginGlow();
  drawDisc({0, 4.4f, kRoomLow.z + 0.15f}, {3.8f, 4.4f}, {0.08f, 0.06f, 0.07f}, glm::vec3(0));
  glEnable(GL_TEXTURE_2D);
  glBindTexture(GL_TEXTURE_2D, textures.at(Glazing::GreatWindow));
  glBegin(GL_QUADS);
  for (int beam = 0; beam < kBeams; ++beam) {
    const float across = (2 * beam + 1.f) / kBeams - 1;
    const glm::vec2 top = kGreatWindow.headAt(std::asin(across) / glm::half_pi<float>());
    const float length = 0.8f * top.y / towardsSun.y;
    const auto addVertex = [&](float height, float travelled) {
      const glm::vec2 onGlass(top.x, height);
      glTexCoord2fv(glm::value_ptr((onGlass - kGlassCorner) / kGlassSize));
      glColor3fv(glm::value_ptr(glm::vec3(travelled > 0 ? 0 : kBrightness)));
      glVertex3fv(glm::value_ptr(glm::vec3(onGlass, kGlassZ) - travelled * towardsSun));
    };
    addVertex(kGreatWindow.sill, 0);
    addVertex(top.y, 0);
    addVertex(top.y, length);
    addVertex(kGreatWindow.sill, length);
  }
  glEnd();
  glPopAttrib();
}

void addFlames(const std::vector<glm::vec3>& flames, float phase) {
  const glm::vec3 none(0);
  beginGlow();
  for (const glm::vec3& flame : flames) {
    const float flicker = 1 + 0.12f * std::sin(40 * phase + 9 * flame.x);
    drawDisc(flame, flicker * glm::vec2(0.3f), {0.3f, 0.16f, 0.04f}, none);
    drawDisc(flame, flicker * glm::vec2(0.028f, 0.065f), {1, 1, 0.8f}, {0.7f, 0.4f, 0.05f});
  }
  glPopAttrib();
}
