#pragma once

#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "solver/core/portable.h"
#include "solver/ensemble/settings.h"

namespace spate {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A distribution that is ready to draw from. Its fields mean what those of DistributionSettings do.
struct Distribution {
  DistributionKind kind = DistributionKind::Fixed;
  double centre = 0;
  double spread = 0;
  double min = -unbounded;
  double max = unbounded;

  SPATE_HD bool varies() const { return kind != DistributionKind::Fixed; }
};

/// Box and Muller's transform of two uniform numbers.
SPATE_HD double standard_normal(double u, double v) {
  return std::sqrt(-2 * std::log(u)) * std::cos(2 * std::numbers::pi * v);
}

SPATE_HD double triangular_quantile(const Distribution& d, double u) {
  const double range = d.max - d.min;
  return u * range < d.centre - d.min ? d.min + std::sqrt(u * range * (d.centre - d.min))
                                      : d.max - std::sqrt((1 - u) * range * (d.max - d.centre));
}

/// A value made from two uniform numbers. A normal or log-normal one may lie beyond `min` and `max`.
SPATE_HD double value_from(const Distribution& d, double u, double v) {
  switch (d.kind) {
    case DistributionKind::Uniform:
      return d.min + u * (d.max - d.min);
    case DistributionKind::Triangular:
      return triangular_quantile(d, u);
    case DistributionKind::Normal:
      return d.centre + d.spread * standard_normal(u, v);
    case DistributionKind::LogNormal:
      return d.centre * std::pow(d.spread, standard_normal(u, v));
    case DistributionKind::Fixed:
      break;
  }
  return d.centre;
}

/// What an input has when the user says nothing: centred on the scenario's `own` value.
Distribution default_distribution(Input input, double own);

/// Completes the user's settings around the scenario's `own` value. Throws InputError naming the key.
Distribution resolve(const DistributionSettings& settings, Input input, double own);

/// As in "log-normal, median 120, factor 1.62".
std::string describe(const Distribution& distribution);

}  // namespace spate
