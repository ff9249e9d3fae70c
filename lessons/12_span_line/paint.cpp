#include "paint.h"

#include <GL/glew.h>

#include <algorithm>
#include <vector>

namespace span_line {
namespace {

// Four bytes, as glDrawPixels takes them: red, green, blue and alpha.
using Pixel = glm::uint;
using Picture = std::vector<Pixel>;

Pixel toPixel(const glm::vec3& colour) { return glm::packUnorm4x8({colour, 1}); }

void fill(const Spans& spans, const glm::vec3& colour, int width, Picture& picture) {
  const Pixel pixel = toPixel(colour);
  for (const Span& span : spans) {
    Pixel* const row = &picture[size_t(span.y) * width];
    std::fill(row + span.left, row + span.right, pixel);
  }
}

// The picture's rows follow one another, whatever the caller has told GL about its own.
void drawPixels(const Picture& picture, glm::ivec2 size) {
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_UNPACK_ALIGNMENT, sizeof(Pixel));
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
  glDrawPixels(size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
  glPopClientAttrib();
}

// GL clips, tests, textures and fogs these pixels like any others, unless it is told not to.
void show(const Picture& picture, glm::ivec2 size) {
  GLint clipPlanes = 0;
  glGetIntegerv(GL_MAX_CLIP_PLANES, &clipPlanes);
  glPushAttrib(GL_ENABLE_BIT | GL_TRANSFORM_BIT);
  for (int i = 0; i < clipPlanes; ++i) glDisable(GL_CLIP_PLANE0 + i);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_TEXTURE_2D);
  glDisable(GL_FOG);
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glPushMatrix();
  glLoadIdentity();
  glRasterPos2f(-1, -1);
  drawPixels(picture, size);
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glPopAttrib();
}

}  // namespace

// The two colours are GL's lighting equation, with and without the light.
void paintSpans(const Polygons& scene, const Findings& found, const glm::dvec3& light,
                const Palette& palette, const View& view) {
  Picture picture(size_t(view.size.x) * view.size.y, toPixel(palette.background));
  for (size_t i = 0; i < scene.size(); ++i) {
    const Polygon3& polygon = scene[i];
    const float cosine = glm::dot(glm::dvec3(polygon.plane), glm::normalize(light - polygon.hub));
    const glm::vec3 dark = polygon.colour * palette.ambient;
    const glm::vec3 lit = dark + polygon.colour * palette.diffuse * std::max(cosine, 0.f);
    fill(found.visible[i], lit, view.size.x, picture);
    fill(found.shadowed[i], dark, view.size.x, picture);
  }
  show(picture, view.size);
}

}  // namespace span_line
