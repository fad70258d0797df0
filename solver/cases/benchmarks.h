#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/flood/setup.h"

namespace spate {

/// "wet", "dry", "circular-dry", "circular-wet" and "three-humps".
std::vector<std::string> benchmark_names();

/// A benchmark with `size` cells from west to east. Throws InputError for an unknown name.
FloodSetup benchmark_case(std::string_view name, int size);

}  // namespace spate
