#pragma once

#include <algorithm>
#include <vector>

namespace spate {

/// Of one value or more; the upper of the two middle ones.
inline float median(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace spate
