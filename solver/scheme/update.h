#pragma once

#include "solver/scheme/reconstruction.h"

namespace spate {

/// What a cell loses along one axis, in the units of an Exchange.
struct Outflow {
  float depth, normal, tangential;
};

/// The push g·h·δη of the water surface's slope inside a cell.
SPATE_HD float surface_push(const Profile& p, Axis axis) {
  return 2 * gravity * p.h * (axis == Axis::X ? p.x.level : p.y.level);
}

template <int Order>
SPATE_HD Outflow outflow(const Exchange& low, const Exchange& high, float push) {
  const float normal = high.low - low.high;
  return {high.depth - low.depth, Order == 1 ? normal : normal + push, high.tangential - low.tangential};
}

/// The cell at the end of the step, or no water where `wanted` is false.
SPATE_HD Water update(const Column& c, const Outflow& x, const Outflow& y, const Step& step, float roughness,
                      bool wanted = true) {
  // The Courant limit keeps depths positive; the floor only removes rounding error.
  const float h = wanted ? larger(c.h - (x.depth + y.depth), 0) + step.rain : 0;
  const float qx = c.h * c.u - step.ratio * (x.normal + y.tangential);
  const float qy = c.h * c.v - step.ratio * (y.normal + x.tangential);
  const float kept = friction_share<7>(qx, qy, h, step.dt, roughness);
  const bool wet = h > dry_depth;
  return {h, wet ? qx * kept : 0, wet ? qy * kept : 0};
}

}  // namespace spate
