#include "shadow_mask_gl.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace shadow_mask {
namespace {

constexpr GLenum kSwitches[] = {GL_ALPHA_TEST,
                                GL_BLEND,
                                GL_CLIP_PLANE0,
                                GL_CLIP_PLANE1,
                                GL_CLIP_PLANE2,
                                GL_CLIP_PLANE3,
                                GL_CLIP_PLANE4,
                                GL_CLIP_PLANE5,
                                GL_CULL_FACE,
                                GL_COLOR_MATERIAL,
                                GL_DEPTH_CLAMP,
                                GL_DEPTH_TEST,
                                GL_FOG,
                                GL_LIGHTING,
                                GL_LIGHT0,
                                GL_LIGHT1,
                                GL_LIGHT2,
                                GL_LIGHT3,
                                GL_LIGHT4,
                                GL_LIGHT5,
                                GL_LIGHT6,
                                GL_LIGHT7,
                                GL_NORMALIZE,
                                GL_SCISSOR_TEST,
                                GL_STENCIL_TEST,
                                GL_TEXTURE_2D,
                                GL_TEXTURE_GEN_S,
                                GL_TEXTURE_GEN_T,
                                GL_LINE_STIPPLE,
                                GL_POLYGON_OFFSET_POINT,
                                GL_POLYGON_OFFSET_FILL};
constexpr GLenum kValues[] = {GL_ACTIVE_TEXTURE,
                              GL_BLEND_DST,
                              GL_BLEND_SRC,
                              GL_CURRENT_COLOR,
                              GL_CURRENT_NORMAL,
                              GL_CURRENT_TEXTURE_COORDS,
                              GL_DEPTH_FUNC,
                              GL_FRONT_FACE,
                              GL_DEPTH_WRITEMASK,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_LIGHT_MODEL_AMBIENT,
                              GL_MATRIX_MODE,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_POLYGON_MODE,
                              GL_SHADE_MODEL,
                              GL_TEXTURE_BINDING_2D,
                              GL_VIEWPORT,
                              GL_LINE_STIPPLE_PATTERN,
                              GL_LINE_STIPPLE_REPEAT,
                              GL_POLYGON_OFFSET_FACTOR,
                              GL_POLYGON_OFFSET_UNITS};
constexpr GLenum kLightValues[] = {GL_AMBIENT,
                                   GL_DIFFUSE,
                                   GL_SPECULAR,
                                   GL_POSITION,
                                   GL_SPOT_DIRECTION,
                                   GL_SPOT_EXPONENT,
                                   GL_SPOT_CUTOFF,
                                   GL_CONSTANT_ATTENUATION,
                                   GL_LINEAR_ATTENUATION,
                                   GL_QUADRATIC_ATTENUATION};
constexpr GLenum kMaterialValues[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
                                      GL_SHININESS};
constexpr GLenum kSides[] = {GL_FRONT, GL_BACK};

// The whole stack is kept, since a drawing's pushes and pops may not match. This empties it.
std::vector<glm::mat4> takeStack(GLenum mode, GLenum depthName, GLenum matrixName) {
  glMatrixMode(mode);
  std::vector<glm::mat4> stack(integer(depthName));
  for (size_t level = stack.size(); level-- > 0;) {
    glGetFloatv(matrixName, glm::value_ptr(stack[level]));
    if (level > 0) glPopMatrix();
  }
  return stack;
}

void loadStack(GLenum mode, GLenum depthName, const std::vector<glm::mat4>& stack) {
  glMatrixMode(mode);
  for (int depth = integer(depthName); depth > 1; --depth) glPopMatrix();
  for (size_t level = 0; level < stack.size(); ++level) {
    if (level > 0) glPushMatrix();
    glLoadIdentity();  // or Mesa may misplace clip planes, when the kind of projection changes
    glLoadMatrixf(glm::value_ptr(stack[level]));
  }
}

void loadMatrices(const State& state) {
  loadStack(GL_PROJECTION, GL_PROJECTION_STACK_DEPTH, state.projections);
  loadStack(GL_MODELVIEW, GL_MODELVIEW_STACK_DEPTH, state.modelviews);
  glMatrixMode(GLenum(state.values.at(GL_MATRIX_MODE).x));
}

void loadValues(const State::Values& values) {
  const auto number = [&](GLenum name) { return GLenum(values.at(name).x); };
  const auto floats = [&](GLenum name) { return glm::value_ptr(values.at(name)); };
  const glm::ivec4 viewport = values.at(GL_VIEWPORT);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, number(GL_DRAW_FRAMEBUFFER_BINDING));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, number(GL_READ_FRAMEBUFFER_BINDING));
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
  glActiveTexture(number(GL_ACTIVE_TEXTURE));
  glBindTexture(GL_TEXTURE_2D, number(GL_TEXTURE_BINDING_2D));
  glBlendFunc(number(GL_BLEND_SRC), number(GL_BLEND_DST));
  glDepthFunc(number(GL_DEPTH_FUNC));
  glDepthMask(number(GL_DEPTH_WRITEMASK));
  glPolygonMode(GL_FRONT, GLenum(values.at(GL_POLYGON_MODE)[0]));
  glPolygonMode(GL_BACK, GLenum(values.at(GL_POLYGON_MODE)[1]));
  glLineStipple(GLint(number(GL_LINE_STIPPLE_REPEAT)), number(GL_LINE_STIPPLE_PATTERN));
  glPolygonOffset(*floats(GL_POLYGON_OFFSET_FACTOR), *floats(GL_POLYGON_OFFSET_UNITS));
  glFrontFace(number(GL_FRONT_FACE));
  glShadeModel(number(GL_SHADE_MODEL));
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, floats(GL_LIGHT_MODEL_AMBIENT));
  glColor4fv(floats(GL_CURRENT_COLOR));
  glNormal3fv(floats(GL_CURRENT_NORMAL));
  glTexCoord4fv(floats(GL_CURRENT_TEXTURE_COORDS));
}

// While one of these lives, pixels pass between GL and memory row by row, whatever the program set.
struct PlainPixels {
  PlainPixels() {
    glPushAttrib(GL_PIXEL_MODE_BIT);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    if (integer(GL_PIXEL_PACK_BUFFER_BINDING)) glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (integer(GL_PIXEL_UNPACK_BUFFER_BINDING)) glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) glPixelStorei(name, 1);
    for (const GLenum name :
         {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SWAP_BYTES,
          GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES}) {
      glPixelStorei(name, 0);
    }
    glPixelZoom(1, 1);
  }

  ~PlainPixels() {
    glPopClientAttrib();
    glPopAttrib();
  }
};

template <class Value>
void read(const Rectangle& area, GLenum format, GLenum type, std::vector<Value>& values) {
  const GLint readFramebuffer = integer(GL_READ_FRAMEBUFFER_BINDING);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, integer(GL_DRAW_FRAMEBUFFER_BINDING));
  {
    const PlainPixels plain;
    const GLint buffer = integer(GL_DRAW_BUFFER);
    if (format == GL_RGBA) glReadBuffer(buffer == GL_FRONT_AND_BACK ? GL_BACK : buffer);
    values.resize(size_t(area.width) * area.height);
    if (values.capacity() > 4 * values.size()) values.shrink_to_fit();
    glReadPixels(area.x, area.y, area.width, area.height, format, type, values.data());
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, readFramebuffer);
}

// glDrawPixels makes fragments like any others, so all that could change or stop them goes off.
void disableFragmentWork() {
  for (const GLenum name : {GL_ALPHA_TEST, GL_BLEND, GL_COLOR_LOGIC_OP, GL_COLOR_SUM, GL_DEPTH_TEST,
                            GL_FOG, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(name);
  }
  for (int unit = integer(GL_MAX_TEXTURE_UNITS) - 1; unit >= 0; --unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    for (const GLenum name : {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP}) {
      glDisable(name);
    }
  }
}

void writeBackdrop(const Rectangle& area, const Backdrop& backdrop) {
  const PlainPixels plain;
  const GLint unit = integer(GL_ACTIVE_TEXTURE);
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  disableFragmentWork();
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glStencilMask(~0u);
  const glm::vec4 colour = glm::unpackUnorm4x8(backdrop.colours[0]);
  glClearColor(colour.r, colour.g, colour.b, colour.a);
  glClearDepth(depthAt(backdrop, 0));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);

  const auto write = [&](GLenum format, GLenum type, const void* values) {
    glWindowPos2i(area.x, area.y);
    glDrawPixels(area.width, area.height, format, type, values);
  };
  if (!backdrop.hasOneColour) {
    write(GL_RGBA, GL_UNSIGNED_BYTE, backdrop.colours.data());
  }
  if (!backdrop.stencils.empty()) {
    write(GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, backdrop.stencils.data());
  }
  if (!backdrop.hasOneDepth) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    write(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, backdrop.depths.data());
  }
  glPopAttrib();
  glActiveTexture(unit);
}

// Depth that is kept as floats is also the quickest to read back as floats.
GLenum finestDepth() {
  return GLEW_ARB_depth_buffer_float ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
}

// Sees to it that the bound framebuffer has a renderbuffer of at least that size.
void attachBuffer(GLenum attachment, GLenum format, glm::ivec2 size) {
  const auto ask = [=](GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, name, &value);
    return value;
  };
  GLuint renderbuffer = 0;
  if (ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
    glGenRenderbuffers(1, &renderbuffer);
  } else {
    renderbuffer = ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
  }
  const GLint before = integer(GL_RENDERBUFFER_BINDING);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glm::ivec2 present(0);
  glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &present.x);
  glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &present.y);
  size = glm::max(size, present);
  if (size != present) {
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
  }
  glBindRenderbuffer(GL_RENDERBUFFER, before);
}

}  // namespace

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

State saveState() {
  State state;
  for (const GLenum name : kSwitches) state.isOn[name] = glIsEnabled(name);
  for (const GLenum name : kValues) glGetFloatv(name, glm::value_ptr(state.values[name]));
  for (int i = 0; i < kLights; ++i) {
    for (const GLenum name : kLightValues) {
      glGetLightfv(GL_LIGHT0 + i, name, glm::value_ptr(state.lights[i][name]));
    }
  }
  for (int i = 0; i < 2; ++i) {
    for (const GLenum name : kMaterialValues) {
      glGetMaterialfv(kSides[i], name, glm::value_ptr(state.materials[i][name]));
    }
  }
  state.projections = takeStack(GL_PROJECTION, GL_PROJECTION_STACK_DEPTH, GL_PROJECTION_MATRIX);
  state.modelviews = takeStack(GL_MODELVIEW, GL_MODELVIEW_STACK_DEPTH, GL_MODELVIEW_MATRIX);
  loadMatrices(state);
  return state;
}

void loadState(const State& state) {
  // Under the identity, GL takes the lights' positions as eye space.
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  for (int i = 0; i < kLights; ++i) {
    for (const auto& [name, value] : state.lights[i]) {
      glLightfv(GL_LIGHT0 + i, name, glm::value_ptr(value));
    }
  }
  glDisable(GL_COLOR_MATERIAL);  // It would keep glMaterial out.
  for (int i = 0; i < 2; ++i) {
    for (const auto& [name, value] : state.materials[i]) {
      glMaterialfv(kSides[i], name, glm::value_ptr(value));
    }
  }
  loadValues(state.values);
  for (const auto& [name, isOn] : state.isOn) (isOn ? glEnable : glDisable)(name);
  loadMatrices(state);
}

// The eye and the light must see the same triangles, but Mesa cuts a quad along either diagonal, by
// chance. As in lesson 07, these settings hold it to one, and do nothing that can be seen.
State withQuadsCutAlike(State state) {
  if (state.values[GL_LINE_STIPPLE_PATTERN].x != 0xffff) return state;  // The program uses it.
  state.isOn[GL_POLYGON_OFFSET_POINT] = true;
  state.isOn[GL_LINE_STIPPLE] = true;
  state.values[GL_LINE_STIPPLE_REPEAT].x = 256;
  state.values[GL_LINE_STIPPLE_PATTERN].x = 0x7fff;
  return state;
}

void readColours(const Rectangle& area, Colours& colours) {
  read(area, GL_RGBA, GL_UNSIGNED_BYTE, colours);
}

void readDepths(const Rectangle& area, Depths& depths) {
  read(area, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}

void readPicture(const Rectangle& area, Picture& picture) {
  readColours(area, picture.colours);
  readDepths(area, picture.depths);
}

void readBackdrop(const Rectangle& area, Backdrop& backdrop) {
  readColours(area, backdrop.colours);
  read(area, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, backdrop.depths);
  backdrop.hasOneColour = isUniform(backdrop.colours);
  backdrop.hasOneDepth = isUniform(backdrop.depths);
  backdrop.stencils.clear();
  if (glIsEnabled(GL_STENCIL_TEST) && integer(GL_STENCIL_BITS) > 0) {
    read(area, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, backdrop.stencils);
  }
}

void writeColours(const Rectangle& area, const Rectangle& part, const Colours& colours) {
  const PlainPixels plain;
  const GLint unit = integer(GL_ACTIVE_TEXTURE);
  glPushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT);
  disableFragmentWork();
  glEnable(GL_BLEND);  // Some drivers skip the alpha test in glDrawPixels.
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, area.width);
  glWindowPos2i(area.x + part.x, area.y + part.y);
  glDrawPixels(part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
               &colours[part.y * area.width + part.x]);
  glPopAttrib();
  glActiveTexture(unit);
}

void bind(Target& target) {
  GLuint framebuffer = 0;
  for (const GLuint name : target.framebuffers) {
    if (glIsFramebuffer(name)) framebuffer = name;
  }
  if (framebuffer == 0) glGenFramebuffers(1, &framebuffer);
  target.framebuffers.insert(framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

// Its buffers are like the window's, so that the drawing behaves alike in both.
void startPicture(Target& target, const Rectangle& area, const Backdrop& backdrop) {
  const bool hasStencil = integer(GL_STENCIL_BITS) > 0;
  const GLenum depthFormat = integer(GL_DEPTH_BITS) > 24 ? finestDepth() : GL_DEPTH_COMPONENT24;
  const glm::ivec2 size(area.x + area.width, area.y + area.height);
  bind(target);
  attachBuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  attachBuffer(hasStencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
               hasStencil ? GL_DEPTH24_STENCIL8 : depthFormat, size);
  writeBackdrop(area, backdrop);
}

void startDepths(Target& target, int width, int height) {
  constexpr int kStep = 192;  // A map's size changes in most frames, but the target's seldom need.
  bind(target);
  attachBuffer(GL_DEPTH_ATTACHMENT, finestDepth(), (glm::ivec2(width, height) / kStep + 1) * kStep);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glPushAttrib(GL_DEPTH_BUFFER_BIT | GL_SCISSOR_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, width, height);
  glDepthMask(GL_TRUE);
  glClearDepth(1);
  glClear(GL_DEPTH_BUFFER_BIT);
  glPopAttrib();
}

}  // namespace shadow_mask
