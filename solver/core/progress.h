#pragma once

#include <functional>

namespace spate {

/// Told the share of the work that is done, from 0 to 1. Returning false asks the work to stop.
using Progress = std::function<bool(double share)>;

}  // namespace spate
