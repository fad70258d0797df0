#pragma once

#include <string>
#include <vector>

#include "app/study/results.h"

namespace spate {

/// One line for each reason why these results may not show the whole flood.
std::vector<std::string> run_warnings(const StudyResults& results, const Scenario& scenario,
                                      const Model& model);

}  // namespace spate
