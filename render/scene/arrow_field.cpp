#include "render/scene/arrow_field.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/mat4x4.hpp>

namespace spate {
namespace {

constexpr int arrows_a_side = 256;
constexpr double pixels_an_arrow = 30;

}  // namespace

ArrowField::ArrowField() {
  velocities_.assign({GL_RG32F, GL_RG, GL_FLOAT}, arrows_a_side, arrows_a_side, nullptr);
}

void ArrowField::sample(const SurfaceBuffer& surface, Point target, double pixel, float visible_depth) {
  // In powers of two, so that the arrows hold still while the camera moves.
  spacing_ = static_cast<float>(std::exp2(std::round(std::log2(pixels_an_arrow * pixel))));
  corner_ = spacing_ * (glm::floor(glm::vec2(target.x, target.y) / spacing_) - arrows_a_side / 2.0f);
  const glm::vec2 end = corner_ + spacing_ * arrows_a_side;

  glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, velocities_.id(), 0);
  glViewport(0, 0, arrows_a_side, arrows_a_side);
  const GLfloat still[4] = {};
  glClearBufferfv(GL_COLOR, 0, still);
  sampling_.use();
  sampling_.set("to_clip", glm::ortho(corner_.x, end.x, corner_.y, end.y));
  sampling_.set("exaggeration", 0.0);
  sampling_.set("visible_depth", visible_depth);
  glEnable(GL_CLIP_DISTANCE0);
  surface.draw_water();
  glDisable(GL_CLIP_DISTANCE0);
}

void ArrowField::give_to(const gl::Program& program) const {
  program.set("arrow_velocities", velocities_);
  program.set("arrow_corner", corner_);
  program.set("arrow_spacing", spacing_);
}

}  // namespace spate
