#pragma once

#include "app/study/results.h"

namespace spate {

/// Sets `results.baseline`, and each place's added depth, from a run of the same model with no breaches.
void compare_with_baseline(StudyResults& results, const StudyResults& baseline, float wet_depth);

/// The flooded area, the people flooded, and each breach's, gauge's and section's figures, from two runs of
/// one scenario.
std::vector<RefinedFigure> compare_cell_sizes(const StudyResults& coarse, const Model& coarse_model,
                                              const StudyResults& fine, const Model& fine_model);

}  // namespace spate
