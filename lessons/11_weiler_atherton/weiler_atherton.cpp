#include "weiler_atherton.h"

#include <GL/glew.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <utility>

#include "clip.h"
#include "draw.h"
#include "snap.h"

namespace weiler_atherton {
namespace {

std::vector<Shape> projectAll(const Faces& faces, const View& view) {
  std::vector<Shape> shapes(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) shapes[i] = view.project(faces[i]);
  return shapes;
}

// What the detail covers of the patch gains the detail's light. The rest stays as it was.
void splitPatch(Patch patch, const Shape& detail, size_t light, Patches& result) {
  const size_t face = patch.fragment.face;
  const Pieces pieces = clip(patch.fragment.shape, detail);
  for (const Shape& piece : pieces.outside) result.push_back({{face, piece}, patch.isLitBy});
  patch.isLitBy[light] = true;
  for (const Shape& piece : pieces.inside) result.push_back({{face, piece}, patch.isLitBy});
}

// After glPopAttrib, Mesa may shade with a stale colour until colour material is enabled afresh.
void restoreState() {
  glPopAttrib();
  if (!glIsEnabled(GL_COLOR_MATERIAL)) return;
  glDisable(GL_COLOR_MATERIAL);
  glEnable(GL_COLOR_MATERIAL);
}

// They lie in eye space, which a patch has left.
void disableClipPlanes() {
  GLint count = 0;
  glGetIntegerv(GL_MAX_CLIP_PLANES, &count);
  for (int i = 0; i < count; ++i) glDisable(GL_CLIP_PLANE0 + i);
}

void blackenHiddenLights(const std::vector<bool>& isInView) {
  const GLfloat black[] = {0, 0, 0, 1};
  for (GLenum i = 0; i < isInView.size(); ++i) {
    if (isInView[i]) continue;
    glLightfv(GL_LIGHT0 + i, GL_DIFFUSE, black);
    glLightfv(GL_LIGHT0 + i, GL_SPECULAR, black);
  }
}

}  // namespace

// Parallel rays make an orthographic view. It holds a sphere round the scene, with room to spare.
glm::dmat4 lightMatrix(const Faces& faces, const glm::dvec3& light) {
  glm::dvec3 low(std::numeric_limits<double>::max());
  glm::dvec3 high = -low;
  for (const Face& face : faces) {
    for (const glm::dvec3& corner : face.loops[0]) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
  }
  const glm::dvec3 centre = (low + high) / 2.0;
  const double reach = 1.01 * glm::distance(centre, high);
  const bool isOverhead = glm::abs(glm::normalize(light).y) > 0.99;
  const glm::dvec3 up = isOverhead ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0);
  return glm::ortho(-reach, reach, -reach, reach, -reach, reach) *
         glm::lookAt(centre, centre - light, up);
}

// What the light can see is lit.
std::vector<Fragment> clipFromLight(const Faces& faces, const View& view) {
  std::vector<Shape> shapes = projectAll(faces, view);
  snap(shapes);
  return findVisible(faces, shapes, view);
}

// Each lit fragment goes back into the world, onto the face that it was cut from.
void addDetails(const Faces& faces, const std::vector<Fragment>& lit, const View& view,
                size_t light, Details& details) {
  for (const Fragment& fragment : lit) {
    Face face = faces[fragment.face];
    face.loops = view.unproject(fragment.shape, face.plane);
    details.push_back({light, fragment.face, face});
  }
}

// Details hide nothing, so findVisible leaves them out. They are welded and snapped together with
// the faces only so that step 4 can clip one against the other.
EyeImage clipFromEye(const Faces& faces, const Details& details, const View& view,
                     std::int64_t weldReach) {
  std::vector<Shape> shapes = projectAll(faces, view);
  for (const Detail& detail : details) shapes.push_back(view.project(detail.face));
  weld(shapes, weldReach);
  snap(shapes);
  EyeImage image;
  image.visible = findVisible(faces, shapes, view);
  image.details.assign(shapes.begin() + faces.size(), shapes.end());
  return image;
}

// Every patch starts dark. Where a detail covers a part of its parent, that detail's light shines.
Patches splitByDetails(const EyeImage& image, const Details& details, size_t lightCount) {
  const std::vector<bool> dark(lightCount, false);
  Patches patches;
  for (const Fragment& fragment : image.visible) patches.push_back({fragment, dark});
  for (size_t i = 0; i < details.size(); ++i) {
    const Detail& detail = details[i];
    Patches split;
    for (Patch& patch : patches) {
      if (patch.fragment.face == detail.parent && !patch.isLitBy[detail.light]) {
        splitPatch(std::move(patch), image.details[i], detail.light, split);
      } else {
        split.push_back(std::move(patch));
      }
    }
    patches = std::move(split);
  }
  return patches;
}

Solution solve(const Faces& faces, const Lights& lights, const glm::dmat4& camera) {
  Solution solution;
  for (size_t light = 0; light < lights.size(); ++light) {
    const View view(lightMatrix(faces, lights[light]));
    addDetails(faces, clipFromLight(faces, view), view, light, solution.details);
  }
  solution.image = clipFromEye(faces, solution.details, View(camera), kWeldReach);
  solution.patches = splitByDetails(solution.image, solution.details, lights.size());
  return solution;
}

// Patches never overlap, so any order will do, and there is nothing left for a depth test to do.
// They are flat already. Only their normals still need the camera, to meet the lights in eye space.
void drawPatches(const Faces& faces, const Patches& patches) {
  glm::dmat4 worldToEye;
  glGetDoublev(GL_MODELVIEW_MATRIX, glm::value_ptr(worldToEye));
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glDisable(GL_TEXTURE_2D);
  disableClipPlanes();
  beginFlat();
  for (const Patch& patch : patches) {
    const Face& face = faces[patch.fragment.face];
    glPushAttrib(GL_LIGHTING_BIT);
    blackenHiddenLights(patch.isLitBy);
    glColor3fv(glm::value_ptr(face.colour));
    glNormal3dv(glm::value_ptr(glm::dmat3(worldToEye) * glm::dvec3(face.plane)));
    fill(flatLoops(patch.fragment.shape));
    restoreState();
  }
  endFlat();
  restoreState();
}

}  // namespace weiler_atherton
