#include "solver/response/graph.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace spate {

Ticks to_ticks(double seconds) {
  if (std::isinf(seconds) && seconds > 0) return end_of_time;
  constexpr double longest = end_of_time >> 1;
  return static_cast<Ticks>(std::lround(std::clamp(seconds * ticks_a_second, -longest, longest)));
}

double to_seconds(Ticks time) {
  if (time > end_of_time / 2) return std::numeric_limits<double>::infinity();
  return static_cast<double>(time) / ticks_a_second;
}

}  // namespace spate
