#pragma once

// Refusals of impossible set-ups, for programs that call the solver directly. Each throws InputError.

#include "solver/flood/outline.h"

namespace spate {

void check_setup(const FloodSetup& setup);
void check_features(const Features& features, const Outline& outline);

}  // namespace spate
