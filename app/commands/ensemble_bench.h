#pragma once

#include "app/commands/bench_table.h"

namespace spate {

/// "sampling", which draws and routes `size` breaches of the demo, and "members", which runs that many.
std::vector<BenchCase> ensemble_bench_cases();

}  // namespace spate
