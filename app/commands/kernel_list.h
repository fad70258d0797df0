#pragma once

#include <string>
#include <vector>

#include "solver/kernels/catalogue.h"

namespace spate {

/// The kernels that --kernel names for `bench` and `validate`: a list with commas, or "all" for every one
/// that can run here. Throws InputError.
std::vector<const KernelInfo*> kernels_named(const std::string& names);

}  // namespace spate
