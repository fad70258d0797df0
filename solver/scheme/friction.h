#pragma once

#include "solver/scheme/arithmetic.h"

namespace spate {

/// g·n², the form in which Manning's n is stored.
SPATE_HD float roughness_of(float manning) { return gravity * manning * manning; }

/// The share of (x, y) left after implicit Manning friction: the root of q·(1 + a·|q|/|m|) = m, with
/// a = Δt·g·n²·|m|/h^(Thirds/3). Thirds is 7 for a discharge and 4 for a velocity. Being implicit, it is
/// stable at a front and gives the right normal flow at any step.
template <int Thirds>
SPATE_HD float friction_share(float x, float y, float depth, float dt, float roughness) {
  const float a =
      dt * roughness * square_root(x * x + y * y) * inverse_power<Thirds>(larger(depth, dry_depth));
  return reciprocal(0.5f + square_root(0.25f + a));
}

}  // namespace spate
