#include "solver/response/graph.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace spate {

Ticks to_ticks(double seconds) {
  if (std::isinf(seconds) && seconds > 0) return forever;
  constexpr double longest = forever >> 1;
  return static_cast<Ticks>(std::lround(std::clamp(seconds * ticks_a_second, -longest, longest)));
}

double to_seconds(Ticks time) {
  if (time > forever / 2) return std::numeric_limits<double>::infinity();
  return static_cast<double>(time) / ticks_a_second;
}

}  // namespace spate
