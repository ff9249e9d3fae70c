// The frame, a pass at a time, and for more than one lamp.
#include <GL/glew.h>

#include "faults.h"
#include "inspect.h"

namespace inspect {
namespace {

// The scene for a further lamp's pass 4, which must add that lamp's light alone.
Draw adding(GLenum light, const Draw& scene) {
  return [=] {
    const GLfloat black[] = {0, 0, 0, 1};
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, black);
    glFogfv(GL_FOG_COLOR, black);
    glDisable(GL_LIGHT0);
    glEnable(light);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    scene();
  };
}

}  // namespace

timing::Lines drawInSteps(const Quads& quads, const Lamps& lamps, Stop stop,
                          std::optional<glm::ivec2> asked) {
  const Draw scene = [&] { drawScene(quads); };
  const glm::vec3 eye = eyeInWorld();
  drawDimPass(scene);
  if (stop == Stop::AfterDim) return {};

  timing::Lines answer;
  for (int i = 0; i < int(lamps.size()); ++i) {
    const Volumes& volumes = lamps[i].volumes;
    const Draw faces = [&] { faults::drawFaces(volumes); };
    countFrontFaces(faults::countAtEye(volumes, eye), faces);
    if (stop == Stop::AfterFront) return {};
    countBackFaces(faces);
    if (stop == Stop::AfterBack) return {};
    drawLitPass(faults::spoil(i == 0 ? scene : adding(GL_LIGHT0 + i, scene)));
    if (asked) explain(*asked, i + 1, volumes, quads, eye, answer);
  }
  return answer;
}

}  // namespace inspect
