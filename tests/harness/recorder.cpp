// Reads back the polygons that one frame puts in the window, through GL's feedback buffer.
#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <memory>
#include <vector>

#include "tests/harness/batch_state.h"
#include "tests/harness/batches.h"
#include "tests/harness/harness.h"

namespace harness {
namespace {

// Mesa turns y over by subtracting it from the window's height, which would cost a small viewport
// most of its precision.
constexpr int kBoxPixels = 4096;
constexpr int kFeedbackFloats = 1 << 26;  // Only the part that is written takes memory.

struct Frame {
  float reach;
  std::vector<protocol::Batch> batches;
  std::vector<protocol::Triangle> triangles;
  std::vector<glm::mat4> savedMatrices;
  std::vector<std::string> alphaMaps;
  std::map<GLuint, int> mapOfTexture;
};

Frame* frame = nullptr;  // while one is being recorded

GLfloat* feedback() {
  static const std::unique_ptr<GLfloat[]> floats(new GLfloat[kFeedbackFloats]);
  return floats.get();
}

template <class Item>
std::string bytesOf(const Item* items, size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

void loadProjection(const glm::mat4& projection) {
  const GLint mode = integer(GL_MATRIX_MODE);
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(projection));
  glMatrixMode(mode);
}

// A vertex is x, y and z. A painted one has four floats of colour too, and four of texture.
void addPolygon(const GLfloat* vertices, int count, int stride, float reach) {
  const glm::vec3 box(kBoxPixels, kBoxPixels, 1);
  for (int i = 2; i < count; ++i) {
    protocol::Triangle triangle{};
    triangle.batch = int(frame->batches.size());
    const int fan[] = {0, i - 1, i};
    for (int corner = 0; corner < 3; ++corner) {
      const GLfloat* vertex = vertices + stride * fan[corner];
      triangle.corners[corner] = (2.f * glm::make_vec3(vertex) / box - 1.f) * reach;
      triangle.paint[corner] = {0, 0, 1};
      if (stride > 3) triangle.paint[corner] = {glm::make_vec2(vertex + 7) / vertex[10], vertex[6]};
    }
    frame->triangles.push_back(triangle);
  }
}

void addPolygons(const GLfloat* next, const GLfloat* end, int stride, float reach) {
  while (next < end) {
    const int token = int(*next++);
    if (token == GL_PASS_THROUGH_TOKEN) {
      ++next;
    } else if (token == GL_POLYGON_TOKEN) {
      const int count = int(*next++);
      addPolygon(next, count, stride, reach);
      next += stride * count;
    } else {
      next += token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN ? 2 * stride : stride;
    }
  }
}

int alphaMapOfBoundTexture() {
  const auto [entry, isNew] = frame->mapOfTexture.emplace(boundTexture(), frame->alphaMaps.size());
  if (isNew) frame->alphaMaps.push_back(readAlphaMap());
  return entry->second;
}

// An overlay's coordinates may be pixels, and far larger than the scene's.
float reachFor(const protocol::Batch& batch) {
  if (batch.depthTested && batch.lit) return frame->reach;
  const glm::mat4& projection = batch.projection;
  const bool flat = projection[2].w == 0 && projection[0].x != 0 && projection[1].y != 0;
  if (!flat) return frame->reach;
  return std::max({frame->reach, 2 / std::abs(projection[0].x), 2 / std::abs(projection[1].y)});
}

// Feedback is clipped and culled, so the batch goes through a box that holds the whole scene. Its
// viewport and depth range make window coordinates a plain scaling of eye space.
BatchFilter::Undo drawThroughBox(const protocol::Batch& batch) {
  // Any offset at all, even for points, loses the depths of a polygon that the box sees edge on.
  std::vector<GLenum> switchedOff;
  for (const GLenum setting :
       {GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT}) {
    if (glIsEnabled(setting)) switchedOff.push_back(setting);
    glDisable(setting);
  }
  glm::dvec2 depthRange;
  glGetDoublev(GL_DEPTH_RANGE, glm::value_ptr(depthRange));
  loadProjection(glm::scale(glm::mat4(1), glm::vec3(1 / reachFor(batch))));
  glViewport(0, 0, kBoxPixels, kBoxPixels);
  glDepthRange(0, 1);
  return [=] {
    loadProjection(batch.projection);
    glViewport(batch.viewport.x, batch.viewport.y, batch.viewport.z, batch.viewport.w);
    glDepthRange(depthRange.x, depthRange.y);
    for (const GLenum setting : switchedOff) glEnable(setting);
  };
}

// The program may have a feedback buffer of its own, which it gets back.
BatchFilter::Undo startFeedback(bool painted, float reach) {
  void* theirs = nullptr;
  glGetPointerv(GL_FEEDBACK_BUFFER_POINTER, &theirs);
  const GLint theirSize = integer(GL_FEEDBACK_BUFFER_SIZE);
  const GLint theirType = integer(GL_FEEDBACK_BUFFER_TYPE);
  glFeedbackBuffer(kFeedbackFloats, painted ? GL_3D_COLOR_TEXTURE : GL_3D, feedback());
  glRenderMode(GL_FEEDBACK);
  return [=] {
    const GLint used = glRenderMode(GL_RENDER);
    if (used < 0) refuse("it draws millions of triangles at once");
    addPolygons(feedback(), feedback() + used, painted ? 11 : 3, reach);
    if (theirs) glFeedbackBuffer(theirSize, theirType, static_cast<GLfloat*>(theirs));
  };
}

// As a sky may be. It then lies behind everything, wherever its corners are.
bool isPinnedToFarPlane() {
  glm::dvec2 range;
  glGetDoublev(GL_DEPTH_RANGE, glm::value_ptr(range));
  return std::min(range.x, range.y) > 0.99;
}

BatchFilter::Undo recordBatch(Piece piece) {
  if (!frame || piece != Piece::Faces) return {};
  const bool programmed = integer(GL_CURRENT_PROGRAM) != 0 || glIsEnabled(GL_VERTEX_PROGRAM_ARB) ||
                          glIsEnabled(GL_FRAGMENT_PROGRAM_ARB);
  if (programmed) noteFeature("shaders");
  if (glIsEnabled(GL_STENCIL_TEST)) noteMethod("stencil");
  if (programmed || !drawsToWindow() || isPinnedToFarPlane()) return {};

  protocol::Batch batch = batchState();
  const protocol::Alpha& alpha = batch.alpha;
  const bool painted =
      batch.blendsByAlpha || !(alpha.keepsBelow && alpha.keepsEqual && alpha.keepsAbove);
  batch.alpha.map = painted && alpha.map == 0 ? alphaMapOfBoundTexture() : -1;
  batch.alpha.unknown &= painted;
  const BatchFilter::Undo leaveBox = drawThroughBox(batch);
  const BatchFilter::Undo endFeedback = startFeedback(painted, reachFor(batch));
  return [=] {
    const size_t before = frame->triangles.size();
    endFeedback();
    leaveBox();
    if (frame->triangles.size() > before) frame->batches.push_back(batch);
  };
}

}  // namespace

void noteClear(unsigned buffers) {
  const OwnCalls own;
  if (!frame || !drawsToWindow() || glIsEnabled(GL_SCISSOR_TEST)) return;
  if (buffers & GL_COLOR_BUFFER_BIT) {
    frame->batches.clear();
    frame->triangles.clear();
  }
  if (buffers & GL_DEPTH_BUFFER_BIT) {
    for (protocol::Batch& batch : frame->batches) batch.leavesDepth = false;
  }
}

void noteSavedMatrix() {
  constexpr size_t kEnough = 32;
  if (!frame || frame->savedMatrices.size() == kEnough) return;
  const OwnCalls own;
  const glm::mat4 modelview = matrix(GL_MODELVIEW_MATRIX);
  std::vector<glm::mat4>& saved = frame->savedMatrices;
  if (std::find(saved.begin(), saved.end(), modelview) == saved.end()) saved.push_back(modelview);
}

void noteTextureChange() {
  if (frame) frame->mapOfTexture.clear();
}

std::string record(float reach) {
  Frame recorded{};
  recorded.reach = reach;
  frame = &recorded;
  const BatchFilter filter(recordBatch);
  display([] { frame = nullptr; });

  const protocol::Counts counts{
      unsigned(recorded.batches.size()), unsigned(recorded.triangles.size()),
      unsigned(recorded.savedMatrices.size()), unsigned(recorded.alphaMaps.size())};
  std::string bytes = bytesOf(&counts, 1);
  bytes += bytesOf(recorded.batches.data(), counts.batches);
  bytes += bytesOf(recorded.triangles.data(), counts.triangles);
  bytes += bytesOf(recorded.savedMatrices.data(), counts.savedMatrices);
  for (const std::string& map : recorded.alphaMaps) bytes += map;
  return bytes;
}

}  // namespace harness
