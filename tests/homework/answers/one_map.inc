// One wide map, from a light that looks straight down. What lies outside it is lit.
void lookFrom(const Lamp& lamp) {
  gluPerspective(110, 1, 0.3, 30);
  gluLookAt(lamp[0], lamp[1], lamp[2], lamp[0], 0, lamp[2], 0, 0, -1);
}

void captureMap(const Lamp& lamp) {
  constexpr int kSide = 600;
  glPushAttrib(GL_VIEWPORT_BIT | GL_COLOR_BUFFER_BIT | GL_POLYGON_BIT);
  glViewport(0, 0, kSide, kSide);
  glColorMask(0, 0, 0, 0);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 4);
  glPushMatrix();
  glLoadIdentity();
  glMatrixMode(GL_PROJECTION);
  glPushMatrix();
  glLoadIdentity();
  lookFrom(lamp);
  glMatrixMode(GL_MODELVIEW);
  drawCasters();
  glPopMatrix();
  glMatrixMode(GL_PROJECTION);
  glPopMatrix();
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, 0, 0, kSide, kSide, 0);
  glClear(GL_DEPTH_BUFFER_BIT);
  glPopAttrib();
}

void drawWithShadows(const Lamp& lamp) {
  const GLfloat farthest[] = {1, 1, 1, 1};
  captureMap(lamp);
  glMatrixMode(GL_TEXTURE);
  glLoadIdentity();
  glTranslatef(0.5f, 0.5f, 0.5f);
  glScalef(0.5f, 0.5f, 0.5f);
  lookFrom(lamp);
  glMatrixMode(GL_MODELVIEW);
  for (int i = 0; i < 4; ++i) {
    GLfloat row[4] = {};
    row[i] = 1;
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
    glTexGenfv(GL_S + i, GL_EYE_PLANE, row);
    glEnable(GL_TEXTURE_GEN_S + i);
  }
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, farthest);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
  glEnable(GL_TEXTURE_2D);
  drawScene();
  glDisable(GL_TEXTURE_2D);
}
