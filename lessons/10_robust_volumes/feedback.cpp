#include "feedback.h"

#include <GL/glew.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <memory>
#include <vector>

namespace robust_volumes {
namespace {

using Corners = std::vector<glm::vec3>;

// Feedback comes in window coordinates. The viewport reaches this far each way from (0, 0).
constexpr GLint kHalfViewport = 2048;

// Each record is a token and its numbers. Polygons are cut into triangles, and the rest is skipped.
void readPolygons(const GLfloat* next, const GLfloat* end, const glm::mat3& toWorld,
                  Corners& corners) {
  const auto cornerAt = [&](int i) {
    const glm::vec3 window = glm::make_vec3(next + 3 * i);
    return toWorld * glm::vec3(glm::vec2(window) / float(kHalfViewport), 2 * window.z - 1);
  };
  while (next < end) {
    const int token = int(*next++);
    if (token == GL_POLYGON_TOKEN) {
      const int count = int(*next++);
      for (int i = 2; i < count; ++i) {
        corners.insert(corners.end(), {cornerAt(0), cornerAt(i - 1), cornerAt(i)});
      }
      next += 3 * count;
    } else if (token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN) {
      next += 6;
    } else {
      next += token == GL_PASS_THROUGH_TOKEN ? 1 : 3;
    }
  }
}

void feedBack(const Draw& drawCasters, const glm::mat3& toWorld, Corners& corners) {
  GLint used = -1;  // GL's word for a buffer that was too small
  for (GLsizei size = 1 << 23; used < 0; size *= 2) {
    const std::unique_ptr<GLfloat[]> buffer(new GLfloat[size]);  // A vector would clear it first.
    glFeedbackBuffer(size, GL_3D, buffer.get());
    glRenderMode(GL_FEEDBACK);
    glPushMatrix();
    drawCasters();
    glPopMatrix();
    used = glRenderMode(GL_RENDER);
    if (used > 0) readPolygons(buffer.get(), buffer.get() + used, toWorld, corners);
  }
}

// Adds the triangles that face an orthographic camera, which takes the world to clip space.
void addFrontFaces(const Draw& drawCasters, const glm::mat3& camera, Corners& corners) {
  // Not the colour or the material: Mesa may shade with a stale one after restoring either.
  glPushAttrib(GL_ALL_ATTRIB_BITS & ~(GL_CURRENT_BIT | GL_LIGHTING_BIT));
  glViewport(-kHalfViewport, -kHalfViewport, 2 * kHalfViewport, 2 * kHalfViewport);
  glDepthRange(0, 1);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glEnable(GL_CULL_FACE);

  // The modelview matrix stays the eye's. The projection undoes that view, and applies ours.
  glm::mat4 view;
  glGetFloatv(GL_MODELVIEW_MATRIX, glm::value_ptr(view));
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();  // With glLoadMatrix alone, Mesa 22 would misplace the clip planes.
  glMultMatrixf(glm::value_ptr(glm::mat4(camera) * glm::inverse(view)));
  glMatrixMode(GL_MODELVIEW);
  feedBack(drawCasters, glm::inverse(camera), corners);
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glPopAttrib();
}

}  // namespace

// Feedback leaves out culled faces, and the drawing code may switch culling on. So we cull too, and
// take the other half in a mirror. The camera looks from an odd angle, to see no face edge-on.
Mesh captureMesh(const Draw& drawCasters, float reach) {
  const glm::mat3 oddAngle = glm::rotate(glm::mat4(1), 1.f, glm::vec3(3, 5, 1));
  const glm::mat3 mirror = glm::scale(glm::mat4(1), glm::vec3(-1, 1, 1));
  Corners corners;
  addFrontFaces(drawCasters, oddAngle / reach, corners);
  addFrontFaces(drawCasters, mirror * oddAngle / reach, corners);
  return weldMesh(corners, 2e-6f * reach);
}

}  // namespace robust_volumes
