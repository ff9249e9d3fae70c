// Darkens, once each, the pixels that the stencil marks with `receiver` and a blocker hides.
void shade(int receiver, const std::array<GLfloat, 4>& plane, const Lamp& lamp,
           void (*drawBlockers)()) {
  float height = 0;
  for (int i = 0; i < 4; ++i) height += plane[i] * lamp[i];
  if (height <= 0) return;
  GLfloat flatten[16];
  for (int i = 0; i < 16; ++i) flatten[i] = (i % 5 == 0) * height - lamp[i % 4] * plane[i / 4];
  glStencilFunc(GL_EQUAL, receiver, 0xFF);
  glPushMatrix();
  glMultMatrixf(flatten);
  drawBlockers();
  glPopMatrix();
}

void drawMarked(int mark, void (*draw)()) {
  glStencilFunc(GL_ALWAYS, mark, 0xFF);
  draw();
}

void drawWithShadows(const Lamp& lamp) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  drawMarked(1, drawGround);
  drawMarked(0, drawCasters);

  // Black and translucent, whatever colours the casters ask for.
  const GLfloat film[] = {0, 0, 0, 0.5f};
  glDisable(GL_COLOR_MATERIAL);
  glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, film);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
  shade(1, {0, 1, 0, 0}, lamp, drawCasters);
  glPopAttrib();
}
