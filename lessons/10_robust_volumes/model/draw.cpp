// Hands a model to GL.
#include <GL/glew.h>

#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "common/texture.h"
#include "messages.h"
#include "steps.h"

namespace {

void setMaterial() {
  const glm::vec4 gloss(0.2f, 0.2f, 0.2f, 1);
  glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, glm::value_ptr(gloss));
  glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 24);
  glColorMaterial(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE);
  glEnable(GL_COLOR_MATERIAL);
  // Where back faces can show, GL lights them too, with their normals reversed.
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, !glIsEnabled(GL_CULL_FACE));
}

void setArrays(const Model::Vertex& first) {
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_NORMAL_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glVertexPointer(3, GL_FLOAT, sizeof first, &first.position);
  glNormalPointer(GL_FLOAT, sizeof first, &first.normal);
  glColorPointer(4, GL_UNSIGNED_BYTE, sizeof first, &first.colour);
  glTexCoordPointer(2, GL_FLOAT, sizeof first, &first.texCoord);
}

void drawBatch(const Model::Batch& batch, const std::vector<Model::Indices>& triangles) {
  if (batch.texture != 0) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, batch.texture);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  } else {
    glDisable(GL_TEXTURE_2D);
    glDisableClientState(GL_TEXTURE_COORD_ARRAY);
  }
  glDrawElements(GL_TRIANGLES, GLsizei(3 * triangles.size()), GL_UNSIGNED_INT, triangles.data());
}

}  // namespace

void uploadTextures(Model& model) {
  glPushAttrib(GL_TEXTURE_BIT);
  for (Model::Batch& batch : model.batches) {
    const std::string bytes = std::exchange(batch.image.bytes, {});
    if (bytes.empty()) continue;
    std::string whyNot;
    batch.texture = texture::decode(bytes, whyNot);
    if (batch.texture != 0) continue;
    warnOfPlainColour(std::filesystem::u8path(batch.image.name), whyNot);
    for (const Model::Indices& triangle : batch.triangles) {
      for (const auto i : triangle) model.vertices[i].colour = packed(batch.image.plainColour);
    }
  }
  glPopAttrib();
}

void drawModel(const Model& model, const Selection* only) {
  if (model.vertices.empty()) return;
  glPushAttrib(GL_ENABLE_BIT | GL_LIGHTING_BIT | GL_TEXTURE_BIT | GL_CURRENT_BIT);
  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  setMaterial();
  setArrays(model.vertices.front());
  for (std::size_t i = 0; i < model.batches.size(); ++i) {
    const Model::Batch& batch = model.batches[i];
    drawBatch(batch, only ? (*only)[i] : batch.triangles);
  }
  glPopClientAttrib();
  glPopAttrib();
}
