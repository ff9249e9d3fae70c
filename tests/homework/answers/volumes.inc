// A closed volume for each face that is turned away from the lamp, with its far end at infinity.
void drawVolumes(const Lamp& lamp) {
  const auto away = [&](const Point& p) {
    glVertex4f(p[0] - lamp[0], p[1] - lamp[1], p[2] - lamp[2], 0);
  };
  for (const Box& box : kCasters) {
    for (const auto& [normal, corners] : facesOf(box)) {
      float facing = 0;
      for (int i = 0; i < 3; ++i) facing += normal[i] * (lamp[i] - corners[0][i]);
      if (facing >= 0) continue;
      glBegin(GL_TRIANGLE_FAN);
      for (int i = 0; i < 4; ++i) glVertex3fv(corners[(4 - i) % 4].data());
      glEnd();
      glBegin(GL_TRIANGLE_FAN);
      for (const Point& corner : corners) away(corner);
      glEnd();
      glBegin(GL_TRIANGLE_STRIP);
      for (int i = 0; i <= 4; ++i) {
        away(corners[i % 4]);
        glVertex3fv(corners[i % 4].data());
      }
      glEnd();
    }
  }
}

void drawWithShadows(const Lamp& lamp) {
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glEnable(GL_DEPTH_CLAMP);
  glDisable(GL_LIGHT0);
  drawScene();

  glColorMask(0, 0, 0, 0);
  glDepthMask(GL_FALSE);
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  glStencilOp(GL_KEEP, GL_INCR_WRAP, GL_KEEP);
  drawVolumes(lamp);
  glCullFace(GL_BACK);
  glStencilOp(GL_KEEP, GL_DECR_WRAP, GL_KEEP);
  drawVolumes(lamp);

  glColorMask(1, 1, 1, 1);
  glDisable(GL_CULL_FACE);
  glDepthFunc(GL_LEQUAL);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glEnable(GL_LIGHT0);
  drawScene();
  glPopAttrib();
}
