#pragma once

#include <cmath>
#include <initializer_list>

namespace spate {

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`: a step that people read easily.
inline double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least * (1 - 1e-6)) return factor * power;
  }
  return 10 * power;
}

}  // namespace spate
