#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "render/scene/camera.h"

namespace spate {

/// tan(17.5°): the picture is 35° high, like a mild telephoto lens.
inline constexpr double half_field = 0.3153;

struct Ray {
  glm::dvec3 origin;
  glm::dvec3 direction;  // of unit length
};

/// A camera's geometry in scene space: metres east, north and up, with heights exaggerated.
struct Lens {
  Lens(const Camera& camera, double aspect);

  glm::dvec3 in_scene(const Position& position) const;
  Ray ray_through(ScreenPoint at) const;
  /// From scene space to clip space, keeping everything between two corners of a box in depth range.
  glm::dmat4 matrix(const glm::dvec3& low, const glm::dvec3& high) const;

  Camera camera;
  double aspect;
  glm::dvec3 forward;
  glm::dvec3 right;
  glm::dvec3 up;
  glm::dvec3 eye;
};

/// The unit vector towards a compass bearing and an angle above the horizon, both in degrees.
glm::dvec3 direction_of(double bearing, double elevation);

}  // namespace spate
