// All that light passes through: the great window, two roundels, and the projector's slide.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "paint.h"

enum class Glazing { GreatWindow, Yellow, Cyan, Slide };

// The rectangle corner + s * across + t * up, for s and t from 0 to 1.
struct Pane {
  glm::vec3 corner;
  glm::vec3 across;
  glm::vec3 up;
  Glazing glazing;
};

constexpr float kProjectorLensDegrees = 50;
constexpr float kSlideDistance = 0.5f;  // from the lamp
inline const glm::vec3 kProjectorTarget(1.4f, 0, -0.4f);

// What share of the light each point of such a pane lets through.
Picture paintGlazing(Glazing glazing);

std::vector<Pane> chapelPanes();
// It just fills the beam of a projector at `lamp`.
Pane slideBefore(const glm::vec3& lamp);

void initGlass();
void drawPanes(const std::vector<Pane>& panes);

// Scenery, for the eye alone. Each adds a glow to the finished picture.
void addSheen();  // on the roundels, which would be lost against the dark
void addSunbeams(const glm::vec3& towardsSun);
void addFlames(const std::vector<glm::vec3>& flames, float phase);
