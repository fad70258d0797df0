#include "render/scene/lens.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace spate {

glm::dvec3 direction_of(double bearing, double elevation) {
  const double turn = glm::radians(bearing);
  const double tilt = glm::radians(elevation);
  return {std::sin(turn) * std::cos(tilt), std::cos(turn) * std::cos(tilt), std::sin(tilt)};
}

Lens::Lens(const Camera& camera, double aspect)
    : camera(camera),
      aspect(aspect),
      forward(camera.top_down ? glm::dvec3(0, 0, -1) : direction_of(camera.heading, -camera.pitch)),
      right(camera.top_down ? glm::dvec3(1, 0, 0) : direction_of(camera.heading + 90, 0)),
      up(glm::cross(right, forward)),
      eye(in_scene(camera.target) - camera.distance * forward) {}

glm::dvec3 Lens::in_scene(const Position& position) const {
  return {position.point.x, position.point.y, position.level * camera.exaggeration};
}

Ray Lens::ray_through(ScreenPoint at) const {
  const glm::dvec3 aside = half_field * ((2 * at.x - 1) * aspect * right + (1 - 2 * at.y) * up);
  if (camera.top_down) return {eye + camera.distance * aside, forward};
  return {eye, glm::normalize(forward + aside)};
}

glm::dmat4 Lens::matrix(const glm::dvec3& low, const glm::dvec3& high) const {
  const glm::dmat4 view = glm::lookAt(eye, eye + forward, up);
  if (camera.top_down) {
    const double half = camera.span() / 2;
    return glm::ortho(-half * aspect, half * aspect, -half, half, eye.z - high.z, eye.z - low.z) * view;
  }
  const double nearest = camera.distance / 50;
  const double furthest = glm::distance(eye, (low + high) / 2.0) + glm::distance(low, high);
  return glm::perspective(2 * std::atan(half_field), aspect, nearest, std::max(furthest, 2 * nearest)) * view;
}

}  // namespace spate
